"""`debiaslab report`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from debiaslab.cli import paths
from debiaslab.cli.commands.options import print_json
from debiaslab.cli.planning.plan import Plan
from debiaslab.cli.steps.reports import filled, gathered, write_results
from debiaslab.report.results import Cell, Results, read_stored


def add_arguments(parser: ArgumentParser) -> None:
    origin = parser.add_mutually_exclusive_group(required=True)
    origin.add_argument("--study", help="report on this study's finished cells, in reports/STUDY/partial/")
    origin.add_argument("--cells", type=Path, metavar="FILE", help="redraw a report from its cells.json, beside it")
    parser.add_argument("-o", "--output", type=Path, metavar="FOLDER", help="write there instead")
    parser.add_argument("--json", action="store_true", help="print JSON, for programs")


def run(arguments: Namespace) -> None:
    if arguments.cells:
        results, folder = read_stored(Results, arguments.cells), arguments.cells.parent
    else:
        results = _finished_so_far(Plan(arguments.study))
        # Apart from the pipeline's own report, which Snakemake would otherwise take for finished.
        folder = Path(paths.REPORTS.format(study=results.study), "partial")
    folder = arguments.output or folder
    write_results(results, folder, with_tables=True)
    finished = sum(len(row.cells) for table in results.tables for row in table.rows)
    total = sum(len(table.rows) * len(table.columns) for table in results.tables)
    if arguments.json:
        print_json({"report": str(folder / "report.html"), "finished": finished, "cells": total})
    else:
        print(f"Wrote {folder / 'report.html'}: {finished} of {total} cells have finished.")


def _finished_so_far(plan: Plan) -> Results:
    def is_finished(path: str) -> bool:
        """A cell that was made with other settings or code counts as not run."""
        return Path(path).is_file() and read_stored(Cell, path).job == plan.jobs.by_output[path].key

    arguments = plan.jobs.by_output[plan.report].arguments
    return gathered(arguments["study"], [filled(x, is_finished) for x in arguments["tables"]], arguments["left_out"])
