"""The figures that belong to one table: the component search, the stability of clustering, and the t-SNE maps."""

import statistics
import textwrap
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from debiaslab.report.canvas import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    Picture,
    add_legend,
    finish,
    house_style,
    panels,
    say_absent,
    sheet,
)
from debiaslab.report.layout import number
from debiaslab.report.notes import finished
from debiaslab.report.results import Table

CHANCE = 50
SIDES = [("b", "o", "#E69F00"), ("a", "x", "#003A5C")]  # light under dark, which greyscale keeps apart
SERIES = [("s", INK, INK), ("o", BLUE, "white"), ("^", ORANGE, ORANGE), ("D", GREY, "white")]  # marker, edge, fill


def write_figure(table: Table, stem: Path) -> None:
    """Write `stem` with the suffixes .png and .pdf."""
    draw_figure(table).write(stem)


def draw_figure(table: Table) -> Picture:
    if table.figure is None:
        raise ValueError(f"table {table.id} has no figure")
    with house_style():
        return finish({"components": _components, "stability": _stability, "tsne": _tsne}[table.figure](table))


def _sheet(table: Table, height: float, key: str) -> Figure:
    return sheet(table.title, height, key, table, [cell for _, _, cell in finished(table)])


def _components(table: Table) -> Figure:
    figure = _sheet(table, 3.4, "Lower is less biased, and 50 is chance. The ring marks the component that was chosen.")
    axes = figure.subplots()
    if curve := table.published_curve:
        label = "Published, on the Wikipedia GloVe"
        axes.plot(range(1, len(curve) + 1), curve, "s--", color=GREY, mfc="white", ms=4, lw=1, label=label)
    for row in table.rows:
        cell = row.cells.get("component")
        if cell is None or cell.value is None or "accuracies" not in cell.details:
            axes.plot([], [], " ", label=f"{row.label}, this run: {'not run' if cell is None else 'undefined'}")
            continue
        accuracies, chosen = cell.details["accuracies"], round(cell.value)
        axes.plot(range(1, len(accuracies) + 1), accuracies, "o-", color=BLUE, ms=4, label=f"{row.label}, this run")
        if 1 <= chosen <= len(accuracies):
            axes.plot(chosen, accuracies[chosen - 1], "o", ms=12, mfc="none", mec=INK)
    axes.xaxis.set_major_locator(MaxNLocator(22, integer=True))
    axes.margins(x=0.025, y=0.08)
    axes.set(xlabel="Principal component removed before Hard Debias", ylabel="Clustering accuracy (%)")
    add_legend(figure)
    return figure


def _stability(table: Table) -> Figure:
    key = "Each marker is the mean over k-means seeds, and its bar their range. The dotted line is chance."
    figure = _sheet(table, 0.8 + 0.2 * len(table.columns) * max(len(table.rows), 2), key)
    sizes = sorted({size for _, _, cell in finished(table) for size in cell.details.get("accuracies", {})}, key=int)
    if not sizes:
        say_absent(figure.subplots(), next((cell for _, _, cell in finished(table)), None))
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
                why = "not run" if cell is None else "undefined"
                axes.text(0.5, height, why, transform=axes.get_yaxis_transform(), va="center", size=7, color=GREY)
    for line in range(0, len(table.columns), 2):
        axes.axhspan(line - 0.5, line + 0.5, color="#f0f0f0", lw=0, zorder=0)
    axes.axvline(CHANCE, color=GREY, ls=":", lw=1, zorder=1)
    axes.set(title=f"Top {int(size):,} of each side", xlabel="Clustering accuracy (%)")
    axes.tick_params(axis="y", length=0)


def _tsne(table: Table) -> Figure:
    figure = _sheet(
        table, 2.9 * -(-len(table.rows) // 3), "The axes of a t-SNE map have no meaning and no common scale."
    )
    column = table.columns[0]
    for axes, row in zip(panels(figure, len(table.rows), 3), table.rows, strict=True):
        cell = row.cells.get(column.id)
        label = textwrap.fill(row.label, 34)
        if cell is None or cell.value is None or "a" not in cell.details:
            axes.set_title(f"{label}\n")
            say_absent(axes, cell)
            continue
        for side, marker, colour in SIDES:
            x, y = zip(*cell.details[side], strict=True)
            name = f"Words biased towards {table.concepts[side]}"
            axes.plot(x, y, marker, color=colour, mfc="none", ms=3, mew=0.7, label=name)
        axes.set(xticks=[], yticks=[], xlabel="t-SNE 1", ylabel="t-SNE 2")
        axes.set_title(f"{label}\nk-means on the map: {number(cell.value, column.digits)}%")
    add_legend(figure, markerscale=2)
    return figure
