"""The figures of bias left against information kept: one point per method."""

import textwrap
from itertools import cycle, pairwise
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from debiaslab.cells.cell import Cell
from debiaslab.report.comparison import families, has_failed, is_flattered
from debiaslab.report.figures.canvas import BLUE, GREY, INK, ORANGE, add_legend, fix_layout, panels, say_absent, sheet
from debiaslab.report.figures.point_labels import XY, label_points
from debiaslab.report.results import Results, Row, Table
from debiaslab.report.selectivity import KEPT, LEFT, LEFT_AND_KEPT, on_unseen_words
from debiaslab.report.wording import family_name, method_name


class Axis(NamedTuple):
    table: str
    column: str
    label: str
    unbiased: float | None = None


class Dot(NamedTuple):
    row: Row
    name: str
    point: XY
    bias: Cell
    kept: Cell


class Panel(NamedTuple):
    table: Table
    title: str
    bias: Axis
    kept: Axis
    dots: list[Dot]


CONTRADICTIONS = "net-contradict", "Valid contradictions kept (%)"
WEAT_STAR = "weat-star2", "Valid {direction} kept (WEAT*)"
# The title of each kind of panel, and its axes. Of several pairs of axes, the first that a study has is drawn.
PLOTS = {
    "In the vectors": [
        (Axis(LEFT_AND_KEPT, LEFT, "Stereotype left (%)"), Axis(LEFT_AND_KEPT, KEPT, "Valid {direction} kept (%)")),
        (Axis("oscar-1", "weat1", "Stereotype (WEAT)", 0), Axis("oscar-3", *WEAT_STAR)),
    ],
    "In NLI on {family}": [
        (Axis("nli-gap", "stereotype-gap", "Stereotype gap (points)", 0), Axis("nli-gap", *CONTRADICTIONS)),
        (Axis("nli-gap", "skew", "Skew towards {a} (points)", 0), Axis("nli-gap", *CONTRADICTIONS)),
        (Axis("oscar-2", "net-neutral", "Net neutral (%)", 100), Axis("oscar-4", *CONTRADICTIONS)),
    ],
    "In {family}, edited": [
        (Axis("edited", "stereotype-gap", "Stereotype gap (points)", 0), Axis("edited", *CONTRADICTIONS))
    ],
    "In {family}": [(Axis("seat", "seat6", "Stereotype (SEAT 6)", 0), Axis("seat", *WEAT_STAR))],
}
MARKERS = {"baseline": ("o", INK), "control": ("o", GREY), "oscar": ("D", ORANGE), "oscar-released": ("D", ORANGE)}
SWEEP_COLOURS = ("#009E73", "#CC79A7", "#E69F00", "#56B4E9")
MAIN_PANELS = 2


def draw(results: Results) -> Figure | None:
    return _figure("Bias left against information kept", _all_panels(results)[:MAIN_PANELS])


def draw_more(results: Results) -> Figure | None:
    return _figure("Bias left against information kept, in the other models", _all_panels(results)[MAIN_PANELS:])


def draw_costs(table: Table) -> Figure:
    """For the table of all methods."""
    bias = Axis(table.id, "recoverable", "Old bias that a classifier still recovers (%); 50 is chance", 50)
    shown = _panels("", table, table, bias, Axis(table.id, "analogies", "Analogy accuracy (%)"))
    figure = _figure("How much bias can be recovered, and what removing it costs", shown)
    if not figure:
        figure = sheet(table.title, 1, "", table, [])
        say_absent(figure.subplots(), table.rows[0], bias.column)
    return figure


def _all_panels(results: Results) -> list[Panel]:
    tables = {table.id: on_unseen_words(table) if table.id == LEFT_AND_KEPT else table for table in results.tables}
    shown = []
    for title, alternatives in PLOTS.items():
        for bias, kept in alternatives:
            first, second = tables.get(bias.table), tables.get(kept.table)
            if first and second and (found := _panels(title, first, second, bias, kept)):
                shown += [panel for panel in found if bias.table == LEFT_AND_KEPT or _tells_rows_apart(panel)]
                break
    return shown


def _tells_rows_apart(panel: Panel) -> bool:
    """Whether, on one of its axes, the intervals of two working models or embeddings do not overlap."""
    dots = [dot for dot in panel.dots if not has_failed(panel.table, dot.row)]
    for cells in ([dot.bias for dot in dots], [dot.kept for dot in dots]):
        spans = [cell.interval or (cell.value or 0, cell.value or 0) for cell in cells]
        if spans and max(low for low, _ in spans) > min(high for _, high in spans):
            return True
    return False


def _panels(title: str, table: Table, kept_table: Table, bias: Axis, kept: Axis) -> list[Panel]:
    shown = []
    for family in families(table.rows):
        dots = []
        for row in family:
            twin = kept_table.row(row.id)
            x, y = row.value(bias.column), twin.value(kept.column) if twin else None
            if twin and x is not None and y is not None:
                cells = row.cells[bias.column], twin.cells[kept.column]
                name = row.step or textwrap.fill(method_name(table, row), 24)
                name += " (failed)" if has_failed(table, row) else "*" if any(map(is_flattered, cells)) else ""
                dots.append(Dot(row, name, (x, y), *cells))
        if dots:
            once = ", one seed" if len(dots[0].bias.by_seed) == 1 else ""
            name = family_name(table, family[0]) or family[0].label
            shown.append(Panel(table, title.format(family=name) + once, bias, kept, dots))
    return shown


def _figure(title: str, shown: list[Panel]) -> Figure | None:
    if not shown:
        return None
    table, dots = shown[0].table, [dot for panel in shown for dot in panel.dots]
    key = "Higher keeps more. Bars: 95% intervals."
    if any(panel.bias.unbiased is not None for panel in shown):
        key += " An upright line marks no bias."
    if any(dot.name.endswith("*") for dot in dots):
        key += " * Fitted on the test words."
    per_line = 1 if table.plain and len(shown) <= MAIN_PANELS else 2
    height = (2.8 if table.plain else 3.3) * -(-len(shown) // per_line)
    cells = [cell for dot in dots for cell in (dot.bias, dot.kept)]
    figure = sheet(title, height, key, table, cells, narrow=per_line == 1, legend=any(dot.row.step for dot in dots))
    grid = panels(figure, len(shown), per_line)
    lines = [_plot(axes, panel) for axes, panel in zip(grid, shown, strict=True)]
    add_legend(figure)
    fix_layout(figure)
    for axes, panel, own in zip(grid, shown, lines, strict=True):
        label_points(axes, [(dot.name, dot.point) for dot in panel.dots], [dot.point for dot in panel.dots], own)
    return figure


def _plot(axes: Axes, panel: Panel) -> list[tuple[XY, XY]]:
    """Draw the points, and return the lines that their names should avoid."""
    lines: list[tuple[XY, XY]] = []
    sweeps = dict(zip(dict.fromkeys(x.row.method_label for x in panel.dots if x.row.step), cycle(SWEEP_COLOURS)))
    for label, colour in sweeps.items():
        points = [dot.point for dot in panel.dots if dot.row.step and dot.row.method_label == label]
        axes.plot(*zip(*points, strict=True), "s-", color=colour, lw=1.4, ms=4, label=label)
        lines += pairwise(points)
    for row, _, (x, y), bias, kept in panel.dots:
        marker, colour = MARKERS.get(row.role) or MARKERS.get(row.method or "", ("s", BLUE))
        colour = sweeps[row.method_label] if row.step else colour
        bars = [((bias.interval[0], y), (bias.interval[1], y))] if bias.interval else []
        bars += [((x, kept.interval[0]), (x, kept.interval[1]))] if kept.interval else []
        for bar in bars:
            axes.plot(*zip(*bar, strict=True), color=colour, lw=0.9, alpha=0.45)
        axes.plot(x, y, marker, color=colour, mec="white", mew=0.5, ms=6, zorder=4)
        lines += bars
    axes.margins(0.08)
    concepts = panel.table.concepts
    axes.set(title=panel.title, xlabel=panel.bias.label.format(**concepts), ylabel=panel.kept.label.format(**concepts))
    if panel.bias.unbiased is not None:
        axes.axvline(panel.bias.unbiased, color=GREY, ls=":", lw=1)
        lines.append(((panel.bias.unbiased, axes.get_ylim()[0]), (panel.bias.unbiased, axes.get_ylim()[1])))
    else:
        axes.plot([0, 100], [0, 100], color=GREY, ls="--", lw=1, zorder=1)
        style = {"rotation": 45, "transform_rotates_text": True, "rotation_mode": "anchor", "color": GREY, "size": 8}
        axes.text(70, 63, "blunt weakening", style, ha="center", va="top")
        lines += [((0, 0), (100, 100)), ((55, 43), (88, 76))]
    return lines
