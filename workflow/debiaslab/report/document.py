"""Write a study's report from its cells alone."""

from functools import partial
from pathlib import Path
from typing import Any

from debiaslab.io.atomic import write_text
from debiaslab.report import evidence
from debiaslab.report.answer import answer, leading_table
from debiaslab.report.answer.reliability import named_values
from debiaslab.report.claims.findings import judge_all, undecided
from debiaslab.report.figures import FIGURES, draw_figure, draw_overviews
from debiaslab.report.rendering import render
from debiaslab.report.results import Results
from debiaslab.report.tables.caveats import origin
from debiaslab.report.tables.layout import lay_out, lay_out_differences
from debiaslab.report.tables.table_files import write_differences, write_table

NOT_RUN = "This is a partial report: some cells have not run."
OUT_OF_DATE = "Some cells are out of date, since their data, settings or code have changed. Run the study again."
UNAVAILABLE = (
    "These files could not be downloaded, so the rows that need them have not run. Put a copy of each at the path "
    "shown, or name one among the study's sources, and repeat the command. A copy that cannot be checked gives "
    "numbers, but no verdicts."
)
CLAIMS = (
    "Our numbers are exact for these vectors and lists, or means over seeds. The last column asks whether other words "
    "and seeds would agree (95%). On other data or a smaller budget, a finding shows only whether a claim carries over."
)


def write_report(results: Results, folder: Path, *, with_tables: bool = False) -> None:
    """Write report.md, report.html, tables.tex and the figures that span tables.

    In the pipeline, other jobs write tables/ID.* and figures/ID.*. `with_tables` writes those too.
    """
    if results.findings:
        return _write_model_report(results, folder)
    overviews = draw_overviews(results)
    # Drawn again and not read, since the HTML embeds them and their jobs may not have run.
    # An old cells.json may name a figure that is no longer drawn.
    figures = {table.id: draw_figure(table) for table in results.tables if table.figure in FIGURES}
    for name, picture in (overviews | (figures if with_tables else {})).items():
        if picture:
            picture.write(folder / "figures" / name)
    for table in results.tables if with_tables else ():
        write_table(table, folder / "tables" / table.id)
        if table.has_differences:
            write_differences(table, folder / "tables" / f"{table.id}-differences")
    content = _content(results) | {"figures": {name: x for name, x in (overviews | figures).items() if x}}
    for name in ("report.md", "report.html", "tables.tex"):
        write_text(folder / name, render(name, **content))


def _write_model_report(results: Results, folder: Path) -> None:
    """The test of a model has one screen, in report.md and report.html."""
    figure = draw_figure(results.tables[0])
    figure.write(folder / "figures" / "model")
    for suffix in ("md", "html"):
        write_text(folder / f"report.{suffix}", render_test(f"model.{suffix}", results, figure=figure))


def render_test(template: str, results: Results, **values: Any) -> str:
    return render(template, results=results, tables=[(table, lay_out(table)) for table in results.tables], **values)


def _content(results: Results) -> dict[str, Any]:
    tables = [lay_out(table) for table in results.tables]
    cells = results.cells()
    claims = judge_all(results)
    decided = {source: [x for x in findings if x.is_decided] for source, findings in claims.items()}
    first = leading_table(results)
    leading = first and lay_out(first)
    explained = leading.key if leading else []
    absences = {row.absence(x.id) for y in results.tables for row in y.rows for x in y.columns if x.id not in row.cells}
    notices = {OUT_OF_DATE: "out of date" in absences, NOT_RUN: "not run" in absences, UNAVAILABLE: results.unavailable}
    left_out = {f"{table.id} {row}": reason for table in results.tables for row, reason in table.left_out.items()}
    return {
        "results": results,
        "notices": [text for text, applies in notices.items() if applies],
        "answer": answer(results),
        "leading": leading,
        "published": named_values(results),
        "claims": {source: findings for source, findings in decided.items() if findings},
        "undecided": undecided([finding for findings in claims.values() for finding in findings]),
        "how_claims_are_judged": CLAIMS,
        "tables": tables,
        "key": list(dict.fromkeys(note for table in tables for note in table.key if note not in explained)),
        "differences": {table.id: lay_out_differences(table) for table in results.tables if table.has_differences},
        "facts": evidence.facts,
        "rerun_command": partial(evidence.rerun_command, results),
        "origin": origin(cells),
        "left_out": results.left_out | left_out,
        "hashes": sorted({item for cell in cells for item in cell.inputs.items()}),
    }
