"""Write a study's report from its cells alone."""

from pathlib import Path
from typing import Any

from debiaslab.io.atomic import write_text
from debiaslab.report.claims.findings import has_tables_of, judge_all
from debiaslab.report.figures import draw_figure, draw_overviews
from debiaslab.report.figures.canvas import Picture
from debiaslab.report.records import count_verdicts, distinct, records, seeds
from debiaslab.report.rendering import render
from debiaslab.report.results import Results
from debiaslab.report.summary import summary
from debiaslab.report.tables.files import layout_of, write_differences, write_table
from debiaslab.report.tables.notes import budget_phrases
from debiaslab.report.tables.plain import lay_out_differences


def write_report(results: Results, folder: Path, *, with_tables: bool = False) -> None:
    """Write report.md, report.html, tables.tex and the figures that span tables.

    In the pipeline, other jobs write tables/ID.* and figures/ID.*. `with_tables` writes those too.
    """
    overviews = _write_overviews(results, folder / "figures")
    # Drawn again and not read, since the HTML embeds them and their jobs may not have run.
    table_figures = {table.id: draw_figure(table) for table in results.tables if table.figure}
    if with_tables:
        for table in results.tables:
            write_table(table, folder / "tables" / table.id)
            if table.has_differences:
                write_differences(table, folder / "tables" / f"{table.id}-differences")
        for name, picture in table_figures.items():
            picture.write(folder / "figures" / name)
    further = {name: picture for name, picture in overviews.items() if name != "trade-off"}  # that one opens the report
    content = _content(results) | {"overviews": overviews, "further_figures": further, "table_figures": table_figures}
    for name in ("report.md", "report.html", "tables.tex"):
        write_text(folder / name, render(name, **content))


def _write_overviews(results: Results, folder: Path) -> dict[str, Picture]:
    pictures = {}
    for name, picture in draw_overviews(results.tables).items():
        if picture:
            picture.write(folder / name)
            pictures[name] = picture
        else:  # one from an earlier run would show cells that this report lacks
            for suffix in ("png", "pdf"):
                (folder / f"{name}.{suffix}").unlink(missing_ok=True)
    return pictures


def _content(results: Results) -> dict[str, Any]:
    plain = any(table.plain for table in results.tables)
    papers = {} if plain else {x: claims for x, claims in judge_all(results).items() if has_tables_of(x, results)}
    totals = count_verdicts(results.tables)
    if not totals["out of date"]:
        del totals["out of date"]
    return {
        "results": results,
        "data": distinct(results, lambda cell: cell.data),
        "budget": distinct(results, budget_phrases),
        "totals": totals,
        "counts": {table.id: count_verdicts([table], totals) for table in results.tables},
        "papers": papers,
        "summary": summary(results, papers),
        "plain": plain,
        "tables": [layout_of(table) for table in results.tables],
        "differences": {table.id: lay_out_differences(table) for table in results.tables if table.has_differences},
        "records": {table.id: records(results, table) for table in results.tables},
        "seeds": seeds(results),
        "hashes": sorted(distinct(results, lambda cell: cell.inputs.items())),
    }
