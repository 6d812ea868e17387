"""Draw tables, figures and the report from cells."""

import platform
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from os.path import realpath
from pathlib import Path
from typing import Literal

from debiaslab.cells.cell import Cell, read_stored
from debiaslab.errors import InputError
from debiaslab.io.atomic import write_text
from debiaslab.io.hashing import file_hash, value_hash
from debiaslab.report.figures import FIGURES, draw_figure
from debiaslab.report.results import Results, Table
from debiaslab.stages.job import File, Job, Planner
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.written import record_drawn, remove_written, write_together
from debiaslab.study.paths import PACKAGE, REPORTS, WORKFLOW
from debiaslab.version import __version__

PACKAGES = ("numpy", "scipy", "scikit-learn", "pyarrow", "torch", "transformers", "snakemake")

State = Literal["current", "out of date", "not run"]


@dataclass(frozen=True)
class EmptyTable:
    layout: Table
    cells: dict[str, dict[str, File]]  # by row and column

    def filled(self, state_of: Callable[[File], State] = lambda path: "current") -> Table:
        table = self.layout.model_copy(deep=True)
        for row in table.rows:
            for column, path in self.cells[row.id].items():
                if (state := state_of(path)) == "current":
                    row.cells[column] = read_stored(Cell, path)
                elif state == "out of date":
                    row.out_of_date.append(column)
        return table


@cache
def _look() -> str:
    """Identifies the report layer's code and templates. Redrawing is cheap, so any edit may cause it."""
    files = sorted(path for path in (PACKAGE / "report").rglob("*.*") if "__pycache__" not in path.parts)
    return value_hash([file_hash(path) for path in files])


@dataclass(frozen=True, kw_only=True)
class Drawing(Job):
    UNTRACKED = ("debiaslab.report",)

    look: str = field(default_factory=_look)


@dataclass(frozen=True, kw_only=True)
class RenderTable(Drawing):
    PATH = REPORTS + "/tables/{table}.md"
    BESIDE = (".tex", ".csv")

    table: EmptyTable
    differences: bool = False  # of its focus from the other rows, in place of the table itself

    def run(self, cache: Cache) -> None:
        from debiaslab.report.tables.table_files import write_differences, write_table

        write = write_differences if self.differences else write_table
        path = Path(self.output)
        write_together(path.parent, lambda folder: write(self.table.filled(), folder / path.stem))


@dataclass(frozen=True, kw_only=True)
class DrawFigure(Drawing):
    PATH = REPORTS + "/figures/{table}.png"
    BESIDE = (".pdf",)

    table: EmptyTable

    def run(self, cache: Cache) -> None:
        path = Path(self.output)
        write_together(path.parent, lambda folder: draw_figure(self.table.filled()).write(folder / path.stem))


@dataclass(frozen=True, kw_only=True)
class WriteReport(Drawing):
    PATH = REPORTS + "/report.md"
    BESIDE = (".html", "tables.tex", "cells.json")

    study: str
    description: str
    study_argument: str
    tables: list[EmptyTable]
    left_out: dict[str, str]

    def run(self, cache: Cache) -> None:
        write_results(self.results(), Path(self.output).parent)

    def results(self, state_of: Callable[[File], State] = lambda path: "current") -> Results:
        versions = {"debiaslab": __version__, "python": platform.python_version()}
        return Results(
            study=self.study,
            description=self.description,
            study_argument=self.study_argument,
            tables=[table.filled(state_of) for table in self.tables],
            left_out=self.left_out,
            versions=versions | {name: version(name) for name in PACKAGES},
            commit=_commit(),
        )


def plan_drawings(planner: Planner, table: EmptyTable) -> list[str]:
    """The table's files, with its cells."""
    name = table.layout.id
    jobs: list[Job] = [RenderTable(output=planner.path(RenderTable.PATH, table=name), table=table)]
    if table.layout.figure:
        jobs.append(DrawFigure(output=planner.path(DrawFigure.PATH, table=name), table=table))
    if table.layout.has_differences:
        output = planner.path(RenderTable.PATH, table=f"{name}-differences")
        jobs.append(RenderTable(output=output, table=table, differences=True))
    for job in jobs:
        if job.output in planner.jobs or job.output in overview_files(Path(job.output).parents[1]):
            raise InputError(f"table {name}: another table or figure is written to {job.output}; rename its file")
        planner.add(job)
    return [*map(str, jobs[0].inputs), *(path for job in jobs for path in job.outputs)]


def write_results(
    results: Results, folder: Path, *, with_tables: bool = False, tidy: bool = True, source: Path | None = None
) -> None:
    """Write a report. Without `tidy` the folder is the user's, and nothing is removed from it, now or later.

    `source` is the file from which the results were read, which is never written over.
    """
    from debiaslab.report.document import write_report

    def write(temporary: Path) -> None:
        write_report(results, temporary, with_tables=with_tables)
        if not (source and realpath(source) == realpath(folder / "cells.json")):
            write_text(temporary / "cells.json", results.model_dump_json() + "\n")

    written = write_together(folder, write)
    record_drawn(written, removable=tidy)
    if tidy:  # a figure of an earlier report would show cells that this one lacks
        undrawn = overview_files(folder) - set(map(str, written))
        remove_written(folder / "figures", lambda path: path not in undrawn)


def overview_files(folder: Path) -> set[str]:
    """The figures that a report may draw besides its job's outputs."""
    names = [name for name, drawer in FIGURES.items() if drawer.overview]
    return {f"{folder}/figures/{name}.{suffix}" for name in names for suffix in ("png", "pdf")}


def _commit() -> str | None:
    """The checkout's commit, marked if the code or configuration has changed since. An installed copy has none."""
    if not (WORKFLOW / ".git").exists():
        return None

    def git(*arguments: str) -> str:
        return subprocess.run(["git", "-C", WORKFLOW, *arguments], capture_output=True, text=True, check=True).stdout

    try:
        changed = git("status", "--porcelain", "--", "workflow", "config", "Snakefile")
        return git("rev-parse", "--short=12", "HEAD").strip() + (" with uncommitted changes" if changed else "")
    except (OSError, subprocess.CalledProcessError):
        return None
