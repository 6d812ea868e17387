"""Named columns of a table of texts, from JSON Lines, TSV, CSV, Parquet or a DataFrame."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any

from debiaslab.errors import InputError, abridged
from debiaslab.io import limits
from debiaslab.io.delimited import DELIMITERS, TextRow, delimited_rows
from debiaslab.io.streams import open_stream
from debiaslab.io.text import decoded, lines_of

Records = Iterator[tuple[str, dict[str, Any]]]  # each record's place, such as "dev.tsv, line 7", and its values
Finder = Callable[[TextRow], dict[str, int]]  # of the wanted columns in a header

_MOST_LINES_TO_A_HEADER = 20


def read_table(
    source: Any,
    columns: Mapping[str, Sequence[str]],
    *,
    optional: Collection[str] = (),
    member: str | None = None,
    numbered: Collection[str] = (),
) -> list[tuple[str, dict[str, Any]]]:
    """The records of a file or a DataFrame, each with its place for messages. Text is trimmed.

    `columns` gives for each key the headings that it may have, the best first. An `optional` one that the table lacks
    is left out, and its empty cells are "". Where Parquet declares names for a column's numbers, they take their place,
    unless the column is `numbered`.
    """

    def find(header: TextRow) -> dict[str, int]:
        found = {key: place for key, names in columns.items() if (place := header.column(names)) is not None}
        if not found or columns.keys() - found - set(optional):
            wanted = ", ".join(" or ".join(names[:3]) for names in columns.values())
            present = abridged([repr(field[:30]) for field in header.fields])
            raise header.error(f"expected the columns {wanted}; found {present}")
        return found

    if not isinstance(source, str | PathLike):
        records = _frame_records(source, find)
    else:
        with open_stream(Path(source), member, limits.CORPUS_BYTES) as stream:
            if stream.peek().startswith(b"PAR1"):
                records = _parquet_records(stream.name, stream.read_all(), find, numbered)
            elif re.match(r"\s*[\[{]", text := decoded(stream.name, stream.read_all())):
                records = _json_records(stream.name, text, find)
            else:
                records = _delimited_records(stream.name, text, find, [*chain(*columns.values())], optional)
    table = list(records)
    for place, record in table:
        for key, value in record.items():
            if isinstance(value, str):
                record[key] = value.strip()
            elif value is None:
                if key not in optional:
                    raise InputError(f"{place}: the {key} is missing")
                record[key] = ""
    return table


def _frame_records(frame: Any, find: Finder) -> Records:
    if not hasattr(frame, "iloc") or frame.ndim != 2:
        raise InputError(f"expected a file's path or a DataFrame, not a {type(frame).__name__}")
    places = find(TextRow("the DataFrame", list(map(str, frame.columns))))
    for count, row in enumerate(frame.astype(object).where(frame.notna(), None).to_numpy(), 1):
        yield f"the DataFrame, row {count}", {key: row[place] for key, place in places.items()}


def _json_records(name: str, text: str, find: Finder) -> Records:
    keys: list[str] = []
    parse = json.JSONDecoder(strict=False).decode
    for number, line in enumerate(lines_of(text), 1):
        if line.isspace():
            continue
        place = f"{name}, line {number}"
        if not line.lstrip().startswith("{"):
            raise InputError(f"{place}: expected one JSON object on each line, not a JSON list or other text")
        try:
            record = parse(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{place}: the line is cut or is not JSON ({getattr(error, 'msg', error)})") from None
        if not keys or keys != list(record):
            keys = list(record)
            places = find(TextRow(place, keys))
        yield place, {key: record[keys[column]] for key, column in places.items()}


def _delimited_records(name: str, text: str, find: Finder, headings: list[str], optional: Collection[str]) -> Records:
    lines = list(islice(lines_of(text), _MOST_LINES_TO_A_HEADER))
    cells = (TextRow(name, re.split(f"[{DELIMITERS}]", line, maxsplit=limits.COLUMNS)) for line in lines)
    titles = next((count for count, row in enumerate(cells) if row.column(headings) is not None), 0)
    delimiter = max(DELIMITERS, key=lines[titles].count)
    rows = delimited_rows(name, "\n" * titles + text.split("\n", titles)[-1], delimiter)
    header = next(rows, TextRow(name, []))
    places, width = find(header), len(header.fields)
    last = max((place for key, place in places.items() if key not in optional), default=0)
    # GLUE's files give each annotator's label, however many there are, and the gold label last.
    is_ragged = delimiter == "\t" and header.column(["gold_label"]) == width - 1 and header.column(["label1"])
    for row in rows:
        if row.fields == ["```"]:  # the end of Markdown's fence, whose start is taken for a title
            continue
        if is_ragged:
            del row.fields[width - 1 : -1]
        if len(row.fields) > width:
            raise row.error(f"expected {width} fields, as in the header, but found {len(row.fields)}")
        if len(row.fields) <= last:
            raise row.error(f"the field {header.fields[last]} is empty or missing")
        yield row.place, dict(zip(places, row.at(*places.values()), strict=True))


def _parquet_records(name: str, data: bytes, find: Finder, numbered: Collection[str]) -> Records:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(data), page_checksum_verification=True)
        schema, size, count = file.schema_arrow, 0, 0
        wanted = {key: schema.names[place] for key, place in find(TextRow(name, schema.names)).items()}
        declared = json.loads((schema.metadata or {}).get(b"huggingface", "{}"))
        classes = {key: _class_names(declared, wanted[key]) for key in wanted.keys() - set(numbered)}
        for batch in file.iter_batches(4096, columns=wanted.values(), use_threads=False):
            size += batch.nbytes
            if size > limits.CORPUS_BYTES:
                raise InputError(f"{name} is too large: unpacked, it passes {limits.CORPUS_BYTES:,} bytes")
            for row in batch.to_pylist():
                count += 1
                record = {key: row[column] for key, column in wanted.items()}
                for key, names in classes.items():
                    if record[key] in range(len(names)):
                        record[key] = names[int(record[key])]
                yield f"{name}, row {count}", record
    except (pa.ArrowException, OSError, UnicodeDecodeError, json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{name} is a cut or damaged Parquet file: {str(error).strip()}") from None


def _class_names(declared: Any, column: str) -> list[str]:
    """As the hub's data sets declare them. Any level may be absent or null."""
    for key in ("info", "features", column, "names"):
        declared = declared.get(key) if isinstance(declared, dict) else None
    return declared if isinstance(declared, list) else []
