"""The figure of bias removed against information kept: one point per method."""

import textwrap
from dataclasses import dataclass
from itertools import cycle, pairwise
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from debiaslab.cells.model import Cell
from debiaslab.report.comparison import failed_to_train, families, mostly_fitted
from debiaslab.report.figures.canvas import BLUE, GREY, INK, ORANGE, add_legend, fix_layout, panels, sheet
from debiaslab.report.figures.labels import Point, label_points
from debiaslab.report.results import Row, Table
from debiaslab.report.tables.notes import reduced

# The tables of bias and of information, the column of bias, and the columns of information.
Pairing = tuple[str, str, str, tuple[str, ...]]
PAIRINGS: list[Pairing] = [
    ("oscar-1", "oscar-3", "weat1", ("weat-star2", "weat-star3")),
    ("nli-gap", "nli-gap", "skew", ("net-entail", "net-contradict")),
    ("oscar-2", "oscar-4", "net-neutral", ("net-entail", "net-contradict")),
    ("seat", "seat", "seat6", ("weat-star2", "wordsim")),
]
AXIS_LABELS = {
    "weat1": "WEAT (1) effect size; 0 is unbiased",
    "ect": "ECT; 1 is unbiased",
    "recoverable": "Bias that an SVM recovers (%); 50 is chance",
    "analogies": "Google analogies (%)",
    "weat-star2": "WEAT* (2), definitional words",
    "weat-star3": "WEAT* (3), names",
    "skew": "Skew, in points; 0 is unbiased",
    "net-neutral": "Net neutral (%); higher is less biased",
    "seat6": "SEAT 6 effect size; 0 is unbiased",
    "wordsim": "WordSim-353",
    "net-entail": "Net entail (%)",
    "net-contradict": "Net contradict (%)",
}
MARKERS = {
    "baseline": ("o", INK, INK),
    "lp": ("v", BLUE, "white"),
    "hd": ("s", BLUE, "white"),
    "hd-with-lengths": ("s", BLUE, BLUE),
    "random-direction": ("o", GREY, "white"),
    "inlp": ("^", BLUE, "white"),
    "oscar": ("D", ORANGE, "white"),
    "oscar-released": ("P", ORANGE, ORANGE),
}
SWEEP_COLOURS = ("#009E73", "#CC79A7", "#E69F00", "#56B4E9")
SHORT_LABELS = {
    "baseline": "Baseline", "lp": "LP", "hd": "HD", "inlp": "INLP", "oscar": "OSCaR",
    "oscar-released": "OSCaR as released", "hd-with-lengths": "HD with lengths", "random-direction": "Placebo",
    "double-hard": "Double-Hard",
}  # fmt: skip
NLI_TITLES = {
    "static": "In NLI, on static vectors",
    "roberta": "In NLI, on RoBERTa",
    "trained": "In trained NLI models",
}
KEY = (
    "Higher keeps more valid information, and nearer a dotted line, or else further right, is less biased. "
    "Bars are 95% intervals over the listed words, and over training seeds where a title counts several."
)
UNBIASED = {"weat1": 0, "skew": 0, "seat6": 0, "recoverable": 50}  # the baseline lies above these


class Dot(NamedTuple):
    row: Row
    bias: Cell
    kept: Cell
    point: Point
    failed: bool  # to train

    @property
    def is_circular(self) -> bool:
        return mostly_fitted(self.bias) or mostly_fitted(self.kept)

    @property
    def name(self) -> str:
        return (self.row.step or _short_label(self.row)) + "*" * self.is_circular + " (failed)" * self.failed


@dataclass(frozen=True)
class Panel:
    title: str
    bias: str
    kept: str
    dots: list[Dot]
    absent: list[str]


def draw(
    tables: dict[str, Table], pairings: list[Pairing] = PAIRINGS, title: str = "Bias removed against information kept"
) -> Figure | None:
    shown = _panels(tables, pairings)
    if not shown:
        return None
    absent = dict.fromkeys(label for panel in shown for label in panel.absent)
    key = KEY + (f" Without a current value in a panel: {', '.join(absent)}." if absent else "")
    if any(dot.is_circular for panel in shown for dot in panel.dots):
        key += " * The method was fitted on most of the words of one of the two tests."
    cells = [cell for panel in shown for dot in panel.dots for cell in (dot.bias, dot.kept)]
    table = tables[cells[0].table]
    narrow = table.plain and len(shown) <= 2
    per_line = 1 if narrow else 2
    height = (2.4 if table.plain else 2.9) * -(-len(shown) // per_line)
    figure = sheet(title, height, key, table, cells, narrow=narrow)
    grid = panels(figure, len(shown), per_line)
    bars = [_plot(axes, panel) for axes, panel in zip(grid, shown, strict=True)]
    sweeps = {_short_label(dot.row) for panel in shown for dot in panel.dots if dot.row.step}
    is_crowded = narrow or any(len(panel.dots) > 8 for panel in shown)
    add_legend(figure, only=sweeps if is_crowded else None)  # the other points are named anyway
    fix_layout(figure)
    for axes, panel, lines in zip(grid, shown, bars, strict=True):
        names = [(dot.name, dot.point) for dot in panel.dots]
        label_points(axes, names, [dot.point for dot in panel.dots], lines)
    return figure


def _panels(tables: dict[str, Table], pairings: list[Pairing]) -> list[Panel]:
    shown: list[Panel] = []
    for bias_table, kept_table, bias, kept_columns in pairings:
        if bias_table not in tables or kept_table not in tables:
            continue
        if bias == "net-neutral" and any(panel.bias == "skew" for panel in shown):
            continue  # skew says better what it would say
        kept_cells = {row.id: row.cells for row in tables[kept_table].rows}
        for family in families(tables[bias_table].rows):
            for kept in kept_columns:
                dots, absent = [], []
                for row in family:
                    x, y = row.cells.get(bias), kept_cells.get(row.id, {}).get(kept)
                    if x and y and x.value is not None and y.value is not None:
                        dots.append(Dot(row, x, y, (x.value, y.value), bool(failed_to_train(tables[bias_table], row))))
                    else:
                        absent.append(row.label)
                if dots:
                    shown.append(Panel(_title(bias_table, dots), bias, kept, dots, absent))
    return shown


def _title(bias_table: str, dots: list[Dot]) -> str:
    family = dots[0].row.family
    if bias_table in ("nli-gap", "oscar-2"):
        title = NLI_TITLES[family]
    else:
        title = "In the static vectors" if family == "static" else f"In the encoder {family}"
    seeds = min(len(dot.bias.by_seed) for dot in dots)
    notes = ["reduced"] * reduced(dot.bias for dot in dots) + [f"{seeds} seed{'s' * (seeds > 1)}"] * bool(seeds)
    return f"{title} ({', '.join(notes)})" if notes else title


def _short_label(row: Row) -> str:
    """The method's name without the embedding's, which the panel's title gives."""
    return textwrap.fill(
        row.method_label or (SHORT_LABELS.get(row.method, row.method) if row.method else row.label), 24
    )


def _curves(panel: Panel) -> dict[str, list[Dot]]:
    """The points of each sweep, in its order."""
    curves: dict[str, list[Dot]] = {}
    for dot in panel.dots:
        if dot.row.step:
            curves.setdefault(dot.row.method_label, []).append(dot)
    return curves


def _plot(axes: Axes, panel: Panel) -> list[tuple[Point, Point]]:
    """Draw the points, and return the lines that labels should avoid."""
    bars: list[tuple[Point, Point]] = []
    curves = _curves(panel)
    colours = dict(zip(curves, cycle(SWEEP_COLOURS)))
    for label, dots in curves.items():
        points = [dot.point for dot in dots]
        axes.plot(*zip(*points, strict=True), color=colours[label], lw=1.6, zorder=3)
        bars += pairwise(points)
    for row, bias, kept, (x, y), _ in panel.dots:
        colour = colours[row.method_label] if row.step else GREY
        marker, edge, fill = MARKERS.get(row.method or "", ("X", colour, colour))
        own = [((across[0], y), (across[1], y))] if (across := bias.interval) else []
        own += [((x, up[0]), (x, up[1]))] if (up := kept.interval) else []
        for bar in own:
            axes.plot(*zip(*bar, strict=True), color=edge, lw=0.9, alpha=0.55)
        name = _short_label(row) if row.method in MARKERS or row.step else "Other"
        axes.plot(x, y, marker, color=edge, mfc=fill, ms=6, zorder=4, label=name)
        bars += own
    if (unbiased := UNBIASED.get(panel.bias)) is not None:
        axes.axvline(unbiased, color=GREY, ls=":", lw=1)
        axes.invert_xaxis()
    axes.margins(0.14)
    axes.set(title=panel.title, xlabel=AXIS_LABELS[panel.bias], ylabel=AXIS_LABELS[panel.kept])
    if unbiased is not None:
        bars.append(((unbiased, axes.get_ylim()[0]), (unbiased, axes.get_ylim()[1])))
    return bars
