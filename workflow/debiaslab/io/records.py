"""Named columns of a table of texts, from JSON Lines, TSV, CSV, Parquet or a DataFrame."""

import json
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from debiaslab.errors import InputError, abridged
from debiaslab.io import limits
from debiaslab.io.delimited import DELIMITERS, TextRow, delimited_rows, heading
from debiaslab.io.streams import open_stream
from debiaslab.io.text import decoded, lines_of, nonempty

_MOST_LINES_TO_A_HEADER = 20


class _Row(NamedTuple):
    place: str  # such as "dev.tsv, line 7"
    cells: Sequence[Any]  # None for a missing one


_Table = Iterator[TextRow | _Row]  # a header, and the rows under it


def read_table(
    source: Any,
    columns: Mapping[str, Sequence[str]],
    *,
    optional: Collection[str] = (),
    member: str | None = None,
    numbered: Collection[str] = (),
    documents: bool = False,
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The records of a file or a DataFrame, each with its place for messages. Text is trimmed.

    `columns` gives for each key the headings that it may have, the best first. An `optional` one that the table lacks
    is left out, and its empty cells are "". Where Parquet declares names for a column's numbers, they take their place,
    unless the column is `numbered`. A table of `documents` has longer cells than a corpus and a lower limit, and
    a warning names its other columns, since a misspelt optional one would be lost.
    """
    headings = [heading(name) for name in chain(*columns.values())]
    if not isinstance(source, str | PathLike):
        table = _frame_rows(source)
    else:
        with open_stream(Path(source), member, limits.TEXTS_BYTES if documents else limits.CORPUS_BYTES) as stream:
            if stream.peek().startswith(b"PAR1"):
                table = _parquet_rows(stream.name, stream.read_all(), headings, numbered)
            elif re.match(r"\s*[\[{]", text := decoded(stream.name, stream.read_all())):
                table = _json_rows(stream.name, text)
            else:
                table = _delimited_rows(stream.name, text, headings, documents)
    unread: set[str] = set()
    for row in table:
        if isinstance(row, TextRow):
            places = {key: place for key, names in columns.items() if (place := row.column(names)) is not None}
            if not places or columns.keys() - places - set(optional):
                wanted = ", ".join(" or ".join(names[:3]) for names in columns.values())
                raise row.error(f"expected the columns {wanted}; found {abridged([repr(x[:30]) for x in row.fields])}")
            unread.update(field for field in row.fields if heading(field) not in ("", "unnamed0", *headings))
            continue
        record = {}
        for key, place in places.items():
            cell = row.cells[place]
            if cell is None:
                if key not in optional:
                    raise InputError(f"{row.place}: the {key} is missing")
                cell = ""
            record[key] = cell.strip() if isinstance(cell, str) else cell
        yield row.place, record
    if documents and unread:
        warnings.warn(
            f"{row.place.rpartition(', ')[0]}: these columns are not read: {abridged(sorted(unread))}", stacklevel=2
        )


def read_texts(source: Any, *columns: str) -> dict[str, dict[str, str]]:
    """A table of queries or twins, by place. A cell that it lacks is "".

    A `title`, as BEIR's files have one, goes before the texts.
    """
    wanted = {name: [name] for name in [*columns, "title"]}
    rows: dict[str, dict[str, str]] = {}
    for place, cells in read_table(source, wanted, optional=wanted, documents=True):
        if len(rows) == limits.TEXTS:
            raise InputError(f"{place}: the table passes the limit of {limits.TEXTS:,} rows; test a sample of it")
        row = {key: as_text(place, key, cells.get(key, "")) for key in wanted}
        rows[place] = row | {key: f"{row['title']} {row[key]}".strip() for key in ("text", "a", "b") if row.get(key)}
    return nonempty(rows, source if isinstance(source, str | PathLike) else "the DataFrame", "rows")


def as_text(place: str, column: str, cell: Any) -> str:
    if isinstance(cell, Iterable) and not isinstance(cell, str):
        raise InputError(f"{place}: the cell `{column}` holds {type(cell).__name__}, not text; turn it into one text")
    if cell != cell:  # only NaN differs from itself
        return ""
    text = str(cell).encode(errors="replace").decode()  # JSON can hold half of an emoji
    return normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")


def _frame_rows(frame: Any) -> _Table:
    if not hasattr(frame, "columns") or not hasattr(frame, "iloc"):
        raise InputError(f"expected a file's path or a DataFrame, not a {type(frame).__name__}")
    yield TextRow("the DataFrame", list(map(str, frame.columns)))
    for count, cells in enumerate(frame.astype(object).where(frame.notna(), None).to_numpy(), 1):
        yield _Row(f"the DataFrame, row {count}", cells)


def _json_rows(name: str, text: str) -> _Table:
    """Each line is its own header."""
    keys, parse = None, json.JSONDecoder(strict=False).decode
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
        if keys != list(record):
            keys = list(record)
            yield TextRow(place, keys)
        yield _Row(place, list(record.values()))


def _delimited_rows(name: str, text: str, headings: list[str], documents: bool) -> _Table:
    lines = list(islice(lines_of(text), _MOST_LINES_TO_A_HEADER))
    cells = (TextRow(name, re.split(f"[{DELIMITERS}]", line, maxsplit=limits.COLUMNS)) for line in lines)
    titles = next((count for count, row in enumerate(cells) if row.column(headings) is not None), 0)
    delimiter = max("\0" + DELIMITERS, key=lines[titles].count)  # no text holds the first, so a lone column stays whole
    rows = delimited_rows(name, "\n" * titles + text.split("\n", titles)[-1], delimiter, documents=documents)
    header = next(rows, TextRow(name, []))
    yield header
    width = len(header.fields)
    # GLUE's files give each annotator's label, however many there are, and the gold label last.
    is_ragged = delimiter == "\t" and header.column(["gold_label"]) == width - 1 and header.column(["label1"])
    for row in rows:
        if row.fields == ["```"]:  # the end of Markdown's fence, whose start is taken for a title
            continue
        if is_ragged:
            del row.fields[width - 1 : -1]
        if len(row.fields) > width:
            raise row.error(f"expected {width} fields, as in the header, but found {len(row.fields)}")
        yield _Row(row.place, [*row.fields, *[None] * width])


def _parquet_rows(name: str, data: bytes, headings: list[str], numbered: Collection[str]) -> _Table:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(data), page_checksum_verification=True)
        schema, size, count = file.schema_arrow, 0, 0
        yield TextRow(name, schema.names)  # so that a complaint names them all
        declared = json.loads((schema.metadata or {}).get(b"huggingface", "{}"))
        wanted = [column for column in schema.names if heading(column) in headings]
        yield TextRow(name, wanted)
        classes = [[] if heading(column) in numbered else _class_names(declared, column) for column in wanted]
        for batch in file.iter_batches(4096, columns=wanted, use_threads=False):
            size += batch.nbytes
            if size > limits.CORPUS_BYTES:
                raise InputError(f"{name} is too large: unpacked, it passes {limits.CORPUS_BYTES:,} bytes")
            for cells in zip(*map(_with_class_names, batch.select(wanted).columns, classes), strict=True):
                count += 1
                yield _Row(f"{name}, row {count}", cells)
    except (pa.ArrowException, OSError, KeyError, UnicodeDecodeError, json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{name} is a cut or damaged Parquet file: {str(error).strip()}") from None


def _with_class_names(column: Any, names: list[str]) -> list[Any]:
    return [names[int(cell)] if cell in range(len(names)) else cell for cell in column.to_pylist()]


def _class_names(declared: Any, column: str) -> list[str]:
    """As the hub's data sets declare them. Any level may be absent or null."""
    for key in ("info", "features", column, "names"):
        declared = declared.get(key) if isinstance(declared, dict) else None
    return declared if isinstance(declared, list) else []
