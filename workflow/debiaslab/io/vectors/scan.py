"""One pass over a file of vectors, which applies the rules that all formats share."""

import warnings
from collections.abc import Iterator

import numpy as np

from debiaslab.embedding import Array
from debiaslab.errors import abridged
from debiaslab.io import limits
from debiaslab.io.streams import Stream
from debiaslab.io.vectors.binary import binary_blocks
from debiaslab.io.vectors.detection import read_layout
from debiaslab.io.vectors.lines import line_blocks


class Scan:
    """Yields the matrix in blocks, and gathers the `words` of its rows. At the end, `info` says what the file held.

    If the file's last row has the word `appended`, that row is yielded, but is left out of `words` and `info`.
    """

    def __init__(self, stream: Stream, encoding: str, skip_undecodable: bool, appended: str | None = None) -> None:
        self.stream = stream
        self._skip_undecodable = skip_undecodable
        self._appended = appended
        self._encoding = stream.narrow(encoding)
        self.layout = read_layout(stream)
        self.words: dict[str, None] = {}

    def __iter__(self) -> Iterator[Array]:
        stream = self.stream
        words = self.words
        is_binary = self.layout.format == "word2vec-binary"
        parse = binary_blocks if is_binary else line_blocks
        stream.unit = "record" if is_binary else "line"
        repeated = []
        skipped = []
        found = 0
        for tokens, vectors, places in parse(stream, self.layout):
            finite = np.isfinite(vectors).all(axis=1)
            if not finite.all():
                row = int(finite.argmin())
                shown = tokens[row][:40].decode(self._encoding, "replace")
                raise stream.error(f"the vector of {shown!r} holds NaN or infinity", places[row])
            kept = []
            for row, word in enumerate(map(self._decoded, tokens, places)):
                if not word:
                    skipped.append(str(places[row]))
                elif is_repeat := word in words:
                    repeated.append(repr(word))
                else:
                    words[word] = None
                    kept.append(row)
            found += len(tokens)
            yield vectors if len(kept) == len(tokens) else vectors[kept]
        if (promised := self.layout.promised_rows) not in (None, found):
            raise stream.error(f"the count line promises {promised:,} rows, but the file holds {found:,}", 1)
        if words and word == self._appended:
            found -= 1
            if is_repeat:
                repeated.pop()
            else:
                words.popitem()
        if not words:
            raise stream.error("holds no vectors")
        if repeated:
            cause = f"{len(repeated):,} repeated words; the first of each is kept: {abridged(repeated)}"
            warnings.warn(f"{stream.name}: {cause}", stacklevel=2)
        if skipped:
            cause = f"skipped {len(skipped):,} rows whose word is blank or undecodable"
            warnings.warn(f"{stream.name}: {cause}, at {stream.unit} {abridged(skipped)}", stacklevel=2)
        self.info = {
            "member": stream.member,
            "format": self.layout.format,
            "rows_read": found,
            "duplicates": len(repeated),
            "skipped": len(skipped),
        }

    def _decoded(self, token: bytes, place: int) -> str:
        if len(token) > limits.WORD_BYTES:
            raise self.stream.error(f"the word is longer than the limit of {limits.WORD_BYTES:,} bytes", place)
        try:
            return token.decode(self._encoding)
        except UnicodeError:
            if self._skip_undecodable:
                return ""
            raise self.stream.error(
                f"the word {token[:40]!r} is not {self._encoding.upper()}; name the file's `encoding` (--encoding), "
                "or leave such rows out with `skip_undecodable` (--skip-undecodable)",
                place,
            ) from None
