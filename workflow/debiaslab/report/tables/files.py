"""Write one table as Markdown, LaTeX and CSV."""

import csv
import io
from pathlib import Path

from debiaslab.cells.model import Cell
from debiaslab.io.atomic import write_text
from debiaslab.report.comparison import best_rows
from debiaslab.report.escaping import spreadsheet
from debiaslab.report.rendering import render
from debiaslab.report.results import Table
from debiaslab.report.tables.layout import lay_out, seed_spread
from debiaslab.report.tables.notes import reduced

CSV_FIELDS = (
    "study", "table", "row", "column", "row_label", "column_label", "value", "published", "also_published", "tolerance",
    "verdict", "reason", "best", "interval_low", "interval_high", "sampling_low", "sampling_high", "seeds", "seed_sd",
    "by_seed", "range_low", "range_high", "scored", "total", "reduced", "data", "budget", "caveats",
)  # fmt: skip


def write_table(table: Table, stem: Path) -> None:
    """Write `stem` with the suffixes .md, .tex and .csv."""
    layout = lay_out(table)
    write_text(f"{stem}.md", render("table.md", table=layout, heading="#", linked=False))
    write_text(f"{stem}.tex", render("table.tex", table=layout))
    write_text(f"{stem}.csv", _csv(table))


def _csv(table: Table) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [spreadsheet(value) if isinstance(value, str) else value for value in line]
        for line in table.text or _tidy_lines(table)
    )
    return text.getvalue()


def _tidy_lines(table: Table) -> list[list[object]]:
    best = {column.id: best_rows(table, column) for column in table.columns}
    lines: list[list[object]] = [list(CSV_FIELDS)]
    for row in table.rows:
        for column in table.columns:
            fields: dict[str, object] = {"study": table.study, "table": table.id, "row": row.id, "column": column.id}
            fields |= {"row_label": row.label, "column_label": column.label, "verdict": row.absence(column.id)}
            for source, printed in (("published", row.published), ("also_published", row.also_published)):
                fields[source] = float(printed[column.id]) if column.id in printed else None
            if column.id in row.cells:
                fields |= _cell_fields(row.cells[column.id]) | {"best": row.id in best[column.id]}
            lines.append([fields.get(name) for name in CSV_FIELDS])
    return lines


def _cell_fields(cell: Cell) -> dict[str, object]:
    fields = cell.model_dump(include={"value", "tolerance", "verdict", "reason"})
    bounds = {"interval": cell.interval, "sampling": cell.sampling_interval, "range": cell.details.get("range")}
    for name, pair in bounds.items():
        fields[f"{name}_low"], fields[f"{name}_high"] = pair or (None, None)
    return fields | {
        "seeds": len(cell.by_seed) or None,
        "seed_sd": seed_spread(cell),
        "by_seed": "; ".join(f"{seed}: {value!r}" for seed, value in cell.by_seed.items()),
        "scored": cell.details.get("scored"),
        "total": cell.details.get("total"),
        "reduced": reduced([cell]),
        "data": "; ".join(cell.data),
        "budget": "; ".join(cell.budget),
        "caveats": "; ".join(cell.caveats),
    }
