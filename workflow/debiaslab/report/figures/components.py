"""The figure of Double-Hard's search for a component."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from debiaslab.report.figures.canvas import BLUE, GREY, INK, add_legend, table_sheet
from debiaslab.report.results import Table


def draw(table: Table) -> Figure:
    figure = table_sheet(
        table, 3.4, "Lower is less biased, and 50 is chance. The ring marks the component that was chosen."
    )
    axes = figure.subplots()
    if curve := table.published_curve:
        label = "Published, on the Wikipedia GloVe"
        axes.plot(range(1, len(curve) + 1), curve, "s--", color=GREY, mfc="white", ms=4, lw=1, label=label)
    for row in table.rows:
        cell = row.cells.get("component")
        if cell is None or cell.value is None or "accuracies" not in cell.details:
            axes.plot(
                [], [], " ", label=f"{row.label}, this run: {row.absence('component') if cell is None else 'undefined'}"
            )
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
