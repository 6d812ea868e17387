"""A table as plain strings, laid out once for Markdown, LaTeX and HTML."""

import math
import statistics
from dataclasses import dataclass, field

from debiaslab.cells.cell import Cell
from debiaslab.report.comparison import best_rows, families
from debiaslab.report.differences import Difference, differences
from debiaslab.report.results import Column, Row, Table
from debiaslab.report.tables.caveats import COMMON, absences, marked_caveats, origin
from debiaslab.report.wording import bracketed, listed, number, sentence

BY_FINDING = {"better": "†", "worse": "‡"}  # by what the focus is
BOLD = "Bold keeps more than every other debiased row, beyond the noise."
PLUS_MINUS = "The 95% interval lies within ±."
VERDICTS = "A published value is reproduced (✓), differs (✗) or, if unmarked, cannot be compared."


@dataclass(frozen=True)
class Entry:
    text: str
    mark: str = ""
    bold: bool = False
    published: bool = False
    cell: Cell | None = None  # whose evidence it opens


@dataclass(frozen=True)
class Layout:
    id: str
    title: Entry
    caption: str
    header: list[Entry]
    sections: list[list[list[Entry]]]  # each line begins with its label
    source: str  # the study and its data, for a table that stands alone
    notes: list[Entry] = field(default_factory=list)
    key: list[Entry] = field(default_factory=list)  # notes that a report gives once for all its tables
    plain: bool = False
    cannot_tell: str = ""  # why no score of its bias says anything, so that a report gives it one line


def lay_out(table: Table) -> Layout:
    if table.text:
        header, *lines = ([Entry(text) for text in line] for line in table.text)
        return Layout(table.id, Entry(table.title), table.caption, header, [lines], _source(table))
    marks, caveats = marked_caveats(table)
    findings = {(x.rival.id, x.column.id): BY_FINDING[x.finding] for x in differences(table) if x.finding}
    has_focus = any(row.is_focus for row in table.rows)  # its marks are corrected for their number, and bold is not
    best = {(row, x.id) for x in table.columns if not has_focus for row in best_rows(table, x)}
    digits = {column.id: _digits(table, column) for column in table.columns}
    compared = table.columns if any(cell.is_comparable for *_, cell in table.finished()) else []
    printed = [column for column in compared if any(column.id in row.published for row in table.rows)]
    also_printed = [column for column in compared if any(column.id in row.also_published for row in table.rows)]

    def marked(text: str, row: str = "", column: str = "") -> Entry:
        return Entry(text, ",".join(marks.get((row, column), [])))

    def ours(row: Row, column: Column) -> Entry:
        cell = row.cells.get(column.id)
        if cell is None:
            return Entry(row.absence(column.id))
        place = (row.id, column.id)
        mark = ",".join(marks.get(place, [])) + findings.get(place, "")
        return Entry(_shown(cell, digits[column.id], table.plain), mark, place in best, cell=cell)

    def line(row: Row) -> list[Entry]:
        verdicts = {id: "✓" if x.verdict == "reproduced" else "✗" for id, x in row.cells.items() if x.is_comparable}
        return [
            marked(row.label, row=row.id),
            *(ours(row, column) for column in table.columns),
            *(Entry(row.published.get(x.id, ""), verdicts.get(x.id, ""), published=True) for x in printed),
            *(Entry(row.also_published.get(x.id, ""), published=True) for x in also_printed),
        ]

    header = [Entry(""), *(marked(column.label, column=column.id) for column in table.columns)]
    for source, columns in (("Paper", printed), (table.also_published_by, also_printed)):
        header += [Entry(f"{source}: {x.label}" if x is columns[0] else x.label, published=True) for x in columns]
    key = {
        VERDICTS: bool(printed),
        PLUS_MINUS: table.plain and any(cell.interval for *_, cell in table.finished()),
        BOLD: bool(best),
        f"† Worse and ‡ better than {_focus(table)} (paired test, Holm's correction, p ≤ 0.05).": bool(findings),
    }
    said = [Entry(text, mark) for mark, text in caveats.items()]
    return Layout(
        id=table.id,
        title=marked(table.title),
        caption=table.caption,
        header=header,
        sections=[[line(row) for row in rows] for rows in families(table.rows)],
        source=_source(table),
        notes=[note for note in said if note.text not in COMMON] + [Entry(text) for text in absences(table)],
        key=[Entry(text) for text, is_used in key.items() if is_used] + [x for x in said if x.text in COMMON],
        plain=table.plain,
        cannot_tell=min((x.cannot_tell for _, column, x in table.finished() if column.better), default=""),
    )


def lay_out_differences(table: Table) -> Layout:
    found = {(x.rival.id, x.column.id): x for x in differences(table)}
    columns = [column for column in table.columns if column.better]
    sections = [
        [[Entry(row.label), *(_lead(found.get((row.id, x.id))) for x in columns)] for row in rows if not row.is_focus]
        for rows in families(table.rows)
        if any(row.is_focus for row in rows)
    ]
    caption = (
        f"By how much {_focus(table)} is better than each row, with the paired 95% interval. Bold: p ≤ 0.05 after "
        f"Holm's correction for {sum(x.p_value is not None for x in found.values())} tests."
    )
    doubts = [x.lead.doubt for x in found.values() if x.lead.doubt]
    return Layout(
        id=f"{table.id}-differences",
        title=Entry(f"{table.title}: differences"),
        caption=caption,
        header=[Entry(""), *(Entry(column.label) for column in columns)],
        sections=sections,
        source=_source(table),
        notes=[Entry(f"A lead without an interval is untested: {listed(doubts)}.")] if doubts else [],
        plain=table.plain,
    )


def _focus(table: Table) -> str:
    return " or ".join(row.label for row in table.rows if row.is_focus)


def _source(table: Table) -> str:
    study = "" if table.plain else sentence(f"Study {table.study}: {table.study_description}".rstrip(": "))
    return f"{study} {origin(cell for *_, cell in table.finished())}".strip()


def _reach(cell: Cell) -> float:
    """The distance to the farther end of its interval."""
    return max(abs(end - cell.value) for end in cell.interval) if cell.interval and cell.value is not None else 0


def _digits(table: Table, column: Column) -> int:
    """In a plain table, no more than give its typical interval two figures, or three if it begins with a 1."""
    reaches = [_reach(cell) for _, own, cell in table.finished() if own is column and _reach(cell)]
    if not (table.plain and reaches):
        return column.digits
    return min(column.digits, max(0, 1 - math.floor(math.log10(statistics.median(reaches) / 2))))


def _shown(cell: Cell, digits: int, with_interval: bool) -> str:
    if cell.value is None:
        return "–"
    reach = round(_reach(cell), digits)
    return number(cell.value, digits) + (f" ± {number(reach, digits)}" if with_interval and reach else "")


def _lead(difference: Difference | None) -> Entry:
    if difference is None:
        return Entry("–")
    digits, interval = difference.column.digits, difference.lead.interval
    text = number(difference.lead.value, digits) + (f" {bracketed(interval, digits)}" if interval else "")
    return Entry(text, bold=bool(difference.finding))
