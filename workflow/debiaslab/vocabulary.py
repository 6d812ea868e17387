"""Choose words from a vocabulary: the plain ones, and those that lean most along a direction."""

import re
import string
from collections.abc import Collection
from itertools import islice

import numpy as np

from debiaslab.embedding import Array, Embedding, unit

_DIGIT_OR_PUNCTUATION = re.compile(f"[\\d{re.escape(string.punctuation.replace('_', ''))}]")


def is_plain(word: str) -> bool:
    """Bolukbasi's filter: under 20 characters, no digit, and no ASCII punctuation but the underscore."""
    return len(word) < 20 and not _DIGIT_OR_PUNCTUATION.search(word)


def plain_rows(embedding: Embedding, most: int) -> Array:
    """The rows of the first `most` plain words. An encoder's texts were chosen by the user, so all count."""
    rows = (row for row, word in enumerate(embedding.words) if embedding.takes_any_text or is_plain(word))
    return np.fromiter(islice(rows, most), np.int64)


def without(embedding: Embedding, rows: Array, excluded: Collection[str]) -> Array:
    return rows[~np.isin(rows, [embedding.index.get(word, -1) for word in excluded])]


def ranked(embedding: Embedding, rows: Array, direction: Array, *, cosine: bool = True) -> Array:
    """`rows`, from the word that points most against `direction` to the one that points most along it.

    A zero vector points nowhere, and is left out.
    """
    scores = np.empty(len(rows))
    for start in range(0, len(rows), 8192):
        vectors = embedding.take(rows[start : start + 8192]).astype(np.float64)
        along = (unit(vectors) if cosine else vectors) @ direction
        scores[start : start + 8192] = np.where(vectors.any(axis=1), along, np.nan)
    return rows[np.argsort(scores, kind="stable")[: np.count_nonzero(~np.isnan(scores))]]
