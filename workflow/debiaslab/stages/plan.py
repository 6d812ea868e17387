"""Everything that a study can make. Planning starts from the tables: each job plans the jobs whose outputs it reads."""

import sys
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from debiaslab.cells.registry import MEASURES
from debiaslab.errors import InputError, unknown
from debiaslab.report.comparison import families
from debiaslab.report.figures import FIGURES
from debiaslab.report.results import Column, Row, Table, family_of, role_of
from debiaslab.stages.cell_plan import plan_cell
from debiaslab.stages.cell_validation import check_cell
from debiaslab.stages.checks import plan_words_check, words_check
from debiaslab.stages.embeddings import declared
from debiaslab.stages.job import ModelJob, Planner
from debiaslab.stages.keys.stamps import Stamps
from debiaslab.stages.methods import Fit
from debiaslab.stages.papers import LATER, papers_table, with_first_seeds
from debiaslab.stages.reports import EmptyTable, State, WriteReport, plan_drawings
from debiaslab.stages.rows import all_rows, measure_needs, method_needs, own_rows, why_impossible
from debiaslab.stages.tokens import TokenizeProbes
from debiaslab.study.concepts import asking_for
from debiaslab.study.files import load_study, locate
from debiaslab.study.model import Device
from debiaslab.study.sweeps import expand_sweeps
from debiaslab.study.tables import CellSpec, TableFile, load_table
from debiaslab.study.validation import check_study

NOT_SELECTED, NO_COLUMN = "the study does not select it", "the study selects none of its columns"


@dataclass(frozen=True)
class PlannedTable:
    table: EmptyTable
    parts: set[str]  # the targets that include it
    outputs: list[str]


class Plan:
    """The jobs of the study that `argument` names, by each of their outputs. Making one validates the study."""

    def __init__(
        self, argument: str, *, mirror: str | None = None, offline: bool = False, device: Device | None = None
    ) -> None:
        path = locate("study", "studies", argument)
        self.argument, self.name = argument, path.stem
        self.study, self._steps = expand_sweeps(
            load_study(path).model_copy(update={"device": device} if device else {})
        )
        # A study's own `module:Class` may lie in the working folder or beside the study file.
        sys.path += [folder for folder in (str(Path.cwd()), str(path.parent.resolve())) if folder not in sys.path]
        try:
            self._plan(Planner(self.name, self.study, mirror, offline))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        self._add_checks()
        self.stamps = Stamps(self.jobs)
        self.report = WriteReport(
            output=self._planner.path(WriteReport.PATH),
            study=self.name,
            description=self.study.description,
            study_argument=self.argument,
            tables=[planned.table for planned in self.tables.values()],
            left_out=self.left_out,
        )
        self._planner.add(self.report)
        self._add_papers()

    def targets(self, part: str) -> list[str]:
        """The files of `all`, or of one part."""
        outputs = [path for table in self.tables.values() if part in table.parts for path in table.outputs]
        outputs += self._papers_outputs if part == "papers" else []
        if not outputs:
            reason = self.left_out.get(part) or "; ".join(self.stopped) or "none of its tables belongs to it"
            raise InputError(f"the study {self.name} has nothing for the target `{part}`: {reason}")
        if part != "all":
            return outputs
        # The report of `papers` is worth having while further models train. One that is there must stay current.
        are_first = {job.output in self.first for job in self.jobs.values() if isinstance(job, ModelJob)}
        if are_first == {True, False} or Path(self.papers_report.output).exists():
            outputs += self._papers_outputs
        return [*outputs, self.report.output]

    @cached_property
    def first(self) -> set[str]:
        """The jobs that `papers` needs, which `all` does first, by their first outputs."""
        found, waiting = set(), [self.jobs[path] for path in self._papers_outputs]
        while waiting:
            job = waiting.pop()
            if job.output not in found:
                found.add(job.output)
                waiting += [*self.stamps.makers(job), *(self.jobs[check] for check in job.checks)]
        return found

    def state_of(self, path: str) -> State:
        if not Path(path).exists():
            return "not run"
        return "current" if self.stamps.is_current(self.jobs[path]) else "out of date"

    def _plan(self, planner: Planner) -> None:
        self._planner, self.study, self.jobs = planner, planner.study, planner.jobs
        self.tables: dict[str, PlannedTable] = {}
        self.left_out: dict[str, str] = {}
        self.stopped: dict[str, list[str]] = {}  # what the study's concepts call for -> the rows and columns that wait
        tables = {Path(name).stem: load_table(locate("table", "tables", name)) for name in self.study.tables}
        rows = {name: all_rows(self.study, table) for name, table in tables.items()}
        own = {name: own_rows(self.study, table) for name, table in tables.items()}
        check_study(self.study, tables, own, {row for each in rows.values() for row in each})
        for name, table in tables.items():
            self._add_table(name, table, rows[name])

    def _add_papers(self) -> None:
        """Its files lie in the folders `papers` of the study's results and reports."""
        first_seed, study = copy(self), with_first_seeds(self.study)
        if study != self.study:
            first_seed._plan(replace(self._planner, study=study, jobs={}))
        planner = replace(self._planner, name=f"{self.name}/papers")
        tables = [papers_table(planner, planned.table, first_seed.jobs) for planned in first_seed.tables.values()]
        kept = [table for table in tables if table.cells or table.layout.text]
        left_out = self.left_out | {table.layout.id: LATER for table in tables if table not in kept}
        self.papers_report = replace(self.report, output=planner.path(WriteReport.PATH), tables=kept, left_out=left_out)
        self._papers_outputs = [path for table in kept for path in plan_drawings(planner, table)]
        if kept:
            self._papers_outputs.append(planner.add(self.papers_report))

    def _add_table(self, name: str, table: TableFile, rows: dict[str, CellSpec]) -> None:
        study, planner = self.study, self._planner
        figures = [figure for figure, listed in FIGURES.items() if not listed.overview]
        if table.figure and table.figure not in figures:
            raise InputError(f"table {name}: {unknown('figure', table.figure, figures)}")
        if table.text and study.style == "plain":
            self.left_out[name] = "it only describes a paper"
            return
        layers, left_out = self._possible_cells(name, table, rows)
        if not layers and not table.text:
            reasons = dict.fromkeys(reason for reason in left_out.values() if reason != NOT_SELECTED)
            self.left_out[name] = "; ".join(reasons) or (NOT_SELECTED if left_out else NO_COLUMN)
            return
        cells = {
            row: {column: plan_cell(planner, name, table, row, column, layer) for column, layer in own.items()}
            for row, own in layers.items()
        }
        shown = table.model_dump(include={"title", "caption", "text", "also_published_by", "figure", "published_curve"})
        if study.style == "plain":
            shown |= {"plain": True, "published_curve": [], **dict(table.plain or {})}
        layout = Table(
            **shown,
            id=name,
            study=self.name,
            study_description=study.description,
            concepts=study.concepts.model_dump(),
            columns=[_column(id_, table, table.columns[id_]) for id_ in next(iter(layers.values()), ())],
            rows=[self._row(table, id_, rows[id_], next(iter(own.values()))) for id_, own in layers.items()],
            left_out=left_out,
        )
        for family in families(row for row in layout.rows if row.is_focus):
            for further in family[1:]:  # such as GN-GloVe's row, whose method is the baseline too
                further.is_focus = False
        empty = EmptyTable(layout, cells)
        trained = {MEASURES[layer.measure].trained for own in layers.values() for layer in own.values()}
        kind = "intrinsic" if trained <= {None} else "nli" if "predictions" in trained else None
        self.tables[name] = PlannedTable(
            empty, set(filter(None, ["all", table.part, kind])), plan_drawings(planner, empty)
        )

    def _possible_cells(
        self, name: str, table: TableFile, rows: dict[str, CellSpec]
    ) -> tuple[dict[str, dict[str, CellSpec]], dict[str, str]]:
        """The cells by row and column, and why the other rows and columns are left out."""
        study, layers, left_out = self.study, {}, {}
        columns = [id_ for id_ in table.columns if study.only_columns is None or id_ in study.only_columns]
        for row_id, row in rows.items() if columns else ():
            own = {column: table.under(row, table.columns[column]) for column in columns}
            for column, layer in own.items():
                check_cell(study, layer, f"table {name}, {row_id}, {column}")
            chosen = row_id not in study.omit_rows and (study.only_rows is None or row_id in study.only_rows)
            if reason := why_impossible(study, own[columns[0]]) if chosen else NOT_SELECTED:
                left_out[row_id] = reason
            elif needs := [need for layer in own.values() for need in method_needs(study, layer)]:
                left_out[row_id] = self._stopped(name, row_id, needs)
            else:
                layers[row_id] = own
        for column in columns:
            if needs := [need for own in layers.values() for need in measure_needs(study, own[column])]:
                left_out[f"column {column}"] = self._stopped(name, f"column {column}", needs)
                for own in layers.values():
                    del own[column]
        return {row: own for row, own in layers.items() if own}, left_out

    def _stopped(self, table: str, part: str, needs: list[str]) -> str:
        self.stopped.setdefault(reason := asking_for(needs), []).append(f"{table} {part}")
        return reason

    def _row(self, table: TableFile, name: str, row: CellSpec, cell: CellSpec) -> Row:
        layer, study = table.under(row), self.study
        if layer.model and "method" not in row.model_fields_set:
            return Row(id=name, label=row.label, embedding="", method=None, family="trained", role="baseline")
        if layer.model:
            title = study.models[layer.model].title
            return Row(
                id=name,
                label=row.label.replace("{embedding}", title),
                embedding=title,
                method=layer.method,
                family=f"edited-{layer.model}",
                role=layer.role or role_of("", layer.method),
                method_label=row.label.removeprefix("{embedding} "),
                is_focus=layer.method == study.focus,
            )
        embedding = cell.subject_in(study)[0]
        vectors, step = declared(self._planner, embedding), self._steps.get(layer.method)
        sources = (table.published, table.also_published) if study.style == "reproduction" else ({}, {})
        return Row(
            id=name,
            label=(row.label or name).replace("{embedding}", vectors.label),
            embedding=embedding,
            method=layer.method,
            family=embedding if vectors.encoder else family_of(embedding),
            role=layer.role or role_of(embedding, layer.method),
            published=table.printed(sources[0], name),
            also_published=table.printed(sources[1], name),
            method_label=step.label if step else choice.label if (choice := study.methods.get(layer.method)) else "",
            step=step.values if step else "",
            is_focus=layer.method == study.focus and "method" in row.model_fields_set,
        )

    def _add_checks(self) -> None:
        """For each embedding that a job waits for: the words of all methods and probes that are planned on it."""
        planner, awaited = self._planner, {check for job in self.jobs.values() for check in job.checks}
        for role in self.study.embeddings:
            if words_check(planner, role) in awaited:
                fits = {x: self.jobs.get(planner.path(Fit.PATH, embedding=role, method=x)) for x in self.study.methods}
                methods = {name: (fit.name, fit.settings) for name, fit in fits.items() if isinstance(fit, Fit)}
                probes = self.jobs.get(planner.path(TokenizeProbes.PATH, embedding=role))
                plan_words_check(planner, role, methods, probes.lists if isinstance(probes, TokenizeProbes) else {})


def _column(name: str, table: TableFile, column: CellSpec) -> Column:
    shown = table.under(column)
    return Column(
        id=name, label=column.label or name, digits=shown.digits, better=shown.better, magnitude=shown.magnitude
    )
