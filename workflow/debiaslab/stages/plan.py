"""Everything that a study can make. Planning starts from the tables: each job plans the jobs whose outputs it reads."""

import sys
from dataclasses import dataclass
from pathlib import Path, PurePath

from debiaslab.cells.measures import MEASURES
from debiaslab.errors import InputError, unknown
from debiaslab.report.figures import FIGURES
from debiaslab.report.results import Column, Row, Table, family_of, role_of
from debiaslab.stages.cells import check_cell, plan_cell
from debiaslab.stages.checks import plan_words_check, words_check
from debiaslab.stages.embeddings import declared
from debiaslab.stages.job import File, Planner
from debiaslab.stages.keys.code import CodeReader
from debiaslab.stages.keys.stamps import Stamps
from debiaslab.stages.methods import Fit
from debiaslab.stages.reports import DrawFigure, EmptyTable, RenderTable, State, WriteReport
from debiaslab.stages.tokens import TokenizeProbes
from debiaslab.study.files import load_study, locate, protocol
from debiaslab.study.model import Device, Study
from debiaslab.study.tables import Layer, TableFile, load_table
from debiaslab.study.validation import check_study

LACKING = {
    "gn": "GN-GloVe is trained from a corpus and cannot be made by post-processing, and the study names no such file",
    "roberta": "the study has no RoBERTa",
}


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
        self.study = load_study(path).model_copy(update={"device": device} if device else {})
        # A study's own `module:Class` may lie in the working folder or beside the study file.
        self.import_folders = [str(Path.cwd()), str(path.parent.resolve())]
        sys.path += [folder for folder in self.import_folders if folder not in sys.path]
        self._planner, self._code = Planner(self.name, self.study, mirror, offline), CodeReader()
        self.jobs = self._planner.jobs
        self.stamps = Stamps(self.jobs, self._code)
        self.tables: dict[str, PlannedTable] = {}
        self.left_out: dict[str, str] = {}
        try:
            self._plan()
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    def targets(self, part: str) -> list[str]:
        """The files of `all`, or of one part."""
        outputs = [path for table in self.tables.values() if part in table.parts for path in table.outputs]
        if not outputs:
            reason = self.left_out.get(part, "none of its tables belongs to it")
            raise InputError(f"the study {self.name} has nothing for the target `{part}`: {reason}")
        return [*outputs, self.report.output] if part == "all" else outputs

    def state_of(self, path: File) -> State:
        if not Path(path).exists():
            return "not run"
        return "current" if self.stamps.is_current(self.jobs[path]) else "out of date"

    def _plan(self) -> None:
        tables = {Path(name).stem: load_table(locate("table", "tables", name)) for name in self.study.tables}
        own_rows = {name: self._own_rows(table) for name, table in tables.items()}
        rows = {
            name: self._encoder_rows(table) | table.rows | own_rows[name] | self._model_rows(table)
            for name, table in tables.items()
        }
        check_study(self.study, tables, own_rows, {row for each in rows.values() for row in each})
        for name, choice in self.study.methods.items():
            if choice.class_ and ":" in choice.class_:
                try:
                    self._code.of_method(choice.class_)
                except InputError as error:
                    raise InputError(f"methods.{name}: {error}") from None
        for name, table in tables.items():
            self._add_table(name, table, rows[name])
        self._add_checks()
        self.report = WriteReport(
            output=self._planner.path(WriteReport.PATH),
            study=self.name,
            description=self.study.description,
            study_argument=self.argument,
            tables=[planned.table for planned in self.tables.values()],
            left_out=self.left_out,
        )
        self._planner.add(self.report)

    def _own_rows(self, table: TableFile) -> dict[str, Layer]:
        """A row for each method that the study adds. Ready-made vectors only stand beside those they came from."""
        return {
            name.replace("{method}", method): row.under(
                Layer(method=method, label=row.label.replace("{method}", method))
            )
            for name, row in table.own_rows.items()
            for method, choice in self.study.methods.items()
            if method not in protocol().methods
            and (choice.class_ or table.under(row).subject_in(self.study)[0] == "glove")
        }

    def _encoder_rows(self, table: TableFile) -> dict[str, Layer]:
        added = [name for name, x in self.study.methods.items() if x.class_ and name not in protocol().methods]
        rows = table.encoder_rows and table.encoder_rows | {
            name: Layer(method=name, label=f"{{embedding}} {name}") for name in added
        }
        return {
            f"{role}-{name}": row.under(Layer(embedding=role))
            for role, vectors in self.study.embeddings.items()
            for name, row in rows.items()
            if vectors and vectors.encoder
        }

    def _model_rows(self, table: TableFile) -> dict[str, Layer]:
        return {
            f"model-{name}": Layer(model=name, label=model.label or PurePath(model.model).name)
            for name, model in (self.study.models if table.model_rows else {}).items()
        }

    def _add_table(self, name: str, table: TableFile, rows: dict[str, Layer]) -> None:
        study, planner = self.study, self._planner
        figures = [figure for figure, listed in FIGURES.items() if not listed.overview]
        if table.figure and table.figure not in figures:
            raise InputError(f"table {name}: {unknown('figure', table.figure, figures)}")
        columns = {
            id_: x for id_, x in table.columns.items() if study.only_columns is None or id_ in study.only_columns
        }
        planned, cells, left_out, trained = [], {}, {}, set()
        for row_id, row in rows.items() if columns else ():
            layers = {column_id: table.under(row, column) for column_id, column in columns.items()}
            for column_id, layer in layers.items():
                check_cell(study, layer, f"table {name}, {row_id}, {column_id}")
                trained.add(MEASURES[layer.measure].trained)
            first = next(iter(layers.values()))
            chosen = row_id not in study.omit_rows and (study.only_rows is None or row_id in study.only_rows)
            if reason := _why_impossible(study, first) if chosen else "the study does not select it":
                left_out[row_id] = reason
            else:
                planned.append(self._row(table, row_id, row, first.subject_in(study)[0]))
                cells[row_id] = {id_: plan_cell(planner, name, table, row_id, id_, x) for id_, x in layers.items()}
        if not planned and not table.text:
            self.left_out[name] = next(iter(left_out.values()), "the study selects none of its columns")
            return
        layout = Table(
            **table.model_dump(include={"title", "caption", "text", "also_published_by", "figure", "published_curve"}),
            id=name,
            study=self.name,
            study_description=study.description,
            concepts=study.concepts.model_dump(),
            columns=[_column(id_, table, column) for id_, column in columns.items()],
            rows=planned,
            left_out=left_out,
        )
        empty, outputs = EmptyTable(layout, cells), [str(path) for row in cells.values() for path in row.values()]
        for drawing in (RenderTable, DrawFigure) if table.figure else (RenderTable,):
            planner.add(job := drawing(output=planner.path(drawing.PATH, table=name), table=empty))
            outputs += job.outputs
        kind = "intrinsic" if trained <= {None} else "nli" if "predictions" in trained else None
        self.tables[name] = PlannedTable(empty, set(filter(None, ["all", table.part, kind])), outputs)

    def _row(self, table: TableFile, name: str, row: Layer, embedding: str) -> Row:
        layer = table.under(row)
        if layer.model:
            return Row(id=name, label=row.label, embedding="", method=None, family="trained", role="baseline")
        vectors = declared(self._planner, embedding)
        return Row(
            id=name,
            label=(row.label or name).replace("{embedding}", vectors.label),
            embedding=embedding,
            method=layer.method,
            family=embedding if vectors.encoder else family_of(embedding),
            role=layer.role or role_of(embedding, layer.method),
            published=table.printed(table.published, name),
            also_published=table.printed(table.also_published, name),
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


def _why_impossible(study: Study, layer: Layer) -> str | None:
    embedding, measure = layer.subject_in(study)[0], MEASURES[layer.measure]
    if layer.model:
        return None if layer.model in study.models else f"the study has no model {layer.model}"
    if not study.vectors(embedding):
        return LACKING.get(embedding, f"the study has no {embedding} embedding")
    if measure.reads_corpus and not study.corpora.get(layer.corpus):
        return f"the study has no {layer.corpus} corpus"
    if measure.trained == "coref" and not study.coref:
        return "the study names no coreference corpus in coref.corpus"
    return None


def _column(name: str, table: TableFile, column: Layer) -> Column:
    shown = table.under(column)
    return Column(
        id=name, label=column.label or name, digits=shown.digits, better=shown.better, magnitude=shown.magnitude
    )
