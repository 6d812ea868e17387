"""Write one table as Markdown, LaTeX and CSV."""

import csv
import io
import statistics
from collections.abc import Iterable, Sequence
from pathlib import Path

from debiaslab.cells.cell import Cell
from debiaslab.io.atomic import write_text
from debiaslab.report.comparison import best_rows
from debiaslab.report.differences import differences
from debiaslab.report.escaping import spreadsheet
from debiaslab.report.rendering import render
from debiaslab.report.results import Table
from debiaslab.report.tables.caveats import is_reduced
from debiaslab.report.tables.layout import Layout, lay_out, lay_out_differences

CSV_FIELDS = (
    "study", "table", "row", "column", "row_label", "column_label", "value", "published", "also_published", "tolerance",
    "verdict", "reason", "best", "interval_low", "interval_high", "sampling_low", "sampling_high", "seeds", "seed_sd",
    "by_seed", "range_low", "range_high", "scored", "total", "reduced", "data", "budget", "caveats",
    "words_in_fit", "missing_words",
)  # fmt: skip
DIFFERENCE_FIELDS = ("focus", "row", "column", "lead", "interval_low", "interval_high", "p_holm", "finding")
ABOUT_THE_PAPERS = ("published", "also_published", "tolerance", "verdict", "reason")


def write_table(table: Table, stem: Path) -> None:
    """Write `stem` with the suffixes .md, .tex and .csv."""
    names = [name for name in CSV_FIELDS if not (table.plain and name in ABOUT_THE_PAPERS)]
    lines: list[Sequence[object]] = [names, *([fields.get(name) for name in names] for fields in tidy_cells(table))]
    _write(lay_out(table), table.text or lines, stem)


def write_differences(table: Table, stem: Path) -> None:
    lines = [
        [x.focus.id, x.rival.id, x.column.id, x.lead.value, *(x.lead.interval or (None, None)), x.p_value, x.finding]
        for x in differences(table)
    ]
    _write(lay_out_differences(table), [DIFFERENCE_FIELDS, *lines], stem)


def _write(layout: Layout, lines: Iterable[Sequence[object]], stem: Path) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [spreadsheet(value) if isinstance(value, str) else value for value in line] for line in lines
    )
    write_text(f"{stem}.md", render("table.md", table=layout))
    write_text(f"{stem}.tex", render("table.tex", table=layout))
    write_text(f"{stem}.csv", text.getvalue())


def tidy_cells(table: Table) -> list[dict[str, object]]:
    """Each cell's `CSV_FIELDS`, as far as it has them."""
    best = {column.id: best_rows(table, column) for column in table.columns}
    lines = []
    for row in table.rows:
        for column in table.columns:
            fields: dict[str, object] = {"study": table.study, "table": table.id, "row": row.id, "column": column.id}
            fields |= {"row_label": row.label, "column_label": column.label, "verdict": row.absence(column.id)}
            for source, printed in (("published", row.published), ("also_published", row.also_published)):
                fields[source] = float(printed[column.id]) if column.id in printed else None
            if column.id in row.cells:
                fields |= _cell_fields(row.cells[column.id]) | {"best": row.id in best[column.id]}
            lines.append(fields)
    return lines


def _cell_fields(cell: Cell) -> dict[str, object]:
    fields = cell.model_dump(include={"value", "tolerance", "verdict", "reason", "scored", "total"})
    extremes = cell.k_means_draws and (min(cell.k_means_draws), max(cell.k_means_draws))
    bounds = {"interval": cell.interval, "sampling": cell.sampling_interval, "range": extremes}
    for name, pair in bounds.items():
        fields[f"{name}_low"], fields[f"{name}_high"] = pair or (None, None)
    return fields | {
        "seeds": len(cell.by_seed) or None,
        "seed_sd": statistics.stdev(cell.by_seed.values()) if len(cell.by_seed) > 1 else None,
        "by_seed": "; ".join(f"{seed}: {value!r}" for seed, value in cell.by_seed.items()),
        "reduced": is_reduced(cell),
        "data": "; ".join(cell.data),
        "budget": "; ".join(cell.budget),
        "caveats": "; ".join(cell.caveats),
        "words_in_fit": cell.words_in_fit and cell.words_in_fit[0],
        "missing_words": len(cell.missing_words),
    }
