"""What all figures share: a style, a heading, a footer that names the data, and reproducible files."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from debiaslab.cells.cell import Cell
from debiaslab.report.results import Row, Table
from debiaslab.report.tables.caveats import is_reduced

# Okabe and Ito's colours. Shape, fill or a label always says the same, for greyscale.
BLUE = "#0072B2"
ORANGE = "#D55E00"
INK = "#1a1a1a"
GREY = "#737373"
WIDTH = 8.0  # inches, in a report
TEXT_WIDTH = 6.3  # in a two-column paper
COLUMN_WIDTH = 3.05
LETTERS_AN_INCH = 16.9
DPI = 130

STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
    "legend.loc": "upper left",
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.3,
    "text.parse_math": False,  # a label may hold `$`
    "pdf.fonttype": 42,
}


@contextmanager
def house_style() -> Iterator[None]:
    """Ignore the user's matplotlibrc, so that the same cells give the same bytes."""
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def sheet(
    title: str,
    height: float,
    key: str,
    table: Table,
    cells: Sequence[Cell],
    *,
    narrow: bool = False,
    legend: bool = True,
) -> Figure:
    """An empty figure, with `height` inches between its heading and a footer that says what made `cells`.

    A plain one has a paper's width, or if `narrow` one column's, and leaves its heading and key to the paper's caption.
    """
    width = (COLUMN_WIDTH if narrow else TEXT_WIDTH) if table.plain else WIDTH
    data = "; ".join(dict.fromkeys(phrase for cell in cells for phrase in cell.data))
    source = (f"Data: {data}." if data else "") + (" The budget is reduced." if any(map(is_reduced, cells)) else "")
    paragraphs = [source] if table.plain else [key, f"Study {table.study}. {source}"]
    lines = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, int(LETTERS_AN_INCH * width))]
    footer = 0.15 + 0.135 * len(lines)
    heading = (0 if table.plain else 0.32) + (0.3 if legend else 0)
    total = footer + height + heading
    figure = Figure(figsize=(width, total), dpi=DPI)
    FigureCanvasAgg(figure)
    figure.set_layout_engine("constrained", h_pad=0.07, rect=(0.005, footer / total, 0.985, height / total))
    figure.set_label(title)
    if not table.plain:
        figure.text(0.012, 1 - 0.1 / total, title, va="top", fontsize=11, fontweight="bold")
    figure.text(0.012, 0.07 / total, "\n".join(lines), va="bottom", fontsize=7.5, color="#444444", linespacing=1.3)
    return figure


def table_sheet(table: Table, height: float, key: str) -> Figure:
    return sheet(table.title, height, key, table, [cell for _, _, cell in table.finished()])


def panels(figure: Figure, count: int, per_line: int, **sharing: Any) -> list[Axes]:
    per_line = max(1, min(per_line, count))
    grid = list(figure.subplots(max(1, -(-count // per_line)), per_line, squeeze=False, **sharing).flat)
    for spare in grid[count:]:
        spare.set_axis_off()
    return grid[:count]


def add_legend(figure: Figure, markerscale: float = 1) -> None:
    """One line under the heading, for the labelled marks of all panels."""
    handles: dict[str, Artist] = {}
    for axes in figure.axes:
        found, labels = axes.get_legend_handles_labels()
        handles.update(zip(labels, found, strict=True))
    if handles:
        under_heading = 0.3 if figure.get_figwidth() == WIDTH else 0
        corner = (0, 1 - under_heading / figure.get_figheight())
        figure.legend(handles.values(), handles, ncols=len(handles), bbox_to_anchor=corner, markerscale=markerscale)


def say_absent(axes: Axes, row: Row, column: str, width: int = 32) -> None:
    """Fill a panel that has nothing to show with the reason."""
    cell = row.cells.get(column)
    why = row.absence(column) if cell is None else f"undefined: {cell.reason}" if cell.reason else "undefined"
    text = textwrap.fill(why, width, max_lines=6)
    axes.text(0.5, 0.5, text, transform=axes.transAxes, ha="center", va="center", color=GREY)
    axes.set_axis_off()


def fix_layout(figure: Figure) -> None:
    """Lay the panels out once. Labels can then be placed in pixels, and saving is twice as quick."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)


def saved(figure: Figure) -> tuple[bytes, bytes]:
    """As PNG and as PDF."""
    fix_layout(figure)
    png = io.BytesIO()
    pdf = io.BytesIO()
    figure.savefig(png, format="png", metadata={"Software": None})
    figure.savefig(pdf, format="pdf", metadata={"CreationDate": None, "Creator": None, "Producer": None})
    return png.getvalue(), pdf.getvalue()
