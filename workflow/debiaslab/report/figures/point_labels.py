"""Name the points of a scatter plot without covering points, bars or other names."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from debiaslab.report.figures.canvas import GREY

XY = tuple[float, float]

DISTANCES = (5, 13, 20, 30, 42, 56, 72)  # in typographic points
ANGLES = [math.radians(degrees) for degrees in range(0, 360, 15)]
# What it costs to cover a name, a marker or a stretch of a line, and to lead across a marker. A point of distance is 1.
NAME_COST, MARKER_COST, LINE_COST, CROSSING_COST = 10_000, 300, 12, 100


def label_points(
    axes: Axes,
    names: Iterable[tuple[str, XY]],
    markers: Sequence[XY],
    lines: Iterable[tuple[XY, XY]] = (),
    size: float = 8,
) -> None:
    """Give each name the cheapest free spot near its point. The layout and the axis limits must be final."""
    pixels = axes.figure.dpi / 72
    to_pixels = axes.transData.transform
    dots = to_pixels(np.reshape(markers, (-1, 2)))
    strokes = np.vstack([np.empty((0, 2)), *(_along(to_pixels(start), to_pixels(end), pixels) for start, end in lines)])
    frame = axes.get_window_extent().get_points()
    rays = np.array([(math.cos(angle), math.sin(angle)) for angle in ANGLES] * len(DISTANCES))
    distances = np.repeat(DISTANCES, len(ANGLES))
    taken: list[tuple[NDArray, NDArray]] = []
    for name, point in names:
        text = axes.text(*point, name, fontsize=size, ha="center", va="center", zorder=5)
        half = np.array(text.get_window_extent().size) / 2 + pixels
        origin = to_pixels(point)
        ends = origin + rays * distances[:, None] * pixels
        centres = ends + rays / np.abs(rays).max(axis=1, keepdims=True) * half
        outside = ((centres - half < frame[0]) | (centres + half > frame[1])).any(axis=1)
        costs = distances + NAME_COST * outside
        costs += MARKER_COST * _covered(centres, half + 3 * pixels, dots) + LINE_COST * _covered(centres, half, strokes)
        leaders = np.linspace(origin[None], ends, 12)
        # A leader line that runs under another marker seems to end there.
        others = dots[np.linalg.norm(dots - origin, axis=1) > pixels]
        crossed = (np.linalg.norm(leaders[2:, :, None] - others, axis=3) < 3 * pixels).any(axis=(0, 2))
        costs += CROSSING_COST * crossed
        for other_centre, other_half in taken:
            costs += NAME_COST * _covered(centres, half + other_half, other_centre[None])
            costs += MARKER_COST * (np.abs(leaders - other_centre) < other_half).all(axis=2).any(axis=0)
        # Without a leader line, a name beside two markers could belong to either.
        costs += MARKER_COST * ((distances == DISTANCES[0]) & (_covered(centres, half + 11 * pixels, dots) > 1))
        choice = int(costs.argmin())
        to_data = axes.transData.inverted().transform
        text.set_position(tuple(to_data(centres[choice])))
        taken.append((centres[choice], half))
        if distances[choice] > DISTANCES[0]:
            x, y = to_data([origin, ends[choice]]).T
            axes.plot(x, y, color=GREY, lw=0.5, zorder=1, scalex=False, scaley=False)
            strokes = np.vstack([strokes, _along(origin, ends[choice], pixels)])


def _along(start: NDArray, end: NDArray, step: float) -> NDArray:
    return np.linspace(start, end, 2 + int(np.linalg.norm(end - start) / step))


def _covered(centres: NDArray, half: NDArray, points: NDArray) -> NDArray:
    """How many of the points each box holds."""
    return (np.abs(centres[:, None] - points) < half).all(axis=2).sum(axis=1)
