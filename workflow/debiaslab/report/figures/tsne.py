"""The figure of the biased words' t-SNE maps."""

import textwrap

from matplotlib.figure import Figure

from debiaslab.report.figures.canvas import add_legend, panels, say_absent, table_sheet
from debiaslab.report.results import Table
from debiaslab.report.wording import number

SIDES = [("b", "o", "#E69F00"), ("a", "x", "#003A5C")]  # light under dark, which greyscale keeps apart


def draw(table: Table) -> Figure:
    figure = table_sheet(
        table, 2.9 * -(-len(table.rows) // 3), "The axes of a t-SNE map have no meaning and no common scale."
    )
    column = table.columns[0]
    for axes, row in zip(panels(figure, len(table.rows), 3), table.rows, strict=True):
        cell = row.cells.get(column.id)
        label = textwrap.fill(row.label, 34)
        if cell is None or cell.value is None or "a" not in cell.details:
            axes.set_title(f"{label}\n")
            say_absent(axes, row, column.id)
            continue
        for side, marker, colour in SIDES:
            x, y = zip(*cell.details[side], strict=True)
            name = f"Words biased towards {table.concepts[side]}"
            axes.plot(x, y, marker, color=colour, mfc="none", ms=3, mew=0.7, label=name)
        axes.set(xticks=[], yticks=[], xlabel="t-SNE 1", ylabel="t-SNE 2")
        axes.set_title(f"{label}\nk-means on the map: {number(cell.value, column.digits)}%")
    add_legend(figure, markerscale=2)
    return figure
