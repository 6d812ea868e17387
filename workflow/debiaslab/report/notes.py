"""The sentences around a table: what made its cells, and why some have no verdict."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from debiaslab.report.results import Cell, Column, Row, Table

Place = tuple[str, str]  # a cell's row and column
Key = TypeVar("Key", bound=Hashable)


def finished(table: Table) -> Iterator[tuple[Row, Column, Cell]]:
    for row in table.rows:
        for column in table.columns:
            if column.id in row.cells:
                yield row, column, row.cells[column.id]


def places_by(table: Table, keys_of: Callable[[Cell], Iterable[Key]]) -> dict[Key, set[Place]]:
    places: dict[Key, set[Place]] = {}
    for row, column, cell in finished(table):
        for key in keys_of(cell):
            places.setdefault(key, set()).add((row.id, column.id))
    return places


def scope(table: Table, places: set[Place]) -> str:
    """Name these cells briefly, by whole rows or columns where possible. Empty if they are all that have run."""
    run = {(row.id, column.id) for row, column, _ in finished(table)}
    if places == run:
        return ""
    columns = {column for _, column in places}
    if places == {place for place in run if place[1] in columns}:
        return ", ".join(column.label for column in table.columns if column.id in columns)
    rows_by_columns: dict[str, list[str]] = {}
    for row in table.rows:
        labels = [column.label for column in table.columns if (row.id, column.id) in places]
        if labels:
            whole_row = len(labels) == len(row.cells)
            rows_by_columns.setdefault("" if whole_row else " in " + ", ".join(labels), []).append(row.label)
    return "; ".join(", ".join(rows) + columns for columns, rows in rows_by_columns.items())


def reduced(cells: Iterable[Cell]) -> bool:
    return any(phrase.startswith("reduced") for cell in cells for phrase in cell.budget)


def sentence(text: str) -> str:
    text = text.strip()
    return text if not text or text.endswith((".", "!", "?")) else text + "."


def provenance(table: Table) -> list[tuple[str, str]]:
    """The part of the caption that depends on the run, as headings and their sentences."""
    by_reason: dict[str, list[str]] = {}
    for row, reason in table.left_out.items():
        by_reason.setdefault(reason.rstrip("."), []).append(row)
    parts = [
        (f"Study {table.study}", table.study_description),
        ("Data", _scoped_phrases(table, lambda cell: cell.data)),
        ("Budget", _scoped_phrases(table, lambda cell: cell.budget)),
        ("Caveats", _scoped_phrases(table, lambda cell: cell.caveats)),
        ("Left out", "; ".join(f"{', '.join(rows)} ({reason})" for reason, rows in by_reason.items())),
    ]
    return [(heading, sentence(text)) for heading, text in parts if text or heading.startswith("Study")]


def _scoped_phrases(table: Table, phrases_of: Callable[[Cell], list[str]]) -> str:
    by_scope: dict[str, list[str]] = {}
    for phrase, places in places_by(table, phrases_of).items():
        by_scope.setdefault(scope(table, places), []).append(phrase.rstrip("."))
    everywhere = ["; ".join(by_scope.pop(""))] if "" in by_scope else []
    return ". ".join(everywhere + [f"For {where}: {'; '.join(phrases)}" for where, phrases in by_scope.items()])
