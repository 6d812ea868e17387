"""Tables for one's own paper: no published values or verdicts. And the table of the focus's differences."""

import itertools
import string

from debiaslab.cells.model import BY_SPREAD, Cell
from debiaslab.cells.reading import IN_THE_FIT
from debiaslab.report.comparison import best_rows, families
from debiaslab.report.differences import Difference, differences
from debiaslab.report.results import Column, Row, Table
from debiaslab.report.tables.layout import Entry, Layout, Line, Section, anchor, bracketed, mark_legend, marks, number
from debiaslab.report.tables.notes import finished, provenance, reduced, sentence

KEPT_HEADINGS = ("Data", "Budget", "Caveats", "Failed to train, and so no rival")


def lay_out_plainly(table: Table) -> Layout:
    texts = dict.fromkeys(filter(None, (_note(cell) for _, _, cell in finished(table))))
    alphabet = (letter * times for times in itertools.count(1) for letter in string.ascii_lowercase)
    letters, marked = dict(zip(texts, alphabet, strict=False)), marks(table)
    has_focus = any(row.is_focus for row in table.rows)  # its marks are corrected, and bold type is not
    best = {column.id: set() if has_focus else best_rows(table, column) for column in table.columns}

    def entry(row: Row, column: Column) -> Entry:
        if (cell := row.cells.get(column.id)) is None:
            return Entry(row.absence(column.id))
        reach = cell.interval and cell.value is not None and max(abs(end - cell.value) for end in cell.interval)
        return Entry(
            value="–" if cell.value is None else number(cell.value, column.digits),
            note=letters.get(_note(cell), ""),
            mark=marked.get((row.id, column.id), ""),
            best=row.id in best[column.id],
            small_print=[f"±{number(reach, column.digits)}"] if reach else [],
            anchor=anchor(table, row, column),
        )

    keys = {
        "The 95% interval lies within ±.": any(cell.interval for _, _, cell in finished(table)),
        "Bold: better than every other debiased row, beyond the noise.": any(best.values()),
        mark_legend(table): bool(marked),
    }
    sections = [
        Section([Line(x.label, [entry(x, y) for y in table.columns], reduced(x.cells.values())) for x in rows], [])
        for rows in families(table.rows)
    ]
    header, legend = ["", *(x.label for x in table.columns)], " ".join(text for text, used in keys.items() if used)
    notes = [(letter, text) for text, letter in letters.items()]
    return Layout(table.id, table.title, table.caption, _provenance(table), header, sections, legend, notes, plain=True)


def lay_out_differences(table: Table) -> Layout:
    found = {(x.rival.id, x.column.id): x for x in differences(table)}
    columns = [column for column in table.columns if column.better]
    sections = [
        Section([Line(row.label, [_entry(found.get((row.id, x.id))) for x in columns]) for row in rivals], [])
        for rows in families(table.rows)
        if any(row.is_focus for row in rows) and (rivals := [row for row in rows if not row.is_focus])
    ]
    focus = " and ".join(row.label for row in table.rows if row.is_focus)
    tested = sum(x.p_value is not None for x in found.values())
    caption = (
        f"By how much {focus} is better than each row, with the 95% interval of that paired difference. Each p is "
        f"two-sided, with Holm's correction for the {tested} tests of this table. Bold: p is at most 0.05."
    )
    untested = "Untested: a training ran once or failed, or the noise of the words is not measured."
    return Layout(
        f"{table.id}-differences", f"{table.title}: differences", caption, _provenance(table),
        ["", *(column.label for column in columns)], sections, untested * (tested < len(found)), plain=table.plain,
    )  # fmt: skip


def _entry(difference: Difference | None) -> Entry:
    if difference is None:
        return Entry("–")
    digits, p = difference.column.digits, difference.p_value
    small_print = ["untested"]
    if difference.interval and p is not None:
        small_print = [bracketed(difference.interval, digits), "p < 0.001" if p < 0.001 else f"p = {p:.3f}"]
    return Entry(number(difference.lead, digits), best=bool(difference.finding), small_print=small_print)


def _note(cell: Cell) -> str:
    if cell.value is None:
        return sentence(f"Undefined: {cell.reason}")
    lost = len(cell.missing_words)
    missing = [f"{lost:,} word{'s' * (lost > 1)} missing."] * bool(lost)
    return " ".join(missing + [f"Some {IN_THE_FIT}."] * (IN_THE_FIT in cell.caveats))


def _provenance(table: Table) -> list[tuple[str, str]]:
    return [(heading, text) for heading, text in provenance(table, {BY_SPREAD, IN_THE_FIT}) if heading in KEPT_HEADINGS]
