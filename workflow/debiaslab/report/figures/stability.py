"""The figure of how the clustering accuracy varies with the seed and the ranking rule."""

import statistics

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from debiaslab.report.figures.canvas import BLUE, GREY, INK, ORANGE, add_legend, panels, say_absent, table_sheet
from debiaslab.report.results import Table
from debiaslab.report.tables.notes import finished

CHANCE = 50
SERIES = [("s", INK, INK), ("o", BLUE, "white"), ("^", ORANGE, ORANGE), ("D", GREY, "white")]  # marker, edge, fill


def draw(table: Table) -> Figure:
    key = "Each marker is the mean over k-means seeds, and its bar their range. The dotted line is chance."
    figure = table_sheet(table, 0.8 + 0.2 * len(table.columns) * max(len(table.rows), 2), key)
    sizes = sorted({size for _, _, cell in finished(table) for size in cell.details.get("accuracies", {})}, key=int)
    if not sizes:
        say_absent(figure.subplots(), table.rows[0], table.columns[0].id)
        return figure
    grid = panels(figure, len(sizes), len(sizes), sharex=True, sharey=True)
    for axes, size in zip(grid, sizes, strict=True):
        _accuracy_ranges(axes, table, size)
    grid[0].set_yticks(range(len(table.columns)), [column.label for column in table.columns])
    grid[0].set(ylim=(len(table.columns) - 0.5, -0.5), ylabel="Rule that ranks the words")
    add_legend(figure)
    return figure


def _accuracy_ranges(axes: Axes, table: Table, size: str) -> None:
    for position, row in enumerate(table.rows):
        marker, edge, fill = SERIES[position % len(SERIES)]
        axes.plot([], [], marker, color=edge, mfc=fill, label=row.label)
        for line, column in enumerate(table.columns):
            height = line + 0.8 * ((position + 0.5) / len(table.rows) - 0.5)
            cell = row.cells.get(column.id)
            if cell and (accuracies := cell.details.get("accuracies", {}).get(size)):
                axes.plot([min(accuracies), max(accuracies)], [height, height], "|-", color=edge, lw=1.2, ms=5)
                axes.plot(statistics.fmean(accuracies), height, marker, color=edge, mfc=fill, ms=5)
            else:
                why = row.absence(column.id) if cell is None else "undefined"
                axes.text(0.5, height, why, transform=axes.get_yaxis_transform(), va="center", size=7, color=GREY)
    for line in range(0, len(table.columns), 2):
        axes.axhspan(line - 0.5, line + 0.5, color="#f0f0f0", lw=0, zorder=0)
    axes.axvline(CHANCE, color=GREY, ls=":", lw=1, zorder=1)
    axes.set(title=f"Top {int(size):,} of each side", xlabel="Clustering accuracy (%)")
    axes.tick_params(axis="y", length=0)
