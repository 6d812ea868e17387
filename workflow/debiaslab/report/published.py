"""Account for each published value once, in one of four states."""

from collections import Counter
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from debiaslab.cells.cell import Cell
from debiaslab.report.results import Column, Results, Row, Table
from debiaslab.study.files import built_in
from debiaslab.study.tables import load_table

# A value that stands in two rows takes the first of these that one of them has.
State = Literal["reproduced", "explained", "differs", "not comparable"]
Place = tuple[str, str, str]


class Value(NamedTuple):
    """A published value, with the place of the cell that tests it."""

    state: State
    table: Table
    row: Row
    column: Column
    variant: Table | None  # the table in which another computation gives it


def published_values(results: Results) -> dict[Place, Value]:
    """The values of the rows that the study has, by their places in the paper."""
    variants = {
        (column.id, row.published[column.id]): table
        for table in results.tables
        for row, column, cell in table.finished()
        if table.explains and cell.verdict == "reproduced"
    }
    found: dict[Place, list[Value]] = {}
    for table in results.tables:
        for row in [] if table.explains else table.rows:
            for column in (x for x in table.columns if x.id in row.published):
                variant = variants.get((column.id, row.published[column.id]))
                value = Value(_state(row.cells.get(column.id), variant), table, row, column, variant)
                found.setdefault(_place(table.id, row.id, column.id), []).append(value)
    # Of OSCaR's two rows the released one is the later, and it stands for both where they share a state.
    return {place: min(both[::-1], key=lambda x: get_args(State).index(x.state)) for place, both in found.items()}


def count_states(results: Results) -> Counter[State]:
    """The values in each state. Those of rows and tables that the study leaves out are not comparable."""
    values = published_values(results)
    counts = Counter(value.state for value in values.values())
    for name, path in built_in("tables").items():
        if values and (results.table(name) or name in results.left_out):
            counts["not comparable"] += len(_declared_places(name, path) - values.keys())
    return counts


def _state(cell: Cell | None, variant: Table | None) -> State:
    if not (cell and cell.is_comparable):
        return "not comparable"
    if cell.verdict == "reproduced":
        return "reproduced"
    return "explained" if variant else "differs"


def _place(table: str, row: str, column: str) -> Place:
    """The paper has one row for OSCaR, which we set beside both of its forms."""
    return table, row.removesuffix("-released"), column


def _declared_places(name: str, path: Path) -> set[Place]:
    table = load_table(path)
    rows = {} if table.explains else table.published
    return {_place(name, row, column) for row in rows for column in table.printed(rows, row)}
