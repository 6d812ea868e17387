"""Everything that a study can make."""

import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from debiaslab.cli import paths
from debiaslab.cli.measures import MEASURES
from debiaslab.cli.planning.cells import Cells, check_measure, subject_of, why_impossible
from debiaslab.cli.planning.embeddings import Embeddings
from debiaslab.cli.planning.files import Files
from debiaslab.cli.planning.jobs import Jobs
from debiaslab.cli.planning.models import Models
from debiaslab.cli.planning.validation import check_study
from debiaslab.cli.study_files import load_study, locate, protocol
from debiaslab.cli.table_files import Layer, TableFile, load_table
from debiaslab.errors import InputError
from debiaslab.io.hashing import file_hash, value_hash

TABLE_CODE = (".cli.steps.reports", ".report.results")


@dataclass(frozen=True)
class PlannedTable:
    layout: dict[str, Any]  # a `report.results.Table` with the paths of its cells in their place
    parts: set[str]  # the targets that include it
    outputs: list[str]


class Plan:
    """The jobs of the study that `argument` names. Making one validates the study."""

    def __init__(self, argument: str) -> None:
        path = locate("study", "studies", argument)
        self.argument, self.name, self.study = argument, path.stem, load_study(path)
        # A study's own `module:Class` may lie in the working folder or beside the study file.
        self.import_folders = [str(Path.cwd()), str(path.parent.resolve())]
        sys.path += [folder for folder in self.import_folders if folder not in sys.path]
        self.jobs = Jobs()
        self.tables: dict[str, PlannedTable] = {}
        self.left_out: dict[str, str] = {}
        self._files = Files(self.name, self.study, self.jobs)
        self._embeddings = Embeddings(self._files)
        self._cells = Cells(self._files, self._embeddings, Models(self._files, self._embeddings))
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
        return [*outputs, self._files.path(paths.REPORT)] if part == "all" else outputs

    def _plan(self) -> None:
        tables = {Path(name).stem: load_table(locate("table", "tables", name)) for name in self.study.tables}
        own_rows = {name: self._own_rows(table) for name, table in tables.items()}
        check_study(self.study, tables, own_rows)
        for name, table in tables.items():
            self._add_table(name, table, table.rows | own_rows[name])
        self._embeddings.add_checks()
        arguments = {
            "study": {"study": self.name, "description": self.study.description, "study_argument": self.argument},
            "tables": [table.layout for table in self.tables.values()],
            "left_out": self.left_out,
        }
        self.report = self._files.path(paths.REPORT)
        self.jobs.add("reports.report", self.report, arguments | {"look": _look()}, code=TABLE_CODE)

    def _own_rows(self, table: TableFile) -> dict[str, Layer]:
        """A row for each method that the study adds. Ready-made vectors only stand beside those they came from."""
        return {
            name.replace("{method}", method): row.under(
                Layer(method=method, label=row.label.replace("{method}", method))
            )
            for name, row in table.own_rows.items()
            for method, choice in self.study.methods.items()
            if method not in protocol().methods
            and (choice.class_ or subject_of(self.study, table.under(row))[0] == "glove")
        }

    def _add_table(self, name: str, table: TableFile, rows: dict[str, Layer]) -> None:
        study = self.study
        columns = {
            id_: x for id_, x in table.columns.items() if study.only_columns is None or id_ in study.only_columns
        }
        planned: list[dict[str, Any]] = []
        left_out, reads = {}, set()
        for row_id, row in rows.items() if columns else ():
            layers = {column_id: table.under(row, column) for column_id, column in columns.items()}
            for column_id, layer in layers.items():
                check_measure(study, layer, f"table {name}, {row_id}, {column_id}")
                reads.add(MEASURES[layer.measure].reads)
            first = next(iter(layers.values()))
            chosen = row_id not in study.omit_rows and (study.only_rows is None or row_id in study.only_rows)
            if reason := why_impossible(study, first) if chosen else "the study does not select it":
                left_out[row_id] = reason
                continue
            embedding = subject_of(study, first)[0]
            planned.append(
                {
                    "id": row_id,
                    "label": (row.label or row_id).replace("{embedding}", self._embeddings.declared(embedding).label),
                    "embedding": embedding,
                    "method": table.under(row).method,
                    "published": table.printed(table.published, row_id),
                    "also_published": table.printed(table.also_published, row_id),
                    "cells": {id_: self._cells.add(name, table, row_id, id_, layer) for id_, layer in layers.items()},
                }
            )
        if not planned and not table.text:
            self.left_out[name] = next(iter(left_out.values()), "the study selects none of its columns")
            return
        layout = {
            **table.model_dump(include={"title", "caption", "text", "also_published_by", "figure", "published_curve"}),
            "id": name,
            "study": self.name,
            "study_description": study.description,
            "concepts": study.concepts.model_dump(),
            "columns": [_column(id_, table, column) for id_, column in columns.items()],
            "rows": planned,
            "left_out": left_out,
        }
        kind = "intrinsic" if reads <= {"vectors"} else "nli" if "predictions" in reads else None
        # Snakemake would not miss a cell under a table that exists, as the committed ones do in a fresh clone.
        outputs = [*self._render(layout), *(str(path) for row in planned for path in row["cells"].values())]
        self.tables[name] = PlannedTable(layout, set(filter(None, ["all", table.part, kind])), outputs)

    def _render(self, layout: dict[str, Any]) -> list[str]:
        steps = {"reports.table": [paths.TABLE, paths.TEX_TABLE, paths.CSV_TABLE]}
        if layout["figure"]:
            steps["reports.figure"] = [paths.FIGURE, paths.PDF_FIGURE]
        outputs = []
        for step, patterns in steps.items():
            files = [self._files.path(pattern, table=layout["id"]) for pattern in patterns]
            self.jobs.add(step, files[0], {"layout": layout, "look": _look()}, code=TABLE_CODE)
            outputs += files
        return outputs


def _column(name: str, table: TableFile, column: Layer) -> dict[str, Any]:
    shown = table.under(column)
    return {
        "id": name,
        "label": column.label or name,
        **{k: getattr(shown, k) for k in ("digits", "better", "magnitude")},
    }


@cache
def _look() -> str:
    """Identifies the report layer's code and templates. Redrawing is cheap, so any edit may cause it."""
    files = sorted(path for path in (paths.PACKAGE / "report").rglob("*.*") if "__pycache__" not in path.parts)
    return value_hash([file_hash(path) for path in files])[:16]
