"""Running text of any length: a file, compressed or not, or a folder of such files."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.folders import visible_files
from debiaslab.io.streams import is_data, open_stream

BLOCK_BYTES = 2**20
LIGATURES = re.compile("[\ufb00-\ufb06]")  # such as fi in one character, which text from PDFs has


def text_files(path: str | Path, member: str | None) -> list[Path]:
    """The file itself, or those in and below a folder, in order of name. Empty and hidden ones are left out."""
    path = Path(path)
    if not path.is_dir():
        return [path]
    wanted = (file for file in visible_files(path) if all(map(is_data, file.relative_to(path).parts)))
    if not (files := [file for file in wanted if not file.exists() or file.stat().st_size]):
        raise InputError(f"the folder {path} holds no text")
    for file in files:
        with open_stream(file, member):  # which refuses a wrong kind of file now, and not after hours of reading
            pass
    return files


def text_blocks(path: Path, member: str | None, encoding: str) -> Iterator[tuple[str, int]]:
    """Blocks that end between two words, each with how far the file on disk has been read."""
    with open_stream(path, member) as stream:
        encoding, rest = stream.narrow(encoding), b""
        expects_utf8 = codecs.lookup(encoding).name.startswith("utf-8")
        while data := rest + stream.read(BLOCK_BYTES):
            end = 1 + max(map(data.rfind, b" \t\r\n")) if stream.peek(1) else len(data)
            block, rest = data[:end], data[end:]
            if b"\0" in data or len(rest) > limits.LINE_BYTES:
                raise stream.error("is not text with spaces between its words")
            # One `encoding` serves a whole folder, and Latin-1 would take a UTF-8 file in it without complaint.
            if not (expects_utf8 or block.isascii()) and block.decode(errors="ignore").encode() == block:
                raise stream.error(f"is UTF-8, not {encoding}; drop `encoding`, and save any other files as UTF-8")
            try:
                text = block.decode(encoding)
            except UnicodeDecodeError as error:
                around = block[max(error.start - 20, 0) : error.end + 20]
                raise stream.error(f"is not {encoding} text at {around!r}; name its `encoding`") from None
            yield _as_it_reads(text), stream.disk_position


def _as_it_reads(text: str) -> str:
    """Drop soft hyphens and the byte-order marks of joined files, open ligatures, and join accents to letters."""
    text = text.replace("\xad", "").replace("\ufeff", "")
    return unicodedata.normalize("NFC", LIGATURES.sub(lambda x: unicodedata.normalize("NFKC", x[0]), text))
