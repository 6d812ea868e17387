"""Text files, as editors and spreadsheets save them."""

import re
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.streams import open_stream

# Left to choose among more encodings, the library garbles short lists: it takes `st.` for Chinese in UTF-16.
OTHER_ENCODINGS = ["utf_16", "cp1252"]
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", re.ASCII)
# `# a comment`, Excel's `sep=` and Markdown's fences. A `#` alone or on a word is a word.
_COMMENT = re.compile(r"^(#+ +\S.*|sep=.|```\w*)$", re.MULTILINE)
_SEMICOLON_COMMENT = re.compile(r"^;+( .*)?$", re.MULTILINE)


def read_text(path: str | Path, most: int = limits.LIST_BYTES) -> str:
    with open_stream(path, most=most) as stream:
        return decoded(stream.name, stream.read_all())


def decoded(name: str, data: bytes) -> str:
    """The text, with line feeds alone between its lines."""
    try:
        text = data.decode("utf-8-sig")  # no guess, or an English list with one Greek word may pass for Windows-1252
    except UnicodeDecodeError as error:
        from charset_normalizer import from_bytes

        if b"\0" not in data and not data.decode("utf-8", "ignore").isascii():  # Windows-1252 would garble the rest
            line = 1 + data.count(b"\n", 0, error.start)
            raise InputError(f"{name}, line {line}: some bytes are UTF-8 and others not; save it as UTF-8") from None
        best = from_bytes(data, cp_isolation=OTHER_ENCODINGS).best()
        text = "" if best is None else str(best)
    if "\0" in text or (data and not text):
        raise InputError(f"{name} is not text in UTF-8, Windows-1252 or marked UTF-16; save it as UTF-8")
    return re.sub(r"\r+\n|\r", "\n", text) if "\r" in text else text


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
