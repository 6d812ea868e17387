"""Parse rows of text: Python cuts off each token, and pyarrow reads all the numbers of a block at once.

Only a row with another number of fields is looked at closely, so odd rows never slow their neighbours much.
"""

import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import pyarrow as pa
import pyarrow.compute as pc

from debiaslab.embedding import Array
from debiaslab.io.streams import Stream
from debiaslab.io.vectors.detection import NUMBER, RawBlock, VectorLayout, split_fields

_MOST_THREADS = 4  # more would only wait for the one that unpacks and cuts


def text_blocks(stream: Stream, layout: VectorLayout) -> Iterator[RawBlock]:
    threads = min(pa.cpu_count(), _MOST_THREADS)  # pyarrow's count obeys OMP_NUM_THREADS
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[RawBlock]] = deque()
        for first_line, lines in stream.line_blocks(layout.first_line):
            pending.append(pool.submit(_parse_block, stream, first_line, lines, layout.dim))
            if len(pending) > threads or threads == 1:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _parse_block(stream: Stream, first_line: int, lines: list[bytes], dim: int) -> RawBlock:
    tokens, rows, places = [], [], []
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
    vectors = _numbers(fields)
    if vectors is None:
        row = next(row for row in range(len(rows)) if _numbers(fields[row : row + 1]) is None)
        raise stream.error(_fault(rows[row], dim), places[row])
    return RawBlock(tokens, vectors.reshape(-1, dim), places)


def _split_odd_row(stream: Stream, place: int, line: bytes, dim: int) -> tuple[bytes, bytes]:
    """The last `dim` fields are the vector. What comes before is the token, unless it looks like more of a vector."""
    fields = split_fields(line)
    pieces, values = fields[:-dim], fields[-dim:]
    if len(fields) < dim or not (pieces or line.startswith((b" ", b"\t"))):
        raise stream.error(f"the row is short or cut: expected {dim} numbers, found {max(len(fields) - 1, 0)}", place)
    # `route 66 0.1 0.2` is a phrase, but in `road 0.3 0.1 0.2` or `road 3 1 2` a number is surplus.
    among_decimals = b"." in b"".join(values)
    if any(NUMBER.fullmatch(piece) and not (among_decimals and piece.isalnum()) for piece in pieces[1:]):
        hint = "; a lone carriage return does not end a line" if b"\r" in line.rstrip() else ""
        raise stream.error(f"the row is too long: expected {dim} numbers, found {len(fields) - 1}{hint}", place)
    token = re.match(rb"(?:[ \t]*[^ \t]+){%d}" % len(pieces), line)
    return token[0].lstrip(b" \t") if token else b"", b" ".join(values)


def _split(rows: list[bytes]) -> pa.ListArray:
    return pc.split_pattern(pa.array(rows, pa.binary()), b" ")


def _numbers(fields: pa.ListArray) -> Array | None:
    try:
        return fields.flatten().cast(pa.float32()).to_numpy()
    except (pa.ArrowInvalid, UnicodeDecodeError):  # pyarrow's message quotes the field
        return None


def _fault(numbers: bytes, dim: int) -> str:
    fields = split_fields(numbers)
    wrong = next((field for field in fields if not NUMBER.fullmatch(field)), None)
    if wrong is None:
        return f"the row is short or cut: expected {dim} numbers, found {len(fields)}"
    return f"{wrong[:40].decode(errors='replace')!r} is not a number"
