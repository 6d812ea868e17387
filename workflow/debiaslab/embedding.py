"""Words with their vectors, and the one rule by which listed words are looked up."""

import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from debiaslab.errors import CoverageError, InputError, abridged, require_known

Array = NDArray[Any]
Rows = Array | slice
Match = Literal["exact", "fallback", "frequent"]

# Blocks of about 1 MB stay in the processor's cache between the passes of a transform.
BLOCK_VALUES = 2**18


def unit(vectors: Array) -> Array:
    """Scale along the last axis to length 1. Zero vectors stay zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    return vectors / np.where(lengths > 0, lengths, 1)


@dataclass(frozen=True)
class Found:
    """The part of a word list that an embedding holds, in the list's order."""

    words: list[str]
    rows: Array
    vectors: Array  # float64
    missing: list[str]
    notes: dict[str, str]  # listed word -> the spelling used in its place, or why it counts as missing
    other_keys: Sequence[str] = ()  # some of the embedding's own, if it holds nothing of the list

    def require_all(self, purpose: str) -> "Found":
        if self.missing or not self.words:
            raise InputError(f"the embedding lacks words needed for {purpose}: {self.lacking() or 'none were given'}")
        return self

    def require_half(self, name: str) -> "Found":
        if len(self.words) < max(len(self.missing), 1):
            listed = len(self.words) + len(self.missing)
            raise CoverageError(
                f"only {len(self.words)} of the {listed} words of {name} are in the embedding; "
                f"it lacks {self.lacking()}",
                self.missing,
            )
        return self

    def lacking(self) -> str:
        lacking = abridged([f"{word} ({self.notes[word]})" if word in self.notes else word for word in self.missing])
        if self.other_keys:
            lacking += f"; its own keys look like {' and '.join(map(repr, self.other_keys))}"
        return lacking


class Embedding:
    """Words and one float32 vector for each. Of a repeated word, the first is kept.

    Methods and measures read through `take` and `blocks`, so a subclass can map, check or compute rows on demand.

    >>> embedding = Embedding(["he", "she"], [[1, 0], [0, 1]])
    >>> embedding["she"]
    array([0., 1.], dtype=float32)
    """

    words: Sequence[str]
    dim: int
    has_vocabulary = True  # an encoder may have no `words`
    takes_any_text = False
    twins: Sequence[tuple[str, str]] = ()  # an encoder's pairs of texts, from which methods take their groups
    # What a model counts on, and a method must therefore keep: outputs of unit length, or each token's own length.
    lengths: Literal["any", "unit", "own"] = "any"

    def __init__(self, words: Iterable[str], vectors: ArrayLike) -> None:
        self.words = tuple(words)
        matrix = _checked_matrix(self.words, vectors)
        if len(self.index) < len(self.words):
            warnings.warn(
                f"{len(self.words) - len(self.index)} repeated words: the first of each is kept", stacklevel=2
            )
            matrix = matrix[sorted(self.index.values())]
            self.words = tuple(dict.fromkeys(self.words))
            del self.index
        self.dim = matrix.shape[1]
        self._matrix = matrix.view()
        self._matrix.flags.writeable = False

    @cached_property
    def index(self) -> Mapping[str, int]:
        """The row of each word."""
        return dict(zip(reversed(self.words), range(len(self.words) - 1, -1, -1), strict=True))

    @property
    def row_keys(self) -> Sequence[str]:
        """What each row stands for. An encoder has more than its `words`: every text that has been looked up."""
        return self.words

    @property
    def vectors(self) -> Array:
        """The whole matrix, read-only."""
        return self._matrix

    def take(self, rows: Rows) -> Array:
        """Some rows of the matrix. The result may be a read-only view."""
        return self._matrix[rows]

    def blocks(self, stop: int | None = None, size: int | None = None) -> Iterator[tuple[slice, Array]]:
        """The first `stop` rows (by default all), in blocks of `size` rows or about 1 MB, each with its place."""
        stop = len(self) if stop is None else min(stop, len(self.row_keys))
        size = size or max(1, BLOCK_VALUES // self.dim)
        for start in range(0, stop, size):
            rows = slice(start, min(start + size, stop))
            yield rows, self.take(rows)

    @property
    def is_lowercase(self) -> bool:
        """Whether the text was lower-cased. A few special tokens such as `<UNK>` do not count."""
        sample = self.words[:10_000]
        return sum(word != word.lower() for word in sample) <= len(sample) // 200

    def find(self, words: Iterable[str], match: Match = "exact") -> Found:
        """Look up a word list. A word whose vector is all zeros has no direction, and counts as missing.

        `exact` takes a word only as written. `fallback` tries it as written, then with composed and decomposed
        accents, then those three in lower case, then capitalised, as a cased embedding has the lists' lower-case names.
        `frequent` takes the earliest row that has the word in any casing.
        """
        if isinstance(words, str):
            raise InputError(f"expected a list of words, not the single text {words!r}")
        listed = list(words)
        rows = np.array(self._rows(listed, match), dtype=np.int64)
        present = np.flatnonzero(rows >= 0)
        vectors = self.take(rows[present]).astype(np.float64)
        nonzero = vectors.any(axis=1)
        notes = {listed[i]: "its vector is all zeros" for i in present[~nonzero]}
        kept = present[nonzero]
        notes |= {listed[i]: f"found as {self.row_keys[rows[i]]}" for i in kept if self.row_keys[rows[i]] != listed[i]}
        missing = [listed[i] for i in np.setdiff1d(np.arange(len(listed)), kept)]
        other_keys = [self.row_keys[0], self.row_keys[len(self.row_keys) // 2]] if listed and not len(present) else []
        return Found([listed[i] for i in kept], rows[kept], vectors[nonzero], missing, notes, other_keys)

    def _rows(self, words: list[str], match: Match) -> list[int]:
        require_known("match rule", match, get_args(Match))
        if match == "frequent":
            wanted = {word.lower() for word in words}
            earliest: dict[str, int] = {}
            for row, word in enumerate(self.words):
                if word.lower() in wanted:
                    earliest.setdefault(word.lower(), row)
            return [earliest.get(word.lower(), -1) for word in words]
        index = self.index
        if match == "exact":
            return [index.get(word, -1) for word in words]
        return [next((index[form] for form in _spellings(word) if form in index), -1) for word in words]

    def __getitem__(self, word: str) -> Array:
        if word not in self:
            raise KeyError(word)
        return self.take(np.array(self._rows([word], "exact")))[0]

    def __contains__(self, word: object) -> bool:
        return word in self.index

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Embedding of {len(self):,} words in {self.dim} dimensions>"


class Transformed(Embedding):
    """An embedding seen through a function of (words, their vectors). Only the rows that are read get computed."""

    def __init__(self, source: Embedding, apply: Callable[[Sequence[str], Array], Array]) -> None:
        self.source = source
        self._apply = apply
        self.has_vocabulary = source.has_vocabulary
        self.takes_any_text = source.takes_any_text
        self.twins = source.twins
        self.lengths = source.lengths
        self.dim = self.take(slice(0, 1)).shape[1]

    @property
    def words(self) -> Sequence[str]:  # type: ignore[override]
        return self.source.words

    @property
    def row_keys(self) -> Sequence[str]:
        return self.source.row_keys

    @property
    def index(self) -> Mapping[str, int]:
        return self.source.index

    @property
    def is_lowercase(self) -> bool:
        return self.source.is_lowercase

    @cached_property
    def vectors(self) -> Array:
        matrix = np.empty((len(self), self.dim), dtype=np.float32)
        for rows, block in self.blocks():
            matrix[rows] = block
        matrix.flags.writeable = False
        return matrix

    def take(self, rows: Rows) -> Array:
        keys = self.row_keys
        words = keys[rows] if isinstance(rows, slice) else [keys[row] for row in rows]
        return np.asarray(self._apply(words, self.source.take(rows)), dtype=np.float32)

    def _rows(self, words: list[str], match: Match) -> list[int]:
        return self.source._rows(words, match)

    def __contains__(self, word: object) -> bool:
        return word in self.source


def require_embedding(embedding: object) -> None:
    if not isinstance(embedding, Embedding):
        raise InputError(
            f"expected an Embedding, not {type(embedding).__name__}: "
            "make one with load, Embedding, from_gensim or from_transformers"
        )


def _spellings(word: str) -> list[str]:
    forms = [word, unicodedata.normalize("NFC", word), unicodedata.normalize("NFD", word)]
    return [case(form) for case in (str, str.lower, str.capitalize) for form in forms]


def _checked_matrix(words: Sequence[str], vectors: ArrayLike) -> Array:
    try:
        with np.errstate(over="ignore"):
            matrix = np.asarray(vectors, dtype=np.float32)
    except (TypeError, ValueError, RuntimeError) as error:  # the last is torch's, for a tensor with a gradient
        raise InputError(f"the vectors are not a matrix of numbers: {error}") from None
    if matrix.ndim != 2 or len(matrix) != len(words) or not matrix.size:
        raise InputError(f"expected one row for each of {len(words):,} words, but the shape is {matrix.shape}")
    if not all(isinstance(word, str) for word in words):
        raise InputError("every word must be a string")
    # The extremes reveal NaN and infinity without a second matrix.
    if not np.isfinite([matrix.min(), matrix.max()]).all():
        row = np.flatnonzero(~np.isfinite(matrix).all(axis=1))[0]
        raise InputError(f"the vector of {words[row]!r} holds NaN or infinity")
    return matrix
