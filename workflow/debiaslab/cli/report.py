"""`debiaslab report`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from debiaslab.cells.cell import read_stored
from debiaslab.report.results import Results
from debiaslab.stages.plan import Plan
from debiaslab.stages.reports import write_results
from debiaslab.stages.running.so_far import results_so_far
from debiaslab.stages.running.tidying import claim_results


def add_arguments(parser: ArgumentParser) -> None:
    origin = parser.add_mutually_exclusive_group(required=True)
    origin.add_argument("--study", help="report on this study's finished cells, in reports/STUDY/partial/")
    origin.add_argument("--cells", type=Path, metavar="FILE", help="redraw a report from its cells.json, beside it")
    parser.add_argument("-o", "--output", type=Path, metavar="FOLDER", help="write there instead")


def run(arguments: Namespace) -> Iterator:
    if arguments.cells:
        results = read_stored(Results, arguments.cells)
        folder = arguments.cells.parent
    else:
        plan = Plan(arguments.study)
        claim_results(plan, record=False)
        results = results_so_far(plan)
        folder = Path(plan.report.output).with_name("partial")
    folder = arguments.output or folder
    is_ours = not (arguments.output or arguments.cells)
    write_results(results, folder, with_tables=True, tidy=is_ours, source=arguments.cells)
    finished = sum(len(row.cells) for table in results.tables for row in table.rows)
    total = sum(len(table.rows) * len(table.columns) for table in results.tables)
    out_of_date = sum(len(row.out_of_date) for table in results.tables for row in table.rows)
    if arguments.json:
        yield {"report": str(folder / "report.html"), "finished": finished, "out_of_date": out_of_date, "cells": total}
    else:
        stale = f", and {out_of_date} are out of date" if out_of_date else ""
        yield f"Wrote {folder / 'report.html'}: {finished} of {total} cells have finished{stale}."
