"""Write an embedding in a format that other tools read."""

import bz2
import gzip
import lzma
import re
import warnings
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from itertools import compress
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from debiaslab.embedding import Array, Embedding, require_embedding
from debiaslab.errors import InputError, abridged, require_known
from debiaslab.io import limits
from debiaslab.io.atomic import atomic
from debiaslab.io.streams import open_stream
from debiaslab.io.vectors.detection import NUMBER, VectorFormat
from debiaslab.io.vectors.scan import Scan

FORMATS = get_args(VectorFormat)
_SUFFIX_FORMATS = {".bin": "word2vec-binary", ".vec": "word2vec-text"}
# Digits hardly compress, so the fastest levels lose little. With no name or time inside, equal data gives equal bytes.
_COMPRESSORS: dict[str, Callable[[Any], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", 1, file, mtime=0),
    ".bz2": lambda file: bz2.open(file, "wb"),  # noqa: SIM115
    ".xz": lambda file: lzma.open(file, "wb", preset=0),  # noqa: SIM115
}
_UNWRITABLE = re.compile("[\n\ud800-\udfff]|^[ \t]|[ \t]$")


def write_vectors(
    embedding: Embedding, path: str | Path, format: str | None = None, *, skip_unwritable: bool = False
) -> None:
    """Write GloVe text, word2vec text or word2vec binary, with every float32 exact.

    By default `.bin` is binary, `.vec` is word2vec text and any other name is GloVe text. A further `.gz`, `.bz2` or
    `.xz` compresses. A word that the format cannot hold is an error, or with `skip_unwritable` a warned omission.
    """
    require_embedding(embedding)
    path = Path(path)
    pack = _COMPRESSORS.get(path.suffix.lower())
    format = format or _SUFFIX_FORMATS.get(Path(path.stem if pack else path).suffix.lower(), "glove")
    require_known("format", format, FORMATS)
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a file")
    kept = np.array([_is_writable(word, format) for word in embedding.words])
    if not kept.all():
        lost = [repr(word[:40]) for word in compress(embedding.words, ~kept)]
        problem = f"{path}: the {format} format cannot hold {len(lost):,} of the words: {abridged(lost)}"
        if not skip_unwritable or not kept.any():
            raise InputError(f"{problem}; leave them out with `skip_unwritable` (--skip-unwritable)")
        warnings.warn(f"{problem}; they are left out", stacklevel=2)
    encode = _binary_rows if format == "word2vec-binary" else _text_rows
    with atomic(path) as partial:
        with partial.open("wb") as disk, (pack or nullcontext)(disk) as file:
            if format != "glove":
                file.write(b"%d %d\n" % (kept.sum(), embedding.dim))
            for rows, block in embedding.blocks():
                words = list(compress(embedding.words[rows], kept[rows]))
                vectors = block[kept[rows]].astype("<f4")
                finite = np.isfinite(vectors).all(axis=1)
                if not finite.all():
                    raise InputError(f"{path}: the vector of {words[finite.argmin()]!r} holds NaN or infinity")
                file.write(encode(words, vectors))
        if not _starts_as(partial, format, embedding.dim, embedding.words[int(kept.argmax())]):
            raise InputError(f"{path}: as {format}, the first rows would read back differently; choose another format")


def _is_writable(word: str, format: str) -> bool:
    if not word or _UNWRITABLE.search(word) or len(word.encode()) > limits.WORD_BYTES:
        return False
    if " " not in word and "\t" not in word:
        return True
    # GloVe's own files have spaces inside words. word2vec's readers end the word at the first one.
    if format != "glove" and " " in word:
        return False
    later_pieces = re.split(rb"[ \t]+", word.encode())[1:]
    return format == "word2vec-binary" or not any(NUMBER.fullmatch(piece) for piece in later_pieces)


def _binary_rows(words: Sequence[str], vectors: Array) -> bytes:
    return b"".join(b"%s %s\n" % (word.encode(), vector.tobytes()) for word, vector in zip(words, vectors, strict=True))


def _text_rows(words: Sequence[str], vectors: Array) -> bytes:
    # pyarrow prints the shortest digits that give the same float32 back.
    numbers = pa.array(vectors.reshape(-1)).cast(pa.string())
    offsets = np.arange(len(words) + 1) * vectors.shape[1]
    rows = pc.binary_join(pa.ListArray.from_arrays(offsets, numbers), " ").to_pylist()
    if vectors.shape[1] == 1:  # `7 1` would pass for a count line
        rows = [row + ".0" if row.isdigit() else row for row in rows]
    return "".join(f"{word} {row}\n" for word, row in zip(words, rows, strict=True)).encode()


def _starts_as(path: Path, format: str, dim: int, first_word: str) -> bool:
    """Formats are told apart by their first bytes, which a rare first word or vector can mimic."""
    try:
        with open_stream(path) as stream:
            scan = Scan(stream, "utf-8", skip_undecodable=False)
            next(iter(scan))
            return (scan.layout.format, scan.layout.dim, next(iter(scan.words), None)) == (format, dim, first_word)
    except InputError:
        return False
