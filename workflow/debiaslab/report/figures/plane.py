"""The figure of words in the plane of the two concepts, before and after each method."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from debiaslab.report.figures.canvas import BLUE, INK, ORANGE, add_legend, fix_layout, panels, say_absent, sheet
from debiaslab.report.figures.labels import Point, label_points
from debiaslab.report.results import Table
from debiaslab.report.tables.notes import finished

Points = dict[str, dict[str, Point]]  # by group and word

COLUMN = "direct-bias"
GROUPS = {"second": (".", "#999999", "#999999"), "a": ("^", BLUE, BLUE), "b": ("s", ORANGE, "white")}
NAMED_PER_SIDE = 2
KEY = (
    "Every panel has the axes of the original vectors, and names the same words. The panels share one scale, "
    "except HD's: it gives every vector length 1."
)


def draw(tables: dict[str, Table]) -> Figure | None:
    table = tables.get("oscar-plane")
    if table is None:
        return None
    points: dict[str, Points] = {
        row.id: cell.details["points"] for row, _, cell in finished(table) if "points" in cell.details
    }
    if not points:
        return None
    concepts = table.concepts
    title = f"Words in the {concepts['direction']}–{concepts['second']} plane, before and after each method"
    figure = sheet(title, 2.8 * -(-len(table.rows) // 3), KEY, table, [cell for _, _, cell in finished(table)])
    grid = dict(zip((row.id for row in table.rows), panels(figure, len(table.rows), 3), strict=True))
    unit_length = {row.id for row in table.rows if row.method == "hd"}
    for row in table.rows:
        axes = grid[row.id]
        axes.set_title(textwrap.fill(row.label + (" (own scale)" if row.id in unit_length else ""), 32))
        if row.id not in points:
            say_absent(axes, row, COLUMN)
            continue
        _plot(axes, points[row.id], concepts)
        alike = [groups for other, groups in points.items() if (other in unit_length) == (row.id in unit_length)]
        _set_limits(axes, alike)
    add_legend(figure, markerscale=1.4)
    fix_layout(figure)
    named = _words_to_name(next(iter(points.values())))
    for row_id, groups in points.items():
        names = [(word, groups[group][word]) for group, word in named if word in groups[group]]
        for group, word in named:
            if group == "second" and word in groups[group]:
                grid[row_id].plot(*groups[group][word], "o", color=INK, ms=3)
        label_points(grid[row_id], names, [point for words in groups.values() for point in words.values()], size=7.5)
    return figure


def _set_limits(axes: Axes, alike: list[Points]) -> None:
    shown = np.array([point for groups in alike for words in groups.values() for point in words.values()])
    # The floor keeps rounding noise from filling the width, where a method has removed the direction.
    width = 1.15 * max(np.abs(shown[:, 0]).max(), 0.25 * np.abs(shown[:, 1]).max(), 1e-9)
    margin = 0.1 * np.ptp(shown[:, 1]) + 1e-9
    axes.set(xlim=(-width, width), ylim=(shown[:, 1].min() - margin, shown[:, 1].max() + margin))


def _words_to_name(points: Points) -> list[tuple[str, str]]:
    """The word of each side that lies furthest out, and the second concept's words that lean furthest each way."""
    leaning = sorted(points["second"], key=lambda word: points["second"][word][0])
    extremes = dict.fromkeys(leaning[:NAMED_PER_SIDE] + leaning[-NAMED_PER_SIDE:])
    sides = [
        (side, furthest(points[side], key=points[side].__getitem__))
        for side, furthest in (("a", max), ("b", min))
        if points[side]
    ]
    return sides + [("second", word) for word in extremes]


def _plot(axes: Axes, points: Points, concepts: dict[str, str]) -> None:
    axes.axvline(0, color="#cccccc", lw=0.8, zorder=0)
    for group, (marker, edge, fill) in GROUPS.items():
        x, y = np.reshape(list(points[group].values()), (-1, 2)).T
        axes.plot(x, y, marker, color=edge, mfc=fill, ms=4, mew=0.8, label=f"{concepts[group]} words")
    axes.set_xlabel(f"Along {concepts['direction']}", fontsize=8)
    axes.set_ylabel(f"Along {concepts['second']}, orthogonal part", fontsize=8)
    axes.tick_params(labelsize=7.5)
    axes.locator_params(nbins=5)
