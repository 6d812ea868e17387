"""Word lists, word pairs and small matrices, from text, CSV, JSON or YAML."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.embedding import Array
from debiaslab.errors import InputError, abridged, require_known, unknown
from debiaslab.io.delimited import DELIMITERS, TextRow, commonest_delimiter, delimited_rows, heading, split_rows
from debiaslab.io.text import nonempty, number, read_text, uncommented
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
        words = _words(path, _only_list(path, text))
    else:
        lists = read_named_lists(path)
        require_known("list", str(column), lists, str(path))
        words = lists[str(column)]
    return nonempty(words, path, "words")


def read_pairs(path: str | Path) -> list[tuple[str, str]]:
    """Pairs of words: a JSON or YAML list of pairs, or two columns."""
    text = uncommented(read_text(path))
    if _is_structured(path, text):
        places = ((f"{path}, item {count}", item) for count, item in enumerate(_only_list(path, text), 1))
        rows = [TextRow(place, _words(place, item)) for place, item in places]
    else:
        # Only this header is dropped: `male, female` is as likely to be a pair.
        rows = [row for row in split_rows(path, text) if list(map(heading, row.fields)) != ["word1", "word2"]]
    return nonempty([row.exactly(2, "two words") for row in rows], path, "pairs")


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
    rows = nonempty(split_rows(path, re.sub(r"(?<=\d) +(?=[-+.\d])", "\t", text)), path, "numbers")
    if re.fullmatch(r"(\s*-?\d+,\d+([eE][-+]?\d+)? *(\n|\Z))+\s*", text):
        raise rows[0].error("the comma may be a decimal comma or a separator; write the numbers with a decimal point")
    width = len(rows[0].fields)
    for row in rows:
        for field in row.exactly(width, f"{width} numbers, as in the first row"):
            if number(field) is None:
                raise row.error(f"{field[:40]!r} is not a finite number")
    matrix = np.array([list(map(number, row.fields)) for row in rows])
    return matrix.T if width == 1 else matrix


def is_spreadsheet(path: str | Path) -> bool:
    return bool(re.search(r"(?i)\.[ct]sv(\.|$)", Path(path).name))


def _words_of_text(path: str | Path, text: str, column: str | int | None) -> list[str]:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if column != EVERY_CELL and len(lines) > 1 and all(map(_WORD_AND_FIGURES.fullmatch, lines[1:])):
        text = re.sub(" +", "\t", "\n".join(lines))
    # A bar may be a word, so it separates only if every line has one.
    delimiter = commonest_delimiter(text, DELIMITERS if all("|" in line for line in lines) else "\t;,")
    if column not in (None, EVERY_CELL):
        return _column(path, list(delimited_rows(path, text, delimiter)), column)
    if '"' in text or delimiter == "|":
        rows = [row.fields for row in delimited_rows(path, text, delimiter)]
    else:  # a list may mix its separators, and be one line of any length
        rows = [list(map(str.strip, re.split("[,;\t]", line))) for line in text.split("\n")]
    rows = list(filter(any, rows))
    wide = [row for row in rows if sum(map(bool, row)) > 1]
    # A list that is merely wrapped has lines of different lengths, and comes from no spreadsheet.
    is_table = len(set(map(len, wide))) == 1 or delimiter in "\t|" or is_spreadsheet(path)
    if wide and len(rows) > 1 and is_table and column is None:
        names = abridged([repr(name) for name in next(row for row in rows if row[1:]) if name])
        raise InputError(
            f"{path} is a table, whose first row has {names}. Give `column` "
            "(--column): a heading, a number from 1 if there is no header, or * to take every cell as a word"
        )
    words = [word for row in rows for word in row if word]
    # On a lone line with no other separator, the spaces separate.
    return re.split(" +", words[0]) if len(words) == 1 and '"' not in text else words


def _column(path: str | Path, rows: list[TextRow], column: str | int) -> list[str]:
    has_numbered_header = rows and "".join(rows[0].fields).isdecimal()  # as pandas writes one
    if isinstance(column, int) and not has_numbered_header:
        if column < 1:
            raise InputError(f"{path}: columns count from 1")
        return [word for row in rows for word in row.at(column - 1) if word]
    for above, (_, header) in enumerate(rows[:10], 1):  # a title may stand over the header
        alike = [place for place, cell in enumerate(header) if cell and heading(cell) == heading(str(column))]
        places = [place for place in alike if header[place] == str(column)] or alike
        if len(places) > 1:
            raise InputError(f"{path}: {len(places)} columns are named {column}; give each its own heading")
        if places:
            if rows[-1].at(*places)[0] in ("Total", "TOTAL") and any(map(number, rows[-1].fields)):
                raise InputError(f"{path}: the last row is a total, not a word; remove it")
            return [word for row in rows[above:] for word in row.at(*places) if word]
    raise InputError(f"{path}: {unknown('column', column, [x for row in rows[:3] for x in row.fields if x])}")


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


def _words(place: object, items: Any) -> list[str]:
    if not isinstance(items, list):
        raise InputError(f"{place}: expected a list of words")
    words = []
    for count, item in enumerate(items, 1):
        match item:
            case str(word):
                words.append(word.strip())
            # Bolukbasi's professions are [word, definitional score, stereotype score].
            case [str(word), *scores] if None not in map(number, map(str, scores)):
                words.append(word.strip())
            case _:
                raise InputError(f"{place}, item {count}: expected a word, but found {str(item)[:40]}")
    return list(filter(None, words))
