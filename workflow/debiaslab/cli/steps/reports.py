"""Draw tables, figures and the report from cells."""

import platform
import subprocess
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import debiaslab
from debiaslab.cli.paths import WORKFLOW
from debiaslab.io.atomic import write_text
from debiaslab.report.results import Cell, Results, Table, read_stored

PACKAGES = ("numpy", "scipy", "scikit-learn", "pyarrow", "torch", "transformers", "snakemake")


def table(output: str, layout: dict[str, Any], look: str) -> None:
    from debiaslab.report.tables import write_table

    write_table(filled(layout), Path(output).with_suffix(""))


def figure(output: str, layout: dict[str, Any], look: str) -> None:
    from debiaslab.report.figures import write_figure

    write_figure(filled(layout), Path(output).with_suffix(""))


def report(output: str, study: dict[str, str], tables: list[Any], left_out: dict[str, str], look: str) -> None:
    write_results(gathered(study, [filled(layout) for layout in tables], left_out), Path(output).parent)


def filled(layout: dict[str, Any], is_finished: Callable[[str], bool] = lambda path: True) -> Table:
    """A table's layout with its finished cells in place of their paths."""
    rows = [
        row | {"cells": {column: read_stored(Cell, path) for column, path in row["cells"].items() if is_finished(path)}}
        for row in layout["rows"]
    ]
    return Table.model_validate(layout | {"rows": rows})


def gathered(study: dict[str, Any], tables: list[Table], left_out: dict[str, str]) -> Results:
    versions = {"debiaslab": debiaslab.__version__, "python": platform.python_version()}
    versions |= {name: version(name) for name in PACKAGES}
    return Results(**study, tables=tables, left_out=left_out, versions=versions, commit=_commit())


def write_results(results: Results, folder: Path, *, with_tables: bool = False) -> None:
    from debiaslab.report.document import write_report

    write_report(results, folder, with_tables=with_tables)
    write_text(folder / "cells.json", results.model_dump_json() + "\n")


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
