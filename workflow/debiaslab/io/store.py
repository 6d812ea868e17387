"""The store: an embedding parsed once into one file, which every later job maps into memory.

    preamble   64 bytes: MAGIC, the version, the tail's offset and its CRC-32
    matrix     rows x dim little-endian float32
    tail       a line of JSON, a CRC-32 for each group of rows, the lookup table, and the words joined by line feeds

Opening checks the tail. A group of rows is checked when it is first read.
"""

import json
import mmap
import shutil
import struct
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import numpy as np

from debiaslab.embedding import Array, Embedding, Rows
from debiaslab.errors import InputError
from debiaslab.io.atomic import atomic
from debiaslab.io.hashing import file_hash
from debiaslab.io.streams import open_stream

STORE_VERSION = 1
MAGIC = b"\x89debiaslab store"
GROUP_ROWS = 64
_PREAMBLE = struct.Struct("<16sIQI32s")
_PADDING = bytes(32)


class WordIndex(Mapping[str, int]):
    """The row of each word, by binary search among the words' hashes. A dict of 2 million takes seconds to build."""

    def __init__(self, words: Sequence[str], table: Array) -> None:
        self._words = words
        self._hashes, self._rows = table

    def __getitem__(self, word: str) -> int:
        if isinstance(word, str):
            wanted = np.uint32(_word_hash(word))
            place = int(self._hashes.searchsorted(wanted))
            while place < len(self._hashes) and self._hashes[place] == wanted:
                row = int(self._rows[place])
                if self._words[row] == word:
                    return row
                place += 1
        raise KeyError(word)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)


class Store(Embedding):
    """An embedding whose matrix stays on disk. `info` says what it was made from."""

    def __init__(self, path: Path, content: mmap.mmap, tail_offset: int) -> None:
        self.path = path
        start = content.find(b"\n", tail_offset) + 1
        header = json.loads(content[tail_offset:start])
        rows, self.dim = header["rows"], header["dim"]
        self.info: dict[str, Any] = header["info"]
        self._matrix = np.frombuffer(content, "<f4", rows * self.dim, _PREAMBLE.size).reshape(rows, self.dim)
        self._checksums = np.frombuffer(content, "<u4", -(-rows // GROUP_ROWS), start)
        self._unchecked = np.ones(len(self._checksums), dtype=bool)
        self._groups = np.arange(rows, dtype=np.int32) // GROUP_ROWS
        start += self._checksums.nbytes
        self._table = np.frombuffer(content, "<u4", 2 * rows, start).reshape(2, rows)
        self.words = tuple(content[start + self._table.nbytes :].decode().split("\n"))

    @cached_property
    def index(self) -> Mapping[str, int]:
        return WordIndex(self.words, self._table)

    @cached_property
    def vectors(self) -> Array:
        return self.take(slice(None))

    def take(self, rows: Rows) -> Array:
        groups = self._groups[rows]
        for group in set(groups[self._unchecked[groups]].tolist()):
            if zlib.crc32(self._matrix[group * GROUP_ROWS : (group + 1) * GROUP_ROWS].data) != self._checksums[group]:
                raise _damaged(self.path)
            self._unchecked[group] = False
        return self._matrix[rows]


def is_store(path: str | Path) -> bool:
    try:
        if not Path(path).is_file():  # reading from a pipe would use up its first bytes
            return False
        with Path(path).open("rb") as file:
            return file.read(len(MAGIC)) == MAGIC
    except OSError:
        return False


def open_store(path: str | Path) -> Store:
    path = Path(path)
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    if not is_store(path) or path.stat().st_size < _PREAMBLE.size:
        raise _damaged(path)
    with path.open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    _, version, tail_offset, checksum, padding = _PREAMBLE.unpack_from(content)
    if version != STORE_VERSION:
        raise InputError(f"{path} has store version {version}, not {STORE_VERSION}; delete it and make it again")
    if padding != _PADDING or tail_offset >= len(content) or zlib.crc32(memoryview(content)[tail_offset:]) != checksum:
        raise _damaged(path)
    try:
        return Store(path, content, tail_offset)
    except (ValueError, KeyError, TypeError):
        raise _damaged(path) from None


def build_store(
    source: str | Path,
    out: str | Path,
    *,
    member: str | None = None,
    encoding: str = "utf-8",
    skip_undecodable: bool = False,
    appended: str | None = None,
) -> None:
    """Convert any file that `read_vectors` takes. Only the words and a few blocks are held in memory.

    A last row with the word `appended` is left out.
    """
    from tqdm import tqdm

    from debiaslab.io.vectors.scan import Scan  # imports pyarrow

    with atomic(out) as partial:
        if is_store(source):
            shutil.copyfile(open_store(source).path, partial)
            return
        with open_stream(source, member) as stream, partial.open("w+b") as file:
            scan, source = Scan(stream, encoding, skip_undecodable, appended), Path(source)
            file.seek(_PREAMBLE.size)
            with tqdm(desc=source.name, total=source.stat().st_size, unit="B", unit_scale=True, disable=None) as bar:
                for block in scan:
                    file.write(block.astype("<f4", copy=False).data)
                    bar.update(stream.disk.tell() - bar.n)
            _write_tail(file, scan.words, scan.layout.dim, {"source_sha256": file_hash(source), **scan.info})


def _write_tail(file: IO[bytes], words: Collection[str], dim: int, info: dict[str, Any]) -> None:
    tail_offset = file.truncate(_PREAMBLE.size + 4 * dim * len(words))  # an appended row has no word
    file.seek(_PREAMBLE.size)
    checksums = [zlib.crc32(file.read(4 * dim * GROUP_ROWS)) for _ in range(0, len(words), GROUP_ROWS)]
    hashes = np.fromiter(map(_word_hash, words), np.uint32)
    rows = hashes.argsort(kind="stable")
    header = json.dumps({"rows": len(words), "dim": dim, "info": info}).encode()
    header += b" " * (3 - len(header) % 4) + b"\n"  # NumPy copies an unaligned array for each search
    tail = header + np.concatenate([checksums, hashes[rows], rows]).astype("<u4").tobytes() + "\n".join(words).encode()
    file.write(tail)
    file.seek(0)
    file.write(_PREAMBLE.pack(MAGIC, STORE_VERSION, tail_offset, zlib.crc32(tail), _PADDING))


def _word_hash(word: str) -> int:
    return zlib.crc32(word.encode(errors="surrogatepass"))


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged or is not a debiaslab store; delete it and make it again")
