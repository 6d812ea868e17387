"""Report on a study that has not finished."""

import sys
from pathlib import Path

from debiaslab.report.results import Results, Unavailable
from debiaslab.stages.plan import Plan
from debiaslab.stages.reports import WriteReport, write_results
from debiaslab.stages.running.tidying import remove_unplanned
from debiaslab.stages.running.workers import failure_of
from debiaslab.stages.sources import Download


def results_so_far(plan: Plan, report: WriteReport | None = None) -> Results:
    """The current cells, and the files that could not be had with the rows that wait for each."""
    report = report or plan.report
    results = report.results(plan.state_of)
    failed = {
        path: Unavailable(name=job.name, path=path, urls=list(job.source.addresses))
        for path, job in plan.jobs.items()
        if isinstance(job, Download) and not Path(path).exists() and failure_of(path)
    }
    for table, planned in zip(results.tables, report.tables, strict=True):
        for row in table.rows:
            needed = plan.needed_for(path for column, path in planned.cells[row.id].items() if column not in row.cells)
            row.waits_for = sorted({failed[path].name for path in needed & failed.keys()})
    awaited = {name for table in results.tables for row in table.rows for name in row.waits_for}
    results.unavailable = [file for file in failed.values() if file.name in awaited]
    return results


def report_so_far(plan: Plan, report: WriteReport) -> None:
    """It stands in the whole report's place until the next run."""
    results = results_so_far(plan, report)
    folder = Path(report.output).parent
    if any(row.cells for table in results.tables for row in table.rows):
        write_results(results, folder, with_tables=True)
        remove_unplanned(plan)
        print(f"The report on what has finished is {folder / 'report.html'}", file=sys.stderr)
