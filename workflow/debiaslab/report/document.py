"""Write a study's report from its cells alone."""

import html
from pathlib import Path

from debiaslab.io.atomic import write_text
from debiaslab.report.layout import lay_out
from debiaslab.report.rendering import render
from debiaslab.report.results import Results


def write_report(results: Results, folder: Path, *, with_tables: bool = False) -> None:
    tables = [lay_out(table) for table in results.tables]
    text = "\n".join(render("table.md", table=table, heading="##", linked=False) for table in tables)
    write_text(folder / "report.md", text)
    write_text(folder / "report.html", f"<pre>{html.escape(text)}</pre>")
    write_text(folder / "tables.tex", render("tables.tex", results=results, tables=tables))
