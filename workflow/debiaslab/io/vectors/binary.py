"""Parse word2vec's binary records: a token, a space, little-endian float32 values, and perhaps a line feed."""

import re
from collections.abc import Iterator

import numpy as np

from debiaslab.io import limits
from debiaslab.io.streams import Stream
from debiaslab.io.vectors.detection import RawBlock, VectorLayout

_BLOCK_BYTES = 2**22
_MORE_WORDS = re.compile(rb"(?:[^\0- ]{1,40} ){1,8}")


def binary_blocks(stream: Stream, layout: VectorLayout) -> Iterator[RawBlock]:
    size = 4 * layout.dim
    record = 1
    rest = b""
    separators = set()
    while more := stream.read(_BLOCK_BYTES):
        data = rest + more
        start = 0
        margin = 400 if stream.peek(1) else 0  # the rest of a phrase may lie beyond this block
        tokens = []
        vectors = []
        while 0 <= (space := data.find(b" ", start)) < len(data) - size - margin:
            if words := _MORE_WORDS.match(data, space + 1):
                space = _end_of_phrase(data, space, words.end(), size)
            token = data[start:space].removeprefix(b"\n")
            if record > 1:
                separators.add(data.startswith(b"\n", start))
            # The original tool ends each record with a line feed and gensim ends none. A mixture means lost bytes.
            if b"\n" in token or len(separators) > 1:
                raise stream.error(f"it does not follow on {layout.dim} values; the file is damaged", record)
            start = space + 1 + size
            tokens.append(token)
            vectors.append(data[space + 1 : start])
            record += 1
        yield (
            tokens,
            np.frombuffer(b"".join(vectors), "<f4").reshape(-1, layout.dim),
            range(record - len(tokens), record),
        )
        rest = data[start:]
        if len(rest) > limits.WORD_BYTES + size + margin + 1:
            raise stream.error(f"the word is longer than the limit of {limits.WORD_BYTES:,} bytes", record)
    if rest not in (b"", b"\n"):
        raise stream.error(f"the record is short or cut: expected a word and {layout.dim} values", record)


def _end_of_phrase(data: bytes, space: int, latest: int, size: int) -> int:
    """gensim writes a key with spaces as it is. Read from the wrong space, its text makes absurd floats."""
    for end in range(space, min(latest, len(data) - size)):
        sizes = np.abs(np.frombuffer(data, "<f4", size // 4, end + 1))
        with np.errstate(invalid="ignore"):
            if data[end] == ord(" ") and ((sizes == 0) | (sizes > 1e-12) & (sizes < 1e6)).all():
                return end
    return space
