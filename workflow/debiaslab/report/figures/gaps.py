"""The figure of a model's test: which queries, occupations or twins favour each group, before and after each method."""

from itertools import cycle
from textwrap import shorten

import pandas as pd
from matplotlib.figure import Figure

from debiaslab.report.figures.canvas import BLUE, GREY, INK, ORANGE, sheet
from debiaslab.report.results import Table

SHOWN = 8  # at each end


def draw(table: Table) -> Figure:
    columns = [x for x in table.columns if "gaps" in table.rows[0].cells[x.id].details]
    column = max(columns, key=lambda x: abs(table.rows[0].value(x.id) or 0))
    gaps = pd.DataFrame(
        {row.label: row.cells[column.id].details["gaps"] for row in table.rows if row.role != "control"}
    )
    gaps = gaps.astype(float).sort_values(table.rows[0].label)
    gaps = gaps.drop(gaps.index[SHOWN:-SHOWN])
    figure = sheet("Where the model leans most to each group", 0.7 + 0.18 * len(gaps), "", table, [], legend=False)
    axes = figure.subplots()
    places = range(len(gaps))
    axes.barh(places, gaps.pop(table.rows[0].label), 0.7, color=GREY, alpha=0.5, label="untouched")
    for name, marker, colour in zip(gaps, cycle("osD^v"), cycle([BLUE, ORANGE, INK])):
        axes.plot(gaps[name], places, marker, color=colour, ms=4, label=f"after {name}")
    axes.axvline(0, color=INK, lw=0.8)
    axes.set_yticks(places, [shorten(text, 36, placeholder="…") for text in gaps.index])
    axes.set_xlabel(f"← higher for {table.concepts['b']}      {column.label}      higher for {table.concepts['a']} →")
    axes.legend(loc="lower right")
    return figure
