"""The rows of a table in text."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.text import lines_of

DELIMITERS = "\t;,|"
csv.field_size_limit(2**31 - 1)  # a cell may hold a whole document


class TextRow(NamedTuple):
    """Trimmed fields, less the blank ones at the end, and their place for messages."""

    place: str
    fields: list[str]

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")

    def expected(self, what: str) -> InputError:
        return self.error(f"expected {what}, but found {' | '.join(self.fields)[:80]!r}")

    def exactly(self, count: int, what: str) -> Any:
        """The fields as a tuple, if there are so many and none is blank."""
        if len(self.fields) != count or not all(self.fields):
            raise self.expected(what)
        return tuple(self.fields)

    def at(self, *columns: int) -> list[str]:
        return [self.fields[column] if column < len(self.fields) else "" for column in columns]

    def column(self, names: Iterable[str]) -> int | None:
        """In a header, the place of the first of these names that it has."""
        headings = list(map(heading, self.fields))
        for name in map(heading, names):
            if headings.count(name) > 1:
                raise self.error(f"{headings.count(name)} columns are named {name}; give each its own heading")
            if name in headings:
                return headings.index(name)
        return None


def heading(field: str) -> str:
    """A column's name, whatever its case and spacing.

    >>> heading(" Gold Label")
    'goldlabel'
    """
    return re.sub(r"[\W_]", "", field).lower()


def commonest_delimiter(text: str, choices: str = DELIMITERS) -> str:
    """The one that most lines hold outside quotes."""
    lines = re.sub(r'"[^"\n]*"', "", text).split("\n")
    return max(choices, key=lambda mark: sum(mark in line for line in lines))


def split_rows(name: object, text: str) -> list[TextRow]:
    """A small table, split at the delimiter that most lines hold, or else at spaces."""
    delimiter, spaced = commonest_delimiter(text), rows_split_at(" \t", name, text)
    if 2 * sum(delimiter in line for line in lines_of(text) if line.strip()) <= len(spaced):
        return spaced
    rows = list(delimited_rows(name, text, delimiter))
    for row in rows:
        if "\n" in "".join(row.fields):
            raise row.error("a quoted cell holds a line break")
    return rows


def rows_split_at(marks: str, name: object, text: str) -> list[TextRow]:
    """All but the blank lines. A run of `marks` separates two fields, and nothing is quoted."""
    lines = enumerate(text.split("\n"), 1)
    rows = (TextRow(f"{name}, line {number}", re.findall(f"[^{marks}]+", line)) for number, line in lines)
    return [row for row in rows if "".join(row.fields).strip()]


def delimited_rows(name: object, text: str, delimiter: str, *, documents: bool = False) -> Iterator[TextRow]:
    """All but the blank rows. In a table of `documents`, a quoted cell may hold both tabs and line breaks."""
    quoting: Any = csv.QUOTE_MINIMAL if '"' in text and _is_quoted(name, text, delimiter, documents) else csv.QUOTE_NONE
    reader, line = csv.reader(lines_of(text), delimiter=delimiter, quoting=quoting, skipinitialspace=True), 1
    for cells in reader:
        row = TextRow(f"{name}, line {line}", list(map(str.strip, cells)))
        while row.fields and not row.fields[-1]:
            row.fields.pop()
        if len(row.fields) > limits.COLUMNS:
            raise row.error(f"{len(row.fields):,} columns pass the limit of {limits.COLUMNS:,}")
        if row.fields:
            yield row
        line = reader.line_num + 1


def _is_quoted(name: object, text: str, delimiter: str, documents: bool) -> bool:
    """SNLI quotes nothing, and its sentences hold bare quote marks. One that opens no whole cell shows that."""
    start, end = f"[{delimiter}\n]", rf" *(?![^{delimiter}\n])"
    text = "\n" + text
    # Among sentences, what holds both a tab and a line break runs from one row's bare mark to another's.
    inside = r'(?:[^"\n]|"")*+|(?:[^"\t]|"")*+' if delimiter == "\t" and not documents else '(?:[^"]|"")*+'
    for cell in re.finditer(rf'{start} *"((?:{inside})"{end})?', text):
        if cell[1]:
            continue
        if delimiter != "\t" and re.search(rf'{start}"[^"\n]*[{delimiter}][^"\n]*"{end}', text):
            line = text.count("\n", 0, cell.end())
            raise InputError(f"{name}, line {line}: a quote mark opens a cell, and none closes it")
        return False
    return True
