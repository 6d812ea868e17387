"""Analogies by 3CosAdd: a is to b as c is to the word nearest b − a + c, other than those three."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.errors import CoverageError
from debiaslab.measures.base import Result, find_items

Question = tuple[str, str, str, str]


@dataclass(frozen=True, kw_only=True)
class AnalogyResult(Result):
    accuracy: float
    correct: int
    scored: int
    total: int
    sections: dict[str, tuple[int, int]]  # correct and scored


def analogies(
    embedding: Embedding,
    sections: Mapping[str, Sequence[Question]],
    *,
    max_words: int | None = None,
    match: Match = "fallback",
) -> AnalogyResult:
    """Score the questions whose four words are among the first `max_words`, which are also the candidates."""
    rows, coverage = find_items(embedding, [question for section in sections.values() for question in section], match)
    section_of = np.repeat(np.arange(len(sections)), [len(section) for section in sections.values()])
    candidates = min(max_words or len(embedding), len(embedding))
    usable = ((rows >= 0) & (rows < candidates)).all(axis=1)
    if not usable.any():
        raise CoverageError(f"no question has all its words among the first {candidates:,}", coverage["missing_words"])
    section_of = section_of[usable]
    right = _answered_right(embedding, rows[usable], section_of, candidates)
    counts = {
        name: (int(right[section_of == i].sum()), int((section_of == i).sum())) for i, name in enumerate(sections)
    }
    return AnalogyResult(
        accuracy=float(right.mean()), correct=int(right.sum()), scored=len(right), total=len(rows), sections=counts,
        **coverage,
    )  # fmt: skip


def _answered_right(embedding: Embedding, questions: Array, section_of: Array, candidates: int) -> Array:
    """Whether no candidate scores above the expected answer.

    Questions share few words, so each block of candidates is multiplied with those words only. A question drops out
    once it is beaten, and a bound discards nearly every candidate before any open question is scored against it.
    """
    rows, places = np.unique(questions, return_inverse=True)
    vectors = unit(embedding.take(rows))
    a, b, c, d = places.reshape(questions.shape).T
    to_beat = np.einsum("ij,ij->i", vectors[b] - vectors[a] + vectors[c], vectors[d])
    right = (d != a) & (d != b) & (d != c)
    for place, block in embedding.blocks(candidates):
        cosines = vectors @ unit(block).T
        for section in np.unique(section_of[right]):
            open_ = np.flatnonzero(right & (section_of == section))
            columns = _contenders(cosines, a[open_], b[open_], c[open_], to_beat[open_])
            contending = cosines[:, columns]
            scores = contending[b[open_]] - contending[a[open_]] + contending[c[open_]]
            question, column = np.nonzero(scores > to_beat[open_, None])
            rival = (questions[open_[question]] != place.start + columns[column, None]).all(axis=1)
            right[open_[question[rival]]] = False
    return right


def _contenders(cosines: Array, a: Array, b: Array, c: Array, to_beat: Array) -> Array:
    """The columns that could beat some question: the best b − a plus a c reaches that c's lowest bar."""
    first, second = np.divmod(np.unique(a * len(cosines) + b), len(cosines))
    thirds, which = np.unique(c, return_inverse=True)
    lowest_bar = np.full(len(thirds), np.inf, dtype=np.float32)
    np.minimum.at(lowest_bar, which, to_beat)
    bound = (cosines[second] - cosines[first]).max(axis=0) + (cosines[thirds] - lowest_bar[:, None]).max(axis=0)
    return np.flatnonzero(bound > -1e-5)  # with room for rounding
