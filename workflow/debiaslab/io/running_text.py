"""Running text of any length: a file, compressed or not, or a folder of such files."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.streams import is_data, open_stream

BLOCK_BYTES = 2**20


def text_files(path: str | Path) -> list[Path]:
    """The file itself, or those in and below a folder, in order of name. Empty and hidden ones are left out."""
    path = Path(path)
    if not path.is_dir():
        return [path]
    below = [file.relative_to(path) for file in sorted(path.rglob("*")) if file.is_file() and file.stat().st_size]
    if not (files := [path / name for name in below if all(map(is_data, name.parts))]):
        raise InputError(f"the folder {path} holds no text")
    return files


def text_blocks(path: Path, member: str | None, encoding: str) -> Iterator[tuple[str, int]]:
    """Blocks that end between two words, each with how far the file on disk has been read."""
    with open_stream(path, member) as stream:
        encoding, rest = stream.narrow(encoding), b""
        while data := rest + stream.read(BLOCK_BYTES):
            end = 1 + max(map(data.rfind, b" \t\r\n")) if stream.peek(1) else len(data)
            block, rest = data[:end], data[end:]
            if b"\0" in data or len(rest) > limits.LINE_BYTES:
                raise stream.error("is not text with spaces between its words")
            try:
                text = block.decode(encoding)
            except UnicodeDecodeError as error:
                around = block[max(error.start - 20, 0) : error.end + 20]
                raise stream.error(f"is not {encoding} text at {around!r}; name its `encoding`") from None
            # An accent may be stored apart from its letter, and files that were joined have byte-order marks inside.
            yield unicodedata.normalize("NFC", text).replace("\ufeff", ""), stream.disk_position
