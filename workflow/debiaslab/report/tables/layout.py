"""A table as plain strings, laid out once for Markdown, LaTeX and HTML."""

import itertools
import statistics
import string
from dataclasses import dataclass, field

from debiaslab.cells.model import Cell
from debiaslab.cells.reading import IN_THE_FIT
from debiaslab.report.comparison import Interval, best_rows, families
from debiaslab.report.differences import differences
from debiaslab.report.results import Column, Row, Table
from debiaslab.report.tables.notes import Place, finished, provenance, reasons, reduced, scope, sentence

MARKS = {"better": "†", "worse": "‡"}  # by what the focus is


@dataclass(frozen=True)
class Entry:
    value: str
    published: str = ""
    verdict: str = ""  # `reproduced` or `differs`; the other two have a note
    note: str = ""  # the letter of that note
    mark: str = ""  # if it really differs from the focus
    best: bool = False
    small_print: list[str] = field(default_factory=list)
    anchor: str = ""  # of the cell's record in the report


@dataclass(frozen=True)
class Line:
    label: str
    entries: list[Entry]
    reduced: bool = False


@dataclass(frozen=True)
class Section:
    lines: list[Line]
    scored: list[str]  # by column, where all its lines agree


@dataclass(frozen=True)
class Layout:
    id: str
    title: str
    caption: str
    provenance: list[tuple[str, str]]
    header: list[str]
    sections: list[Section]
    legend: str = ""
    notes: list[tuple[str, str]] = field(default_factory=list)  # letter and text
    plain: bool = False


def number(value: float, digits: int) -> str:
    return f"{value:z.{digits}f}"


def bracketed(interval: Interval, digits: int) -> str:
    return f"[{number(interval[0], digits)}, {number(interval[1], digits)}]"


def seed_spread(cell: Cell) -> float | None:
    return statistics.stdev(cell.by_seed.values()) if len(cell.by_seed) > 1 else None


def anchor(table: Table, row: Row, column: Column) -> str:
    # Positions, because an id may hold any character.
    return f"{table.id}-r{table.rows.index(row) + 1}-c{table.columns.index(column) + 1}"


def marks(table: Table) -> dict[Place, str]:
    return {(x.rival.id, x.column.id): MARKS[x.finding] for x in differences(table) if x.finding}


def mark_legend(table: Table) -> str:
    focus = " or ".join(row.label for row in table.rows if row.is_focus)
    return f"† Worse and ‡ better than {focus}: p ≤ 0.05, paired, with Holm's correction."


def lay_out(table: Table) -> Layout:
    heading = (table.id, table.title, table.caption, provenance(table, {IN_THE_FIT}))
    if table.text:
        header, *rows = table.text
        lines = [Line(label, [Entry(text) for text in texts]) for label, *texts in rows]
        return Layout(*heading, header, [Section(lines, [])])
    letters, notes = _verdict_notes(table)
    best = {column.id: best_rows(table, column) for column in table.columns}
    sections = [_section(table, rows, letters, best) for rows in families(table.rows)]
    header = ["", *(column.label for column in table.columns)]
    return Layout(*heading, header, sections, _legend(table, any(best.values())), notes)


def _section(table: Table, rows: list[Row], letters: dict[Place, str], best: dict[str, set[str]]) -> Section:
    scored = {column.id: _common_count(rows, column) for column in table.columns}
    marked = marks(table)

    def entry(row: Row, column: Column) -> Entry:
        cell = row.cells.get(column.id)
        if cell is None:
            return Entry(row.absence(column.id), _published(row, column))
        return Entry(
            value="undefined" if cell.value is None else number(cell.value, column.digits),
            published=_published(row, column),
            verdict=cell.verdict if cell.verdict in ("reproduced", "differs") else "",
            note=letters.get((row.id, column.id), ""),
            mark=marked.get((row.id, column.id), ""),
            best=row.id in best[column.id],
            small_print=_small_print(cell, column.digits, with_count=not scored[column.id]),
            anchor=anchor(table, row, column),
        )

    lines = [
        Line(row.label, [entry(row, column) for column in table.columns], reduced(row.cells.values())) for row in rows
    ]
    return Section(lines, list(scored.values()) if any(scored.values()) else [])


def _published(row: Row, column: Column) -> str:
    printed = row.published.get(column.id, "")
    if column.id in row.also_published:
        return f"{printed or 'none'} / {row.also_published[column.id]}"
    return printed


def _small_print(cell: Cell, digits: int, with_count: bool) -> list[str]:
    lines = []
    if cell.interval:
        lines.append(bracketed(cell.interval, digits))
    if cell.sampling_interval and cell.value is not None:
        error = max(abs(end - cell.value) for end in cell.sampling_interval)  # one end may be cut at 0 or 100%
        lines.append(f"sampling error {number(error, digits)}")
    if (spread := seed_spread(cell)) is not None:
        lines.append(f"±{number(spread, digits)}, {len(cell.by_seed)} seeds")
    if extremes := cell.details.get("range"):
        lines.append(f"{number(extremes[0], digits)} to {number(extremes[1], digits)}")
    if lost := len(cell.missing_words):
        lines.append(f"{lost:,} word{'s' * (lost > 1)} missing")
    if counts := cell.details.get("words_in_fit"):
        lines.append("fitted on {:,} of {:,}".format(*counts))
    if with_count and _count(cell):
        lines.append(_count(cell))
    return lines


def _count(cell: Cell) -> str:
    scored, total = cell.details.get("scored"), cell.details.get("total")
    if scored is None:
        return ""
    return f"{scored:,}" if total is None else f"{scored:,} of {total:,}"


def _common_count(rows: list[Row], column: Column) -> str:
    cells = [row.cells[column.id] for row in rows if column.id in row.cells]
    counts = {_count(cell) for cell in cells if cell.value is not None}
    return counts.pop() if len(counts) == 1 else ""


def _verdict_notes(table: Table) -> tuple[dict[Place, str], list[tuple[str, str]]]:
    """The letter that leads from each cell to its note, and the notes. One that all cells share needs no letter."""
    alphabet = (letter * times for times in itertools.count(1) for letter in string.ascii_lowercase)
    letters, notes = {}, []
    for places, text in reasons(table):
        letter = next(alphabet) if scope(table, places) else ""
        letters.update(dict.fromkeys(places, letter))
        notes.append((letter, text))
    return letters, notes


def _legend(table: Table, any_best: bool) -> str:
    cells = [cell for _, _, cell in finished(table)]
    second_source = f", then that of {table.also_published_by}" if table.also_published_by else ""
    keys = {
        sentence(f"In parentheses: the published value{second_source}"): any(row.published for row in table.rows),
        "A verdict is by the spread of our seeds: reproduced if one more could well give the published value.": any(
            len(cell.draws) > 1 and cell.verdict in ("reproduced", "differs") for cell in cells
        ),
        "Ours keeps its sign, but the verdict is on magnitudes.": any(
            column.magnitude and (cell.value or 0) < 0 for _, column, cell in finished(table)
        ),
        "In brackets: the 95% interval.": any(cell.interval for cell in cells),
        "It holds the central 95% of the splits.": any("splits" in cell.details for cell in cells),
        "It covers the listed words and the training seeds together.": any(
            cell.replicates and len(cell.by_seed) > 1 for cell in cells
        ),
        "The sampling error is how far, at 95%, the whole probe may be from the sample that was scored.": any(
            cell.sampling_interval for cell in cells
        ),
        "After ±: the standard deviation over training seeds, whose mean is shown.": any(
            len(cell.by_seed) > 1 for cell in cells
        ),
        "Where no spread is shown, the model was trained once, and no interval covers its training.": any(
            len(cell.by_seed) == 1 for cell in cells
        ),
        "Missing words are those of its lists or benchmark that the embedding lacks.": any(
            x.missing_words for x in cells
        ),
        "“Fitted on” counts the test words that the method also learned from or spared. They flatter it.": any(
            IN_THE_FIT in cell.caveats for cell in cells
        ),
        "A range is over k-means seeds, whose mean is shown.": any("range" in cell.details for cell in cells),
        "Bold: better than every other debiased row and any placebo, beyond the noise.": any_best,
        mark_legend(table): bool(marks(table)),
    }
    return " ".join(text for text, applies in keys.items() if applies)
