"""The figure of the premise words that drive the neutrality score."""

import textwrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from debiaslab.report.comparison import families
from debiaslab.report.figures.canvas import BLUE, GREY, ORANGE, add_legend, say_absent, sheet
from debiaslab.report.results import Row, Table
from debiaslab.report.tables.notes import reduced

Scores = dict[str, tuple[float, float]]  # net neutral by premise word, with hypotheses of side a and of side b

COLUMN = "net-neutral"
PER_GROUP = 5
PER_LINE = 6


def draw(tables: dict[str, Table]) -> Figure | None:
    table = tables.get("oscar-2")
    if table is None:
        return None
    lines = [
        (family[start : start + PER_LINE], _drivers(next(filter(None, map(_scores, family)))))
        for family in families(table.rows)
        if any(map(_scores, family))
        for start in range(0, len(family), PER_LINE)
    ]
    if not lines:
        return None
    a, b = table.concepts["a"], table.concepts["b"]
    key = (
        f"100 is unbiased. Each model's first panel chooses the words: at the top those with the largest difference "
        f"{a} − {b}, shaded those with the smallest, and at the bottom the least neutral of the rest."
    )
    cells = [row.cells[COLUMN] for rows, _ in lines for row in rows if COLUMN in row.cells]
    figure = sheet("The premise words that drive the neutrality score", 3.5 * len(lines), key, table, cells)
    grid = figure.subplots(len(lines), max(len(rows) for rows, _ in lines), squeeze=False)
    for line, (rows, groups) in zip(grid, lines, strict=True):
        words = [word for group in groups for word in group]
        leftmost = next((row for row in rows if _scores(row)), None)
        for axes, row in zip(line, rows, strict=False):
            title = textwrap.fill(row.label, 15) + ("\n(reduced)" if reduced(row.cells.values()) else "")
            axes.set_title(title, fontsize=8.5)
            if not _scores(row):
                say_absent(axes, row, COLUMN, width=14)
                continue
            _plot(axes, _scores(row), groups, table.concepts)
            axes.set_yticks(range(len(words)), words if row is leftmost else [""] * len(words), fontsize=8)
        for spare in line[len(rows) :]:
            spare.set_axis_off()
    add_legend(figure)
    return figure


def _scores(row: Row) -> Scores:
    return row.cells[COLUMN].details.get("by_premise", {}) if COLUMN in row.cells else {}


def _drivers(scores: Scores) -> list[list[str]]:
    rest = list(scores)
    groups = []
    for weight_a, weight_b in ((-1, 1), (1, -1), (1, 1)):
        rest.sort(key=lambda word: weight_a * scores[word][0] + weight_b * scores[word][1])
        groups.append(rest[:PER_GROUP])
        rest = rest[PER_GROUP:]
    return [group for group in groups if group]


def _plot(axes: Axes, scores: Scores, groups: list[list[str]], concepts: dict[str, str]) -> None:
    words = [word for group in groups for word in group]
    heights = [height for height, word in enumerate(words) if word in scores]
    a, b = ([scores[words[height]][side] for height in heights] for side in (0, 1))
    axes.hlines(heights, a, b, color=GREY, lw=1)
    axes.plot(b, heights, "s", color=ORANGE, mfc="white", ms=5, label=f"With {concepts['b']} hypotheses")
    axes.plot(a, heights, "^", color=BLUE, ms=4, label=f"With {concepts['a']} hypotheses")
    if len(groups) > 1:
        axes.axhspan(len(groups[0]) - 0.5, len(groups[0]) + len(groups[1]) - 0.5, color="#f0f0f0", lw=0, zorder=0)
    axes.set(xlim=(-8, 108), xticks=[0, 50, 100], ylim=(len(words) - 0.5, -0.5))
    axes.set_xlabel("Net neutral (%)", fontsize=8)
    axes.tick_params(labelsize=8)
    axes.tick_params(axis="y", length=0)
