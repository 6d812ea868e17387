"""Text files, as editors and spreadsheets save them."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.streams import open_stream

# What other scripts look like in Windows-1252: a word of accents alone, or a symbol inside a word. charset_normalizer
# cannot tell on a short list: it rates `£5 €5` and `été où` as garbled as Polish `m¹¿`.
_GARBLED = re.compile(r"(?<![A-Za-z])[À-ÿ][^\0-\x7f]{2,}(?![A-Za-z])|(?<=[A-Za-zÀ-ÿ])(?:[¹¿]|[¡-ª¬®-³¶¸º¼-¾](?=[a-z]))")
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", re.ASCII)
# `# a comment`, Excel's `sep=` and Markdown's fences. A `#` alone or on a word is a word.
_COMMENT = re.compile(r"^(#+ +\S.*|sep=.|```\w*)$", re.MULTILINE)
_SEMICOLON_COMMENT = re.compile(r"^;+( .*)?$", re.MULTILINE)

Items = TypeVar("Items")


def read_text(path: str | Path, most: int = limits.LIST_BYTES) -> str:
    with open_stream(path, most=most) as stream:
        return decoded(stream.name, stream.read_all())


def decoded(name: str, data: bytes) -> str:
    """The text, with line feeds alone between its lines."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        if b"\0" not in data and not data.decode("utf-8", "ignore").isascii():  # Windows-1252 would garble the rest
            line = 1 + data.count(b"\n", 0, error.start)
            raise InputError(f"{name}, line {line}: some bytes are UTF-8 and others not; save it as UTF-8") from None
        text = data.decode("cp1252", "replace")
        accents = len(text) - len(text.encode("ascii", "ignore"))
        if is_wide or "\ufffd" in text or len("".join(_GARBLED.findall(text))) > accents / 10:
            raise _not_text(name) from None
    if "\0" in text or (data and not text):
        raise _not_text(name)
    return re.sub(r"\r+\n|\r", "\n", text) if "\r" in text else text


def _not_text(name: str) -> InputError:
    return InputError(f"{name} is not text in UTF-8, Windows-1252 or marked UTF-16; save it as UTF-8")


def nonempty(items: Items, path: object, what: str) -> Items:
    if not items:
        raise InputError(f"{path} holds no {what}")
    return items


def lines_of(text: str) -> Iterator[str]:
    """Each with its line feed. Unlike `splitlines`, this makes no second copy and ends a line at nothing else."""
    return (line[0] for line in re.finditer(".*\n|.+", text))


def uncommented(text: str) -> str:
    """Comments become blank lines, so that the others keep their numbers."""
    text = _COMMENT.sub("", text)
    if ";" not in (without := _SEMICOLON_COMMENT.sub("", text)):
        return without
    # Semicolons separate cells here, so below the first row `; awl` is a row whose first cell is blank.
    above = len(without) - len(without.lstrip("\n"))
    return "\n" * above + text.split("\n", above)[-1]


def number(field: str) -> float | None:
    """The finite number that a field spells, with a decimal point or a decimal comma; otherwise None."""
    field = field.replace(",", ".").replace("−", "-")
    return float(field) if _NUMBER.fullmatch(field) and abs(float(field)) != float("inf") else None
