"""Tell from its first bytes how a file of vectors is laid out."""

import codecs
import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from debiaslab.embedding import Array
from debiaslab.io import limits
from debiaslab.io.streams import Stream

VectorFormat = Literal["glove", "word2vec-text", "word2vec-binary"]

NUMBER = re.compile(rb"(?i)[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|nan|inf|infinity)")
_COUNT_LINE = re.compile(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t\r]*(\n|\Z)")
_SAMPLE_ROWS = 25


class VectorLayout(NamedTuple):
    format: VectorFormat
    dim: int
    promised_rows: int | None  # by the count line
    first_line: int


# Some rows as the file holds them: tokens, vectors, and the number of each one's line (or, in a binary file, record).
RawBlock = tuple[list[bytes], Array, Sequence[int]]


def read_layout(stream: Stream) -> VectorLayout:
    """Detect the format, and leave the stream at the first row."""
    if stream.peek().startswith(codecs.BOM_UTF8):
        stream.read(len(codecs.BOM_UTF8))
    if counts := _COUNT_LINE.match(stream.peek()):
        stream.read(counts.end())
        count = int(counts[1])
        dim = int(counts[2])
        first_line = counts[0].count(b"\n") + 1
        layout = VectorLayout("word2vec-binary" if _is_binary(stream, dim) else "word2vec-text", dim, count, first_line)
    else:
        layout = VectorLayout("glove", _usual_width(stream), None, 1)
    if not 0 < layout.dim <= limits.DIMENSIONS:
        raise stream.error(f"{layout.dim:,} dimensions are outside the limits of 1 to {limits.DIMENSIONS:,}", 1)
    return layout


def split_fields(line: bytes) -> list[bytes]:
    """Split at spaces and tabs only: any other white space belongs to a token."""
    return list(filter(None, line.rstrip(b" \t\r\n").replace(b"\t", b" ").split(b" ")))


def _sample(stream: Stream) -> list[bytes]:
    lines = stream.peek(limits.LINE_BYTES).lstrip(b"\r\n").split(b"\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS]
    return [line for line in lines if line.strip()]


def _width(line: bytes) -> int:
    """How many numbers end the line. The first field is a word, whatever it looks like."""
    fields = split_fields(line)[0 if line.startswith((b" ", b"\t")) else 1 :]
    return next((count for count, field in enumerate(reversed(fields)) if not NUMBER.fullmatch(field)), len(fields))


def _usual_width(stream: Stream) -> int:
    """A vote among the first rows, because one of them may have a token such as `route 66`, or be damaged."""
    lines = _sample(stream)
    if not lines:
        raise stream.error("holds only blank lines")
    votes = Counter(_width(line.lstrip(b" \t")) for line in lines)
    width = max(votes, key=lambda width: (votes[width], width > 0))
    # A row of zeros, as for a padding token, may be written without decimals.
    firsts = [fields[0] for fields in map(split_fields, lines) if set(fields) != {b"0"}]
    if len(lines) > 1 and firsts and all(NUMBER.fullmatch(x) and re.search(rb"\.\d|\de", x) for x in firsts):
        raise stream.error("the rows hold only numbers; each must start with its word", 1)
    if not width:
        if b"\0" in lines[0]:
            raise stream.error("is binary, but has no word2vec header; if it is a fastText model, use its .vec file")
        start = lines[0][:40].decode(errors="replace")
        raise stream.error(f"expected a word and its numbers, separated by spaces, but found {start!r}", 1)
    return width


def _is_binary(stream: Stream, dim: int) -> bool:
    lines = _sample(stream)
    # One row of text settles it, unless it is so short that the bytes of a float could spell it.
    if lines and all(_width(line) >= dim for line in lines[: 1 if dim > 2 else None]):
        return False
    # Damaged text is still text, and deserves the message of the text reader.
    after_word = stream.peek().partition(b" ")[2]
    return bool(
        re.search("[\0-\x08\x0e-\x1f\ufffd]", codecs.getincrementaldecoder("utf-8")("replace").decode(after_word))
    )
