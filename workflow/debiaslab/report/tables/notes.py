"""The sentences around a table: what made its cells, and why some have no verdict."""

import re
from collections.abc import Callable, Container, Iterable, Iterator

from debiaslab.cells.model import Cell
from debiaslab.report.comparison import failed_to_train, families
from debiaslab.report.results import Column, Row, Table

Place = tuple[str, str]  # a cell's row and column


def finished(table: Table) -> Iterator[tuple[Row, Column, Cell]]:
    for row in table.rows:
        for column in table.columns:
            if column.id in row.cells:
                yield row, column, row.cells[column.id]


def _places_by(table: Table, phrases_of: Callable[[Cell], Iterable[str]]) -> dict[str, set[Place]]:
    places: dict[str, set[Place]] = {}
    for row, column, cell in finished(table):
        for phrase in phrases_of(cell):
            places.setdefault(phrase, set()).add((row.id, column.id))
    return places


def scope(table: Table, places: set[Place]) -> str:
    """Name these cells briefly, by whole rows or columns where possible. Empty if they are all that have run."""
    run = {(row.id, column.id) for row, column, _ in finished(table)}
    if places == run:
        return ""
    if len(run - places) == 1 < len(places):
        return f"every cell but {scope(table, run - places)}"
    columns = {column for _, column in places}
    if places == {place for place in run if place[1] in columns}:
        return ", ".join(column.label for column in table.columns if column.id in columns)
    rows_by_columns: dict[str, list[Row]] = {}
    for row in table.rows:
        labels = [column.label for column in table.columns if (row.id, column.id) in places]
        if labels:
            whole_row = len(labels) == len(row.cells)
            rows_by_columns.setdefault("" if whole_row else " in " + ", ".join(labels), []).append(row)
    return "; ".join(_named(table, rows) + columns for columns, rows in rows_by_columns.items())


def reduced(cells: Iterable[Cell]) -> bool:
    return any(phrase.startswith("reduced") for cell in cells for phrase in cell.budget)


def budget_phrases(cell: Cell) -> list[str]:
    """With the mark of a reduced budget at the end, where it does not read as a second heading."""
    return [re.sub(r"^reduced: (.*)", r"\1 (reduced)", phrase) for phrase in cell.budget]


def sentence(text: str) -> str:
    text = text.strip()
    return text if not text or text.endswith((".", "!", "?")) else text + "."


def provenance(table: Table, unsaid: Container[str] = ()) -> list[tuple[str, str]]:
    """The part of the caption that depends on the run, as headings and their sentences."""
    by_reason: dict[str, list[str]] = {}
    for row, reason in table.left_out.items():
        by_reason.setdefault(reason.rstrip("."), []).append(row)
    waiting = [f"{row.label} ({', '.join(row.waits_for)})" for row in table.rows if row.waits_for]
    failed = [f"{row.label} ({why})" for row in table.rows if (why := failed_to_train(table, row))]
    parts = [
        (f"Study {table.study}", table.study_description),
        ("Data", _scoped(table, _places_by(table, lambda cell: cell.data), "; ")),
        ("Budget", _scoped(table, _places_by(table, budget_phrases), "; ")),
        ("Caveats", _scoped(table, _places_by(table, lambda cell: (x for x in cell.caveats if x not in unsaid)), "; ")),
        ("Failed to train, and so no rival", "; ".join(failed)),
        ("Left out", "; ".join(f"{', '.join(rows)} ({reason})" for reason, rows in by_reason.items())),
        ("Waiting for files that could not be downloaded", "; ".join(waiting)),
    ]
    return [(heading, sentence(text)) for heading, text in parts if text or heading.startswith("Study")]


def reasons(table: Table) -> list[tuple[set[Place], str]]:
    """Each reason for a cell that is not comparable or undefined, said once, with the cells that it explains.

    Reasons of the form "opening: item, item" are merged by their opening. Otherwise a table whose rows and columns
    each differ from the paper in their own way would need a note for every cell.
    """
    places: dict[tuple[str, str], set[Place]] = {}
    items: dict[tuple[str, str], dict[str, set[Place]]] = {}
    for row, column, cell in finished(table):
        if cell.verdict in ("not comparable", "undefined"):
            opening, _, listing = (cell.reason or "no reason given").partition(": ")
            key, place = (cell.verdict, opening), (row.id, column.id)
            places.setdefault(key, set()).add(place)
            for item in filter(None, listing.split(", ")):
                items.setdefault(key, {}).setdefault(item, set()).add(place)
    notes = []
    for (verdict, opening), explained in places.items():
        text = f"{verdict.capitalize()}, for {scope(table, explained) or 'every cell'}: {opening}"
        if listing := _scoped(table, items.get((verdict, opening), {}), ", ", everywhere=explained):
            text += f": {listing}"
        notes.append((explained, sentence(text)))
    return notes


def _scoped(table: Table, phrases: dict[str, set[Place]], comma: str, everywhere: set[Place] | None = None) -> str:
    """First the phrases that hold everywhere, then the others with the cells that they apply to."""
    by_scope: dict[str, list[str]] = {}
    for phrase, places in phrases.items():
        by_scope.setdefault("" if places == everywhere else scope(table, places), []).append(phrase.rstrip("."))
    common = [comma.join(by_scope.pop(""))] if "" in by_scope else []
    also = " also" if common else ""
    return ". ".join(common + [f"For {where}{also}: {comma.join(said)}" for where, said in by_scope.items()])


def _named(table: Table, rows: list[Row]) -> str:
    if len(rows) > 2 and len(families(table.rows)) > 1 and rows in families(row for row in table.rows if row.cells):
        return f"the {'RoBERTa' if rows[0].family == 'roberta' else rows[0].family} rows"
    return ", ".join(row.label for row in rows)
