"""Lines and fields of text files, as editors and spreadsheets save them."""

import codecs
import csv
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.streams import Stream, open_stream

DELIMITERS = "\t;,|"
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", re.ASCII)


class Row(NamedTuple):
    """The fields of one line, and its place for messages."""

    place: str
    fields: list[str]

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")

    def expected(self, what: str) -> InputError:
        return self.error(f"expected {what}, but found {' | '.join(self.fields)[:80]!r}")


def wide_encoding(head: bytes) -> str | None:
    """The codec of UTF-16 or UTF-32 text, from its byte-order mark or from the zero bytes in its ASCII."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if re.match(rb"([^\0]\0){3}", head):
        return "utf-16-le"
    return "utf-16-be" if re.match(rb"(\0[^\0]){3}", head) else None


def decoded_lines(stream: Stream) -> Iterator[tuple[int, str]]:
    """Numbered lines of UTF-8, UTF-16 or Windows-1252 text, without their endings."""
    if encoding := wide_encoding(stream.peek()):
        stream.recode(encoding)
    seen: set[str] = set()
    if stream.peek().startswith(codecs.BOM_UTF8):
        stream.read(len(codecs.BOM_UTF8))
        seen.add("utf-8")
    only_returns = b"\n" not in stream.peek().rstrip(b"\n")  # as Excel for Mac writes
    for first, lines in stream.line_blocks():
        if only_returns:
            lines = [part for line in lines for part in line.rstrip(b"\r\n").split(b"\r")]
        for number, line in enumerate(lines, first):
            text = _decode(line, seen)
            if text is None or len(seen) > 1:
                raise stream.error("the bytes are not text in one encoding; save the file as UTF-8", number)
            yield number, text.rstrip("\r\n")


def read_text(path: str | Path, most: int = limits.LIST_BYTES) -> str:
    with open_stream(path, most=most) as stream:
        return "\n".join(line for _, line in decoded_lines(stream))


def read_rows(path: str | Path) -> list[Row]:
    return split_rows(str(path), read_text(path))


def split_rows(name: str, text: str) -> list[Row]:
    """Split a table at the delimiter that most lines hold, or else at spaces. Blank rows are left out."""
    lines = content_lines(text)
    delimiter = max(DELIMITERS, key=lambda mark: sum(mark in line for _, line in lines))
    if 2 * sum(delimiter in line for _, line in lines) <= len(lines):
        rows = [Row(f"{name}, line {number}", re.findall(r"[^ \t]+", line)) for number, line in lines]
    else:
        rows = [Row(f"{name}, line {number}", split_fields(line, delimiter)) for number, line in lines]
    for row, following in itertools.pairwise(rows):
        if any(re.fullmatch('"[^"]+', field) for field in row.fields[-1:]) and '"' in "".join(following.fields[:1]):
            raise row.error("a quoted cell holds a line break")
    return [row for row in rows if any(row.fields)]


def content_lines(text: str) -> list[tuple[int, str]]:
    """Numbered lines, less blank ones, comments and Excel's `sep=` line. A `#` alone or on a word is a word."""
    lines = enumerate(text.split("\n"), 1)
    return [(number, line) for number, line in lines if line.strip() and not re.match(r"#+ +\S|sep=.$", line)]


def split_fields(line: str, delimiter: str) -> list[str]:
    """Trimmed fields, less the blank ones at the end. A quote mark that does not close on its line is text."""
    fields = [field.strip() for field in quoted_fields(line.strip(" "), delimiter) or line.split(delimiter)]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def quoted_fields(line: str, delimiter: str) -> list[str] | None:
    """The fields by the rules of CSV, or None where the line breaks them."""
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return None


def number(field: str) -> float | None:
    """The finite number that a field spells, with a decimal point or a decimal comma; otherwise None."""
    field = field.replace(",", ".").replace("−", "-")
    return float(field) if _NUMBER.fullmatch(field) and abs(float(field)) != float("inf") else None


def heading(field: str) -> str:
    """A column's name, whatever its case and spacing.

    >>> heading(" Gold Label")
    'goldlabel'
    """
    return re.sub(r"[\W_]", "", field).lower()


def _decode(line: bytes, seen: set[str]) -> str | None:
    if b"\0" in line:
        return None
    if line.isascii():
        return line.decode()
    for encoding in ("utf-8", "cp1252"):
        try:
            text = line.decode(encoding)
        except UnicodeDecodeError:
            if _CONTROL.search(line):
                return None
        else:
            seen.add(encoding)
            return text
    return None
