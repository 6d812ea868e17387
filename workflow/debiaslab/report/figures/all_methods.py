"""The trade-offs of the table of all methods."""

from matplotlib.figure import Figure

from debiaslab.report.figures import trade_off
from debiaslab.report.figures.canvas import panels, table_sheet
from debiaslab.report.results import Table

KEPT_BY_BIAS = {"ect": ("weat-star3", "wordsim"), "recoverable": ("weat-star3", "analogies")}


def draw(table: Table) -> Figure:
    pairings: list[trade_off.Pairing] = [(table.id, table.id, bias, kept) for bias, kept in KEPT_BY_BIAS.items()]
    if figure := trade_off.draw({table.id: table}, pairings, "All methods: bias removed against information kept"):
        return figure
    figure = table_sheet(table, 1, "")
    (axes,) = panels(figure, 1, 1)
    axes.text(0.5, 0.5, "No row has a current value for both bias and information.", ha="center")
    axes.set_axis_off()
    return figure
