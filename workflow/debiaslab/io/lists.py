"""Word lists, word pairs and small matrices, from text, CSV, JSON or YAML."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.embedding import Array
from debiaslab.errors import InputError, abridged, unknown
from debiaslab.io.delimited import DELIMITERS, TextRow, commonest_delimiter, delimited_rows, heading, split_rows
from debiaslab.io.text import number, read_text, uncommented
from debiaslab.io.yaml_files import parse_yaml

# A bracket or a dash starts JSON or YAML, unless it belongs to a token such as [CLS].
_STRUCTURED = re.compile(r"\s*(\[(?!\w+\]\s+\S)|\{\s*\S.*:|(\w+:\s+)?- |---\s)", re.DOTALL)
_WORD_AND_FIGURES = re.compile(r"[^\s,;|]+( +[-+]?\.?\d[\d.eE+-]*)+")
EVERY_CELL = "*"


def read_words(path: str | Path, column: str | int | None = None) -> list[str]:
    """A list of words, in order and with any repeats. Lines, commas, semicolons and tabs all separate them.

    Of a table, `column` is the heading of the column to read, or its number from 1 if there is no header, or `*` for
    every cell. Of JSON or YAML, it is the name of the list.
    """
    text = uncommented(read_text(path))
    if not _is_structured(path, text):
        words = _words_of_text(path, text, column)
    elif column in (None, EVERY_CELL):
        words = _words(str(path), _only_list(path, text))
    elif str(column) in (lists := read_named_lists(path)):
        words = lists[str(column)]
    else:
        raise InputError(f"{path}: {unknown('list', column, lists)}")
    if not words:
        raise InputError(f"{path} holds no words")
    return words


def read_pairs(path: str | Path) -> list[tuple[str, str]]:
    """Pairs of words: a JSON or YAML list of pairs, or two columns."""
    text = uncommented(read_text(path))
    if _is_structured(path, text):
        places = ((f"{path}, item {count}", item) for count, item in enumerate(_only_list(path, text), 1))
        rows = [TextRow(place, _words(place, item if isinstance(item, list) else [item])) for place, item in places]
    else:
        rows = split_rows(str(path), text)
        # Only this header is dropped: `male, female` is as likely to be a pair.
        rows = [row for row in rows if [heading(field) for field in row.fields] != ["word1", "word2"]]
    if not rows:
        raise InputError(f"{path} holds no pairs")
    for row in rows:
        if len(row.fields) != 2 or not all(row.fields):
            raise row.expected("two words")
    return [(row.fields[0], row.fields[1]) for row in rows]


def read_named_lists(path: str | Path) -> dict[str, list[str]]:
    """A JSON or YAML mapping from names to word lists."""
    content = _parse(path, read_text(path))
    if not isinstance(content, dict) or not content:
        raise InputError(f"{path}: expected a mapping from names to lists of words")
    lists = {name: x.get("examples") if isinstance(x, dict) else x for name, x in content.items()}  # as SEAT nests them
    return {name: _words(f"{path}, list {name!r}", words) for name, words in lists.items()}


def read_matrix(path: str | Path) -> Array:
    """Rows of numbers, such as directions. A single column is read as one row."""
    text = uncommented(read_text(path))
    # Spaces between bare numbers outrank commas, which are then decimal commas.
    rows = split_rows(str(path), re.sub(r"(?<=\d) +(?=[-+.\d])", "\t", text))
    if not rows:
        raise InputError(f"{path} holds no numbers")
    if re.fullmatch(r"(\s*-?\d+,\d+([eE][-+]?\d+)? *(\n|\Z))+\s*", text):
        raise rows[0].error("the comma may be a decimal comma or a separator; write the numbers with a decimal point")
    matrix = np.array([_numbers(row, len(rows[0].fields)) for row in rows], dtype=np.float64)
    return matrix.T if matrix.shape[1] == 1 else matrix


def _numbers(row: TextRow, width: int) -> list[float | None]:
    values = [number(field) for field in row.fields]
    if None in values:
        raise row.error(f"{row.fields[values.index(None)][:40]!r} is not a finite number")
    if len(values) != width:
        raise row.error(f"expected {width} numbers, as in the first row, but found {len(values)}")
    return values


def _words_of_text(path: str | Path, text: str, column: str | int | None) -> list[str]:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if column != EVERY_CELL and len(lines) > 1 and all(_WORD_AND_FIGURES.fullmatch(line) for line in lines[1:]):
        text = re.sub(" +", "\t", "\n".join(lines))
    # A bar may be a word, so it separates only if every line has one.
    delimiter = commonest_delimiter(text, DELIMITERS if all("|" in x for x in lines) else "\t;,")
    if '"' in text or column not in (None, EVERY_CELL) or delimiter == "|":
        rows = [row.fields for row in delimited_rows(str(path), text, delimiter)]
    else:  # most lists, which need not wait for pandas
        rows = [[word.strip() for word in re.split(r"[,;\t]", line)] for line in text.split("\n") if line.strip()]
    if column not in (None, EVERY_CELL):
        return _column(path, rows, column)
    filled = [row for row in rows if any(row)]
    widths = {len(row) for row in filled if sum(map(bool, row)) > 1}
    # A list that is merely wrapped has lines of different lengths, and comes from no spreadsheet.
    is_table = len(widths) == 1 or delimiter in "\t|" or {".csv", ".tsv"} & {x.lower() for x in Path(path).suffixes}
    if widths and len(filled) > 1 and is_table and column is None:
        names = abridged([repr(name) for name in next(row for row in filled if len(row) > 1) if name])
        raise InputError(
            f"{path} is a table, whose first row has {names}. Give `column` (--column): a heading, "
            f"a number from 1 if there is no header, or {EVERY_CELL} to take every cell as a word"
        )
    words = [word for row in rows for word in row if word]
    # On a lone line with no other separator, the spaces separate.
    return re.split(" +", words[0]) if len(words) == 1 and '"' not in text else words


def _column(path: str | Path, rows: list[list[str]], column: str | int) -> list[str]:
    has_numbered_header = rows and all(cell.isdecimal() for cell in rows[0] if cell)  # as pandas writes one
    if isinstance(column, int) and not has_numbered_header:
        if column < 1:
            raise InputError(f"{path}: columns count from 1")
        return [word for row in rows for word in row[column - 1 : column] if word]
    for above, row in enumerate(rows[:10], 1):  # a title may stand over the header
        alike = [place for place, cell in enumerate(row) if cell and heading(cell) == heading(str(column))]
        places = [place for place in alike if row[place] == str(column)] or alike
        if len(places) > 1:
            raise InputError(f"{path}: {len(places)} columns are named {column}; give each its own heading")
        for place in places:
            if rows[-1][place : place + 1] in (["Total"], ["TOTAL"]) and any(map(number, rows[-1])):
                raise InputError(f"{path}: the last row is a total, not a word; remove it")
            return [word for row in rows[above:] for word in row[place : place + 1] if word]
    raise InputError(f"{path}: {unknown('column', column, [x for row in rows[:3] for x in row if x])}")


def _is_structured(path: str | Path, text: str) -> bool:
    return Path(path).suffix.lower() in (".json", ".yaml", ".yml") or bool(_STRUCTURED.match(text))


def _parse(path: str | Path, text: str) -> Any:
    """JSON, or else YAML, which also covers single quotes and trailing commas. Numbers stay as they are spelt."""

    def unique(items: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in items).items():
            if count > 1:
                raise InputError(f"{path}: the key {key!r} appears twice")
        return dict(items)

    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=unique)
    except (json.JSONDecodeError, RecursionError):
        return parse_yaml(str(path), text, all_text=True)


def _only_list(path: str | Path, text: str) -> list[Any]:
    content = _parse(path, text)
    if isinstance(content, dict) and len(content) == 1:
        (content,) = content.values()
    if not isinstance(content, list):
        choice = f", or `column` to choose among {abridged(list(content))}" if isinstance(content, dict) else ""
        raise InputError(f'{path}: expected one list, such as ["he", "she"]{choice}')
    return content


def _words(place: str, items: Any) -> list[str]:
    if not isinstance(items, list):
        raise InputError(f"{place}: expected a list of words")
    words = [item[0] if _is_scored_word(item) else item for item in items]
    for count, word in enumerate(words, 1):
        if not isinstance(word, str):
            raise InputError(f"{place}, item {count}: expected a word, but found {str(word)[:40]}")
    return [word.strip() for word in words if word.strip()]


def _is_scored_word(item: Any) -> bool:
    """Bolukbasi's professions are [word, definitional score, stereotype score]."""
    if not isinstance(item, list) or not item:
        return False
    return all(isinstance(score, str) and number(score) is not None for score in item[1:])
