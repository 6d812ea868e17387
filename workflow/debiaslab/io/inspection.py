"""Facts about a file of vectors, for someone who is about to use it."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.embedding import Embedding
from debiaslab.io.vectors import read_vectors_with_info

EXAMPLES = 5
# What pandas reads as a missing value, unless it is told otherwise.
_MISSING_VALUES = {"nan", "NaN", "-nan", "-NaN", "null", "NULL", "None", "NA", "N/A", "n/a", "#N/A", "#NA", "<NA>"}
_ODD_TOKENS: dict[str, Callable[[str], Any]] = {
    "with_spaces": re.compile(r"[ \t]").search,
    "with_unicode_spaces": re.compile(r"[^\S \t]").search,
    "with_control_characters": re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b-\u200f\ufeff]").search,
    "with_replacement_characters": re.compile("\ufffd").search,
    "not_composed": lambda word: not unicodedata.is_normalized("NFC", word),
    "like_missing_values": _MISSING_VALUES.__contains__,
}


def describe_vectors(
    path: str | Path, *, member: str | None = None, encoding: str = "utf-8", skip_undecodable: bool = False
) -> tuple[Embedding, dict[str, Any]]:
    """Read the file, and describe it in values that JSON can hold. Odd tokens are listed by kind."""
    embedding, info = read_vectors_with_info(path, member, encoding, skip_undecodable)
    words = embedding.words
    zero = [words[rows.start + row] for rows, block in embedding.blocks() for row in np.flatnonzero(~block.any(axis=1))]
    odd = {kind: list(filter(is_odd, words)) for kind, is_odd in _ODD_TOKENS.items()}
    return embedding, {
        "file": str(path),
        "member": info["member"],
        "format": info["format"],
        "words": len(embedding),
        "dimensions": embedding.dim,
        "casing": "lower" if embedding.is_lowercase else "mixed",
        "duplicates": info["duplicates"],
        "skipped": info["skipped"],
        "zero_vectors": _counted(zero),
        "odd_tokens": {kind: _counted(tokens) for kind, tokens in odd.items() if tokens},
    }


def _counted(words: list[str]) -> dict[str, Any]:
    return {"count": len(words), "examples": words[:EXAMPLES]}
