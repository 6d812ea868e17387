"""One pass over a file of vectors, which applies the rules that all formats share."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.embedding import Array
from debiaslab.errors import InputError, abridged
from debiaslab.io import limits
from debiaslab.io.streams import Stream, open_stream
from debiaslab.io.vectors.binary import binary_blocks
from debiaslab.io.vectors.detection import RawBlock, read_layout
from debiaslab.io.vectors.lines import text_blocks


class Scan:
    """Yields the matrix in blocks, and gathers the words that belong to its rows.

    If the file's last row has the word `appended`, it is read as if it ended before that row.
    """

    def __init__(self, stream: Stream, encoding: str, skip_undecodable: bool, appended: str | None = None) -> None:
        self.stream, self._skip_undecodable, self._appended = stream, skip_undecodable, appended
        self._encoding = stream.narrow(encoding)
        self.layout = read_layout(stream)
        self._unit = "record" if self.layout.format == "word2vec-binary" else "line"
        self.words: dict[str, None] = {}
        self._repeated: list[str] = []
        self._skipped: list[int] = []

    @property
    def info(self) -> dict[str, Any]:
        duplicates, skipped = len(self._repeated), len(self._skipped)
        return {
            "member": self.stream.member,
            "format": self.layout.format,
            "rows_read": len(self.words) + duplicates + skipped,
            "duplicates": duplicates,
            "skipped": skipped,
        }

    def __iter__(self) -> Iterator[Array]:
        parse = binary_blocks if self.layout.format == "word2vec-binary" else text_blocks
        found, held = 0, None
        for block in parse(self.stream, self.layout):
            found += len(block.tokens)
            if held and block.tokens:
                yield self._admit(held)
                held = None
            if self._appended and block.tokens and block.tokens[-1] == self._appended.encode():
                block, held = (RawBlock._make(part[rows] for part in block) for rows in (slice(-1), slice(-1, None)))
            yield self._admit(block)
        promised = self.layout.promised_rows
        if promised not in (None, found):
            raise self.stream.error(f"the count line promises {promised:,} rows, but the file holds {found:,}", 1)
        if not self.words:
            raise self.stream.error("holds no vectors")
        self._report()

    def _admit(self, block: RawBlock) -> Array:
        finite = np.isfinite(block.vectors).all(axis=1)
        if not finite.all():
            row = int(finite.argmin())
            shown = block.tokens[row][:40].decode(self._encoding, "replace")
            raise self._error(block.places[row], f"the vector of {shown!r} holds NaN or infinity")
        kept = []
        for row, (token, place) in enumerate(zip(block.tokens, block.places, strict=True)):
            word = self._decode(token, place)
            if not word:
                self._skipped.append(place)
            elif word in self.words:
                self._repeated.append(word)
            else:
                self.words[word] = None
                kept.append(row)
        return block.vectors if len(kept) == len(block.tokens) else block.vectors[kept]

    def _decode(self, token: bytes, place: int) -> str | None:
        if len(token) > limits.WORD_BYTES:
            raise self._error(place, f"the word is longer than the limit of {limits.WORD_BYTES:,} bytes")
        try:
            return token.decode(self._encoding)
        except UnicodeError:
            if self._skip_undecodable:
                return None
            raise self._error(
                place,
                f"the word {token[:40]!r} is not {self._encoding.upper()}; name the file's `encoding` (--encoding), "
                "or leave such rows out with `skip_undecodable` (--skip-undecodable)",
            ) from None

    def _error(self, place: int, cause: str) -> InputError:
        return InputError(f"{self.stream.name}, {self._unit} {place}: {cause}")

    def _report(self) -> None:
        if self._repeated:
            count, examples = len(self._repeated), abridged([repr(word) for word in self._repeated])
            warnings.warn(
                f"{self.stream.name}: {count:,} repeated words; the first of each is kept: {examples}", stacklevel=2
            )
        if self._skipped:
            count, places = len(self._skipped), abridged([str(place) for place in self._skipped])
            cause = f"skipped {count:,} rows whose word is blank or undecodable, at {self._unit} {places}"
            warnings.warn(f"{self.stream.name}: {cause}", stacklevel=2)


@contextmanager
def scan_vectors(
    path: str | Path, member: str | None, encoding: str, skip_undecodable: bool, appended: str | None = None
) -> Iterator[Scan]:
    with open_stream(path, member) as stream:
        yield Scan(stream, encoding, skip_undecodable, appended)
