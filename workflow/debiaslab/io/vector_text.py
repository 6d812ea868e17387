"""Parse rows of text: Python cuts off each token, and pyarrow reads all the numbers of a block at once.

So an odd row costs a few microseconds more than its neighbours, and changes nothing for them.
"""

import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import pyarrow as pa
from pyarrow import csv

from debiaslab.embedding import Array
from debiaslab.io.streams import Stream
from debiaslab.io.vector_layout import NUMBER, Layout, RawBlock, split_fields

_MOST_THREADS = 4  # more would only wait for the one that unpacks and cuts


def text_blocks(stream: Stream, layout: Layout) -> Iterator[RawBlock]:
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
        if not (line := line.rstrip(b" \t\r")):
            continue
        token, _, numbers = line.replace(b"\t", b" ").partition(b" ")
        if not token or numbers.count(b" ") != dim - 1 or not numbers:
            token, numbers = _split_odd_row(stream, place, line, dim)
        tokens.append(token)
        rows.append(numbers)
        places.append(place)
    vectors = _parse_numbers(rows, dim)
    if vectors is None:
        place, numbers = next(row for row in zip(places, rows, strict=True) if _parse_numbers([row[1]], dim) is None)
        raise stream.error(_fault(numbers, dim), place)
    return RawBlock(tokens, vectors, places)


def _split_odd_row(stream: Stream, place: int, line: bytes, dim: int) -> tuple[bytes, bytes]:
    """The last `dim` fields are the vector. What comes before is the token, unless it looks like more of a vector."""
    fields = split_fields(line)
    pieces, values = fields[:-dim], fields[-dim:]
    if len(fields) < dim or not (pieces or line.startswith((b" ", b"\t"))):
        raise stream.error(f"the row is short or cut: expected {dim} numbers, found {max(len(fields) - 1, 0)}", place)
    # `route 66 0.1 0.2` is a phrase, but in `road 0.3 0.1 0.2` or `road 3 1 2` a number is surplus.
    among_decimals = b"." in b"".join(values)
    if any(NUMBER.fullmatch(piece) and not (among_decimals and piece.isalnum()) for piece in pieces[1:]):
        hint = "; a lone carriage return does not end a line" if b"\r" in line else ""
        raise stream.error(f"the row is too long: expected {dim} numbers, found {len(fields) - 1}{hint}", place)
    token = re.match(rb"(?:[ \t]*[^ \t]+){%d}" % len(pieces), line)
    return token[0].lstrip(b" \t") if token else b"", b" ".join(values)


def _parse_numbers(rows: list[bytes], dim: int) -> Array | None:
    if not rows:
        return np.empty((0, dim), dtype=np.float32)
    text = b"\n".join(rows)
    names = [str(column) for column in range(dim)]
    try:
        table = csv.read_csv(
            pa.BufferReader(text),
            csv.ReadOptions(column_names=names, use_threads=False, block_size=len(text) + 1),
            csv.ParseOptions(delimiter=" ", quote_char=False, ignore_empty_lines=False),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.float32()), null_values=[]),
        )
    except pa.ArrowInvalid:
        return None
    if table.num_rows != len(rows):  # pyarrow also ends a row at a lone carriage return
        return None
    return np.asarray(table.combine_chunks().to_batches()[0].to_tensor())


def _fault(numbers: bytes, dim: int) -> str:
    fields = split_fields(numbers)
    wrong = next((field for field in fields if not NUMBER.fullmatch(field)), None)
    if wrong is None:
        return f"the row is short or cut: expected {dim} numbers, found {len(fields)}"
    return f"{wrong[:40].decode(errors='replace')!r} is not a number"
