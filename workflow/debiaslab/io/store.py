"""The store: an embedding parsed once into one file, which every later job maps into memory.

    matrix   rows x dim little-endian float32
    tail     JSON: the words, what they were made from, and a CRC-32 for each group of rows
    footer   the version, the tail's offset and its CRC-32

Opening checks the tail. A group of rows is checked when it is first read.
"""

import json
import mmap
import struct
import zlib
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.embedding import Array, Embedding, Rows
from debiaslab.errors import InputError
from debiaslab.io.atomic import atomic
from debiaslab.io.hashing import file_hash
from debiaslab.io.streams import open_stream

GROUP_ROWS = 64
_VERSION = 2
_FOOTER = struct.Struct("<IQI")


class Store(Embedding):
    """An embedding whose matrix stays on disk. `info` says what it was made from."""

    def __init__(self, path: Path) -> None:
        self._damaged = InputError(f"{path} is damaged or is not a debiaslab store; delete it and make it again")
        if path.stat().st_size < _FOOTER.size:
            raise self._damaged
        with path.open("rb") as file:
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        version, offset, checksum = _FOOTER.unpack(content[-_FOOTER.size :])
        tail = content[offset : -_FOOTER.size]
        if version != _VERSION or zlib.crc32(tail) != checksum:
            raise self._damaged
        stored = json.loads(tail)
        self.words = tuple(stored["words"])
        self.info: dict[str, Any] = stored["info"]
        self._checksums = stored["checksums"]
        self._matrix = np.frombuffer(content, "<f4", offset // 4).reshape(len(self), -1)
        self.dim = self._matrix.shape[1]
        self._unchecked = np.ones(len(self._checksums), dtype=bool)
        self._groups = np.arange(len(self)) // GROUP_ROWS

    @cached_property
    def vectors(self) -> Array:
        return self.take(slice(None))

    def take(self, rows: Rows) -> Array:
        groups = self._groups[rows]
        for group in set(groups[self._unchecked[groups]].tolist()):
            if zlib.crc32(self._matrix[group * GROUP_ROWS : (group + 1) * GROUP_ROWS].data) != self._checksums[group]:
                raise self._damaged
            self._unchecked[group] = False
        return self._matrix[rows]


def open_store(path: str | Path) -> Store:
    status = Path(path).stat()
    return _opened(Path(path), status.st_ino, status.st_ctime_ns)


@lru_cache(4)
def _opened(path: Path, inode: int, changed_at: int) -> Store:
    """The jobs of a process share a store, because indexing two million words takes longer than most jobs."""
    return Store(path)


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

    source = Path(source)
    with atomic(out) as partial, open_stream(source, member) as stream, partial.open("w+b") as file:
        scan = Scan(stream, encoding, skip_undecodable, appended)
        with tqdm(desc=source.name, total=source.stat().st_size, unit="B", unit_scale=True, disable=None) as bar:
            for block in scan:
                file.write(block.astype("<f4", copy=False).data)
                bar.update(stream.disk.tell() - bar.n)
        row_bytes = 4 * scan.layout.dim
        offset = file.truncate(row_bytes * len(scan.words))  # an appended row has no word
        file.seek(0)
        checksums = [zlib.crc32(file.read(row_bytes * GROUP_ROWS)) for _ in range(0, len(scan.words), GROUP_ROWS)]
        info = {"source_sha256": file_hash(source), **scan.info}
        tail = json.dumps({"words": list(scan.words), "info": info, "checksums": checksums}).encode()
        file.write(tail + _FOOTER.pack(_VERSION, offset, zlib.crc32(tail)))
