"""The rows of a table in text."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from debiaslab.errors import InputError
from debiaslab.io.text import read_text, uncommented

DELIMITERS = "\t;,|"


class TextRow(NamedTuple):
    """Trimmed fields, less the blank ones at the end, and their place for messages."""

    place: str
    fields: list[str]

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")

    def expected(self, what: str) -> InputError:
        return self.error(f"expected {what}, but found {' | '.join(self.fields)[:80]!r}")

    def at(self, *columns: int) -> list[str]:
        return [self.fields[column] if column < len(self.fields) else "" for column in columns]

    def column(self, names: Sequence[str]) -> int | None:
        """In a header, the place of the first of these names that it has."""
        headings = [heading(field) for field in self.fields]
        return next((headings.index(name) for name in map(heading, names) if name in headings), None)


def heading(field: str) -> str:
    """A column's name, whatever its case and spacing.

    >>> heading(" Gold Label")
    'goldlabel'
    """
    return re.sub(r"[\W_]", "", field).lower()


def read_rows(path: str | Path) -> list[TextRow]:
    return split_rows(str(path), uncommented(read_text(path)))


def commonest_delimiter(lines: Collection[str], choices: str = DELIMITERS) -> str:
    """The one that most lines hold outside quotes."""
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    return max(choices, key=lambda mark: sum(mark in line for line in unquoted))


def split_rows(name: str, text: str) -> list[TextRow]:
    """A small table, split at the delimiter that most lines hold, or else at spaces."""
    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    delimiter = commonest_delimiter(lines.values())
    if 2 * sum(delimiter in line for line in lines.values()) <= len(lines):
        return [TextRow(f"{name}, line {number}", re.findall(r"[^ \t]+", line)) for number, line in lines.items()]
    rows = list(delimited_rows(name, text, delimiter))
    for row in rows:
        if any("\n" in field for field in row.fields):
            raise row.error("a quoted cell holds a line break")
    return rows


def delimited_rows(name: str, text: str, delimiter: str) -> Iterator[TextRow]:
    """All but the blank rows."""
    import pandas as pd

    # SNLI's files quote nothing, and their sentences hold bare quote marks. One that opens no whole cell shows that.
    start, end, inside = (
        rf"(?<![^{delimiter}\n])",
        rf" *(?![^{delimiter}\n])",
        r'[^"\n]' if delimiter == "\t" else '[^"]',
    )
    cells = re.finditer(rf'{start} *"(?P<closed>(?:{inside}|"")*+"{end})?', text) if '"' in text else ()
    unclosed = next((cell for cell in cells if not cell["closed"]), None)
    quoting = csv.QUOTE_NONE if unclosed else csv.QUOTE_MINIMAL
    if unclosed and delimiter != "\t" and re.search(rf'{start}"[^"\n]*[{delimiter}][^"\n]*"{end}', text):
        line = 1 + text.count("\n", 0, unclosed.start())
        raise InputError(f"{name}, line {line}: a quote mark opens a cell, and none closes it")
    width = 1 + max(line.count(delimiter) for line in text.split("\n"))
    number = 1
    try:
        for chunk in pd.read_csv(
            io.BytesIO(text.encode()), sep=delimiter, names=range(2 * width), quoting=quoting, dtype=object,
            keep_default_na=False, skip_blank_lines=False, skipinitialspace=True, chunksize=1 + 2**20 // width,
        ):  # fmt: skip
            for values in chunk.to_numpy().tolist():
                if fields := "\0".join(map(str.strip, values)).rstrip("\0"):
                    yield TextRow(f"{name}, line {number}", fields.split("\0"))
                number += 1 + "".join(values).count("\n")
    except pd.errors.ParserError as error:
        raise InputError(f"{name} cannot be read as a table: {str(error).strip()}") from None
