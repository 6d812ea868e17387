"""The figures. Each is a module with a function `draw`. It is imported on use, since matplotlib is slow to load."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from debiaslab.io.atomic import atomic
from debiaslab.report.results import Results, Table


class Drawer(NamedTuple):
    module: str
    # False: a table names it as its `figure`, and the function takes that table.
    # True: every report has it, and the function takes the results and returns None if its tables are not among them.
    overview: bool = False
    function: str = "draw"


FIGURES = {
    "components": Drawer("components"),
    "gaps": Drawer("gaps"),
    "tsne": Drawer("tsne"),
    "all-methods": Drawer("trade_off", function="draw_costs"),
    "trade-off": Drawer("trade_off", overview=True),
    "trade-off-more": Drawer("trade_off", overview=True, function="draw_more"),
}


@dataclass(frozen=True)
class Picture:
    title: str
    png: bytes
    pdf: bytes

    def write(self, stem: Path) -> None:
        for suffix, content in (("png", self.png), ("pdf", self.pdf)):
            with atomic(f"{stem}.{suffix}") as partial:
                partial.write_bytes(content)


def draw_figure(table: Table) -> Picture:
    picture = _draw(table.figure or "", table)
    assert picture, "a table's figure shows that its cells have not run"
    return picture


def draw_overviews(results: Results) -> dict[str, Picture | None]:
    return {name: _draw(name, results) for name, drawer in FIGURES.items() if drawer.overview}


def _draw(name: str, shown: Table | Results) -> Picture | None:
    canvas, module = (import_module(f"{__name__}.{module}") for module in ("canvas", FIGURES[name].module))
    with canvas.house_style():
        figure = getattr(module, FIGURES[name].function)(shown)
        return figure and Picture(figure.get_label(), *canvas.saved(figure))
