"""The figures. Each is a module with a function `draw`. It is imported on use, since matplotlib is slow to load."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from debiaslab.report.results import Table

if TYPE_CHECKING:
    from debiaslab.report.figures.canvas import Picture


class Listed(NamedTuple):
    module: str
    # False: a table names it as its `figure`, and `draw` takes that table.
    # True: every report has it, and `draw` takes all tables by id and returns None if its own are not among them.
    overview: bool = False


FIGURES = {
    "components": Listed("components"),
    "stability": Listed("stability"),
    "tsne": Listed("tsne"),
    "all-methods": Listed("all_methods"),
    "trade-off": Listed("trade_off", overview=True),
    "plane": Listed("plane", overview=True),
    "occupations": Listed("occupations", overview=True),
}


def draw_figure(table: Table) -> "Picture":
    picture = _draw(table.figure or "", table)
    assert picture, "a table's figure shows that its cells have not run"
    return picture


def draw_overviews(tables: list[Table]) -> "dict[str, Picture | None]":
    by_id = {table.id: table for table in tables}
    return {name: _draw(name, by_id) for name, listed in FIGURES.items() if listed.overview}


def _draw(name: str, shown: Table | dict[str, Table]) -> "Picture | None":
    from debiaslab.report.figures.canvas import finish, house_style

    with house_style():
        figure = import_module(f"{__name__}.{FIGURES[name].module}").draw(shown)
        return figure and finish(figure)
