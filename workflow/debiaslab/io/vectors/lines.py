"""Parse rows of text: Python cuts off each token, and pyarrow reads all the numbers of a block at once.

Only a row with another number of fields is looked at closely, so odd rows never slow their neighbours much.
"""

import io
import re
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from debiaslab.io import limits
from debiaslab.io.streams import Stream
from debiaslab.io.threads import in_threads
from debiaslab.io.vectors.detection import NUMBER, RawBlock, VectorLayout, split_fields

_MOST_THREADS = 4  # more would only wait for the one that unpacks and cuts


def line_blocks(stream: Stream, layout: VectorLayout) -> Iterator[RawBlock]:
    threads = min(pa.cpu_count(), _MOST_THREADS)  # pyarrow's count obeys OMP_NUM_THREADS
    return in_threads(
        lambda block: _parse(stream, layout.dim, *block), _whole_lines(stream, layout.first_line), threads
    )


def _whole_lines(stream: Stream, first_line: int) -> Iterator[tuple[int, list[bytes]]]:
    """A few megabytes of lines at a time, with the number of the first."""
    rest = b""
    while data := stream.read(limits.LINE_BYTES):
        lines = io.BytesIO(data).readlines()  # several times faster than `split`
        lines[0] = rest + lines[0]
        if len(lines[0]) >= limits.LINE_BYTES:
            raise stream.error(f"the line is longer than the limit of {limits.LINE_BYTES:,} bytes", first_line)
        rest = lines.pop() if stream.peek(1) and not data.endswith(b"\n") else b""
        yield first_line, lines
        first_line += len(lines)


def _parse(stream: Stream, dim: int, first_line: int, lines: list[bytes]) -> RawBlock:
    tokens = []
    rows = []
    places = []
    for place, line in enumerate(lines, first_line):
        if line := line.rstrip(b" \t\r\n"):
            token, _, numbers = line.replace(b"\t", b" ").partition(b" ")
            tokens.append(token)
            rows.append(numbers if token else b"")
            places.append(place)
    fields = _split(rows)
    widths = fields.value_lengths().to_pylist()
    if odd := [row for row, width in enumerate(widths) if width != dim or not rows[row]]:
        for row in odd:
            tokens[row], rows[row] = _split_odd_row(stream, places[row], lines[places[row] - first_line], dim)
        fields = _split(rows)
    try:
        return tokens, fields.flatten().cast(pa.float32()).to_numpy().reshape(-1, dim), places
    except (pa.ArrowInvalid, UnicodeDecodeError):  # pyarrow's message quotes the field, but not its line
        numbered = ((i, field) for i, row in zip(places, rows, strict=True) for field in row.split(b" "))
        place, wrong = next(((i, field) for i, field in numbered if not NUMBER.fullmatch(field)), (first_line, b"?"))
    cause = f"{wrong[:40].decode(errors='replace')!r} is not a number" if wrong else "the row is short of a number"
    raise stream.error(cause, place)


def _split_odd_row(stream: Stream, place: int, line: bytes, dim: int) -> tuple[bytes, bytes]:
    """The last `dim` fields are the vector. What comes before is the token, unless it looks like more of a vector."""
    fields = split_fields(line)
    pieces = fields[:-dim]
    values = b" ".join(fields[-dim:])
    counts = f"expected {dim} numbers, found {len(fields) - 1}"
    if len(fields) < dim or not (pieces or line.startswith((b" ", b"\t"))):
        raise stream.error(f"the row is short or cut: {counts}", place)
    # `route 66 0.1 0.2` is a phrase, but in `road 0.3 0.1 0.2` or `road 3 1 2` a number is surplus.
    if any(NUMBER.fullmatch(piece) and not (b"." in values and piece.isalnum()) for piece in pieces[1:]):
        hint = "; a lone carriage return does not end a line" if b"\r" in line.rstrip() else ""
        raise stream.error(f"the row is too long: {counts}{hint}", place)
    return re.findall(rb"^(?:[ \t]*[^ \t]+){%d}" % len(pieces), line)[0].lstrip(b" \t"), values


def _split(rows: list[bytes]) -> pa.ListArray:
    return pc.split_pattern(pa.array(rows, pa.binary()), b" ")
