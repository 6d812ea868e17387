"""Plan a study's tables: their rows and columns, the job of each cell, and why the others are left out."""

from dataclasses import dataclass
from pathlib import Path

from debiaslab.cells.registry import MEASURES
from debiaslab.errors import InputError, naming, require_known
from debiaslab.report.comparison import families
from debiaslab.report.figures import FIGURES
from debiaslab.report.results import Column, Row, Table, family_of, judging, role_of
from debiaslab.stages.cell_plan import plan_cell
from debiaslab.stages.cell_validation import check_cell
from debiaslab.stages.embeddings import declared
from debiaslab.stages.job import Planner
from debiaslab.stages.reports import EmptyTable, plan_drawings
from debiaslab.stages.rows import all_rows, empty_lists, measure_needs, method_needs, own_rows, why_impossible
from debiaslab.study.concepts import asking_for, has_papers_concepts
from debiaslab.study.files import locate
from debiaslab.study.sweeps import Step
from debiaslab.study.tables import CellSpec, TableFile, load_table
from debiaslab.study.validation import check_study

NOT_SELECTED = "the study does not select it"
NO_COLUMN = "the study selects none of its columns"
SHOWN = {"title", "caption", "text", "also_published_by", "figure", "published_curve", "explains"}


@dataclass(frozen=True)
class PlannedTable:
    table: EmptyTable
    parts: set[str]  # the targets that include it
    outputs: list[str]


class StudyTables:
    """`steps` has the place of each swept method in its sweep."""

    def __init__(self, planner: Planner, steps: dict[str, Step]) -> None:
        self._planner = planner
        self._study = planner.study
        self._steps = steps
        self.planned: dict[str, PlannedTable] = {}
        self.left_out: dict[str, str] = {}
        self.stopped: dict[str, list[str]] = {}  # what the study's concepts call for -> the rows and columns that wait
        tables = {Path(name).stem: load_table(locate("table", "tables", name)) for name in self._study.tables}
        if len(tables) < len(set(self._study.tables)):
            raise InputError("tables: two have one name, and would be written to the same files; rename one")
        rows = {name: all_rows(self._study, table) for name, table in tables.items()}
        own = {name: own_rows(self._study, table) for name, table in tables.items()}
        check_study(self._study, tables, own, {row for each in rows.values() for row in each})
        for name, table in tables.items():
            self._add_table(name, table, rows[name])

    def _add_table(self, name: str, table: TableFile, rows: dict[str, CellSpec]) -> None:
        study = self._study
        planner = self._planner
        figures = [figure for figure, listed in FIGURES.items() if not listed.overview and figure != "gaps"]
        if table.figure:
            require_known("figure", table.figure, figures, f"table {name}")
        if table.text and study.style == "plain":
            self.left_out[name] = "it only describes a paper"
            return
        vectors = study.vectors(table.embedding)
        if table.only_for and not (vectors and vectors.published_as == table.only_for and has_papers_concepts(study)):
            self.left_out[name] = f"it is about the paper's results on {table.only_for}"
            return
        specs, left_out = self._possible_cells(name, table, rows)
        if not specs and not table.text:
            reasons = dict.fromkeys(reason for reason in left_out.values() if reason != NOT_SELECTED)
            self.left_out[name] = "; ".join(reasons) or (NOT_SELECTED if left_out else NO_COLUMN)
            return
        cells = {
            row: {column: plan_cell(planner, name, table, row, column, spec) for column, spec in own.items()}
            for row, own in specs.items()
        }
        shown = table.model_dump(include=SHOWN)
        if study.style == "plain":
            shown |= {"plain": True, "published_curve": [], **dict(table.plain or {})}
        layout = Table(
            **shown,
            id=name,
            study=planner.name,
            study_description=study.description,
            concepts=study.concepts.model_dump(),
            columns=[_column(id_, table, table.columns[id_]) for id_ in next(iter(specs.values()), ())],
            rows=[self._row(table, id_, rows[id_], next(iter(own.values()))) for id_, own in specs.items()],
            left_out=left_out,
        )
        for family in families(row for row in layout.rows if row.is_focus):
            for further in family[1:]:  # such as GN-GloVe's row, whose method is the baseline too
                further.is_focus = False
        empty = EmptyTable(layout, cells)
        trained = {MEASURES[spec.measure].trained for own in specs.values() for spec in own.values()}
        kind = "intrinsic" if trained <= {None} else "nli" if "predictions" in trained else None
        parts = set(filter(None, ["all", table.part, kind]))
        self.planned[name] = PlannedTable(empty, parts, plan_drawings(planner, empty))

    def _possible_cells(
        self, name: str, table: TableFile, rows: dict[str, CellSpec]
    ) -> tuple[dict[str, dict[str, CellSpec]], dict[str, str]]:
        """The cells by row and column, and why the other rows and columns are left out."""
        study = self._study
        specs = {}
        left_out = {}
        columns = [id_ for id_ in table.columns if study.only_columns is None or id_ in study.only_columns]
        for column in list(columns):
            if empty := empty_lists(study, table.columns[column]):
                left_out[f"column {column}"] = f"the study gives no words for {', '.join(empty)}"
                columns.remove(column)
        for row_id, row in rows.items() if columns else ():
            own = {column: table.under(row, table.columns[column]) for column in columns}
            for column, spec in own.items():
                with naming(f"table {name}, {row_id}, {column}"):
                    check_cell(study, spec)
            chosen = row_id not in study.omit_rows and (study.only_rows is None or row_id in study.only_rows)
            if reason := why_impossible(study, own[columns[0]]) if chosen else NOT_SELECTED:
                left_out[row_id] = reason
            elif needs := [need for spec in own.values() for need in method_needs(study, spec)]:
                left_out[row_id] = self._stopped(name, row_id, needs)
            else:
                specs[row_id] = own
        for column in columns:
            if needs := [need for own in specs.values() for need in measure_needs(study, own[column])]:
                left_out[f"column {column}"] = self._stopped(name, f"column {column}", needs)
                for own in specs.values():
                    del own[column]
        return {row: own for row, own in specs.items() if own}, left_out

    def _stopped(self, table: str, part: str, needs: list[str]) -> str:
        self.stopped.setdefault(reason := asking_for(needs), []).append(f"{table} {part}")
        return reason

    def _row(self, table: TableFile, name: str, row: CellSpec, cell: CellSpec) -> Row:
        spec = table.under(row)
        study = self._study
        if spec.model and "method" not in row.model_fields_set:
            return Row(id=name, label=row.label, embedding="", method=None, family="trained", role="baseline")
        if spec.model:
            title = study.models[spec.model].title
            return Row(
                id=name,
                label=row.label.replace("{embedding}", title),
                embedding=title,
                method=spec.method,
                family=f"edited-{spec.model}",
                role=spec.role or role_of("", spec.method),
                method_label=row.label.removeprefix("{embedding} "),
                is_focus=spec.method == study.focus,
            )
        embedding = cell.subject_in(study)[0]
        vectors = declared(self._planner, embedding)
        step = self._steps.get(spec.method)
        sources = (table.published, table.also_published) if study.style == "reproduction" else ({}, {})
        return Row(
            id=name,
            label=(row.label or name).replace("{embedding}", vectors.label),
            embedding=embedding,
            method=spec.method,
            family=embedding if vectors.encoder else family_of(embedding),
            role=spec.role or role_of(embedding, spec.method),
            published=table.printed(sources[0], name),
            also_published=table.printed(sources[1], name),
            method_label=step.label if step else choice.label if (choice := study.methods.get(spec.method)) else "",
            step=step.values if step else "",
            is_focus=spec.method == study.focus and "method" in row.model_fields_set,
        )


def _column(name: str, table: TableFile, column: CellSpec) -> Column:
    shown = table.under(column)
    return Column(
        id=name, label=column.label or name, digits=shown.digits, better=shown.better, magnitude=shown.magnitude,
        **judging(shown.measure, shown.settings, bool(table.edited_rows)),
    )  # fmt: skip
