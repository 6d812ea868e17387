"""Named columns of a corpus, from JSON Lines, TSV, CSV or Parquet."""

import itertools
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from debiaslab.errors import InputError, abridged
from debiaslab.io import limits
from debiaslab.io.streams import Stream
from debiaslab.io.text import DELIMITERS, decoded_lines, heading, quoted_fields

Columns = Sequence[Sequence[str]]  # for each column, the names that it may have, best first
Records = Iterator[tuple[str, list[Any]]]  # each record's place, such as "line 7", and its values
Lines = Iterator[tuple[int, str]]

_MOST_LINES_IN_A_RECORD = 100
_MOST_LINES_ABOVE_A_HEADER = 10
_ESCAPED = re.compile(r'"[^"]*(""[^"]*)+"')


def read_records(stream: Stream, columns: Columns) -> Records:
    if stream.peek().startswith(b"PAR1"):
        return _parquet_records(stream, columns)
    lines = itertools.dropwhile(lambda line: not line[1].strip(), decoded_lines(stream))
    first = next(lines, None)
    if first is None:
        raise stream.error("is empty")
    if first[1].lstrip().startswith("["):
        raise stream.error("expected one JSON object on each line, not a JSON list", first[0])
    reader = _json_records if first[1].lstrip().startswith("{") else _table_records
    return reader(stream, itertools.chain([first], lines), columns)


def _find(names: Sequence[str], columns: Columns) -> list[int] | None:
    headings = [heading(name) for name in names]
    found = [[headings.index(name) for name in map(heading, column) if name in headings] for column in columns]
    return [places[0] for places in found] if all(found) else None


def _lacking(names: Sequence[str], columns: Columns) -> str:
    wanted = ", ".join(" or ".join(column) for column in columns)
    return f"expected the columns {wanted}; found {abridged([repr(name[:30]) for name in names])}"


def _json_records(stream: Stream, lines: Lines, columns: Columns) -> Records:
    keys: list[str] = []
    for number, line in lines:
        if not line.strip():
            continue
        try:
            record = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            raise stream.error(f"the line is cut or is not JSON ({getattr(error, 'msg', error)})", number) from None
        if not isinstance(record, dict):
            raise stream.error("expected a JSON object", number)
        if not keys or not all(key in record for key in keys):
            names = list(record)
            places = _find(names, columns)
            if places is None:
                raise stream.error(_lacking(names, columns), number)
            keys = [names[place] for place in places]
        yield f"line {number}", [record[key] for key in keys]


def _table_records(stream: Stream, lines: Lines, columns: Columns) -> Records:
    header, delimiter, places = _header(stream, lines, columns)
    width = len(quoted_fields(header, delimiter) or header.split(delimiter))
    # The official tab-separated files quote nothing, and their sentences hold bare quote marks.
    bare = delimiter == "\t" and '"' not in header
    for number, line in lines:
        if not line.strip(delimiter + " \t"):
            continue
        fields = _fields(line, lines, delimiter, width, bare)
        if not max(places) < len(fields) or any(field.strip() for field in fields[width:]):
            raise stream.error(f"expected {width} fields, as in the header, but found {len(fields)}", number)
        yield f"line {number}", [fields[place] for place in places]


def _header(stream: Stream, lines: Lines, columns: Columns) -> tuple[str, str, list[int]]:
    refusals = []
    for number, line in itertools.islice(lines, _MOST_LINES_ABOVE_A_HEADER):
        delimiter = max(DELIMITERS, key=line.count)
        names = quoted_fields(line, delimiter) or line.split(delimiter)
        if places := _find(names, columns):
            return line, delimiter, places
        refusals.append(stream.error(_lacking(names, columns), number))
    raise refusals[0]


def _fields(line: str, following: Lines, delimiter: str, width: int, bare: bool) -> list[str]:
    """Split one record. A quote mark takes in further lines only when its own line is not a whole record."""
    plain = line.split(delimiter)
    if '"' not in line:
        return plain
    if bare and len(plain) == width:
        return [field[1:-1].replace('""', '"') if _ESCAPED.fullmatch(field) else field for field in plain]
    quoted = quoted_fields(line, delimiter)
    if quoted is not None:
        return quoted
    if len(plain) == width:
        return plain
    for _, more in itertools.islice(following, _MOST_LINES_IN_A_RECORD):
        line += "\n" + more
        if (quoted := quoted_fields(line, delimiter)) is not None:
            return quoted if len(quoted) == width else []
    return []


def _parquet_records(stream: Stream, columns: Columns) -> Records:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(stream.read_all()), page_checksum_verification=True)
        names = file.schema_arrow.names
        places = _find(names, columns)
        if places is None:
            raise InputError(f"{stream.name}: {_lacking(names, columns)}")
        wanted = [names[place] for place in places]
        size = count = 0
        for batch in file.iter_batches(4096, columns=wanted, use_threads=False):
            size += batch.nbytes
            if size > limits.CORPUS_BYTES:
                raise stream.error(f"is too large: unpacked, it passes the limit of {limits.CORPUS_BYTES:,} bytes")
            for values in zip(*(batch[name].to_pylist() for name in wanted), strict=True):
                count += 1
                yield f"row {count}", list(values)
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise stream.error(f"is a cut or damaged Parquet file: {str(error).strip()}") from None
