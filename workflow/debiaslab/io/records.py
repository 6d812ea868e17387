"""Named columns of a corpus, from JSON Lines, TSV, CSV or Parquet."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from debiaslab.errors import InputError, abridged
from debiaslab.io import limits
from debiaslab.io.delimited import DELIMITERS, TextRow, delimited_rows
from debiaslab.io.streams import open_stream
from debiaslab.io.text import decoded

Columns = Sequence[Sequence[str]]  # for each column, the names that it may have, best first
Records = Iterator[tuple[str, list[Any]]]  # each record's place, such as "dev.tsv, line 7", and its values

_MOST_LINES_ABOVE_A_HEADER = 10


def read_records(path: str | Path, member: str | None, columns: Columns, named: Collection[int]) -> Records:
    """In the `named` columns, a class's number gives way to the name that the file declares for it."""
    with open_stream(path, member, limits.CORPUS_BYTES) as stream:
        if stream.peek().startswith(b"PAR1"):
            return _parquet_records(stream.name, stream.read_all(), columns, named)
        text = decoded(stream.name, stream.read_all())
    if re.match(r"\s*\[", text):
        raise stream.error("expected one JSON object on each line, not a JSON list", 1)
    return (_json_records if re.match(r"\s*\{", text) else _table_records)(stream.name, text, columns)


def _places(header: TextRow, columns: Columns) -> list[int]:
    found = [place for names in columns if (place := header.column(names)) is not None]
    if len(found) < len(columns):
        wanted = ", ".join(" or ".join(names[:3]) for names in columns)
        raise header.error(f"expected the columns {wanted}; found {abridged([repr(x[:30]) for x in header.fields])}")
    return found


def _json_records(name: str, text: str, columns: Columns) -> Records:
    keys: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        place = f"{name}, line {number}"
        try:
            record = json.loads(line, strict=False) if line.strip() else {}
        except (ValueError, RecursionError) as error:
            raise InputError(f"{place}: the line is cut or is not JSON ({getattr(error, 'msg', error)})") from None
        if not isinstance(record, dict):
            raise InputError(f"{place}: expected a JSON object")
        if line.strip():
            if not keys or not all(key in record for key in keys):
                keys = [list(record)[column] for column in _places(TextRow(place, list(record)), columns)]
            yield place, [record[key] for key in keys]


def _table_records(name: str, text: str, columns: Columns) -> Records:
    first_lines = text[: limits.LINE_BYTES].strip().split("\n", _MOST_LINES_ABOVE_A_HEADER)[:-1] or [text]
    lines = [TextRow(name, re.split(f"[{DELIMITERS}]", line)) for line in first_lines]
    above = next((i for i, line in enumerate(lines) if line.column(columns[0]) is not None), 0)
    rows = delimited_rows(name, text, delimiter := max(DELIMITERS, key=first_lines[above].count))
    titles = sum(any(line.fields) for line in lines[:above])
    header = next(islice(rows, titles, None), TextRow(name, []))
    places, width = _places(header, columns), len(header.fields)
    # GLUE's files give each annotator's label, however many there are, and the gold label last.
    is_ragged = delimiter == "\t" and header.column(["gold_label"]) == width - 1 and header.column(["label1"])
    for row in rows:
        fields = [*row.fields[: width - 1], row.fields[-1]] if is_ragged and len(row.fields) > width else row.fields
        if len(fields) > width:
            raise row.error(f"expected {width} fields, as in the header, but found {len(fields)}")
        if len(fields) <= max(places):
            raise row.error(f"the field {header.fields[max(places)]} is empty or missing")
        yield row.place, [fields[place] for place in places]


def _parquet_records(name: str, data: bytes, columns: Columns, named: Collection[int]) -> Records:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(data), page_checksum_verification=True)
        schema, size, count = file.schema_arrow, 0, 0
        wanted = [schema.names[place] for place in _places(TextRow(name, schema.names), columns)]
        features = json.loads((schema.metadata or {}).get(b"huggingface", "{}")).get("info", {}).get("features", {})
        classes = {i: dict(enumerate(features.get(wanted[i], {}).get("names", ()))) for i in named}
        for batch in file.iter_batches(4096, columns=wanted, use_threads=False):
            if (size := size + batch.nbytes) > limits.CORPUS_BYTES:
                raise InputError(f"{name} is too large: unpacked, it passes {limits.CORPUS_BYTES:,} bytes")
            for values in zip(*(batch[column].to_pylist() for column in wanted), strict=True):
                count += 1
                yield (
                    f"{name}, row {count}",
                    [classes[i].get(x, x) if classes.get(i) else x for i, x in enumerate(values)],
                )
    except (pa.ArrowException, OSError, UnicodeDecodeError, json.JSONDecodeError) as error:
        raise InputError(f"{name} is a cut or damaged Parquet file: {str(error).strip()}") from None
