"""Analogies by 3CosAdd: a is to b as c is to the word nearest b − a + c, other than those three."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.errors import CoverageError, require_known
from debiaslab.io.benchmarks import read_analogies
from debiaslab.measures.lookup import find_items
from debiaslab.measures.resampling import numbered, resampled_means
from debiaslab.measures.score import Score

PARTS = {"all": slice(None), "semantic": slice(5), "syntactic": slice(5, None)}  # of Google's fourteen sections
# Whatever the dimensions, because on poor vectors most of these are scored against every question.
CANDIDATES_AT_ONCE = 1024


def analogies(
    embedding: Embedding,
    questions: str | Path | Mapping[str, Sequence[tuple[str, str, str, str]]],
    *,
    answers: str | Path | None = None,
    part: Literal["all", "semantic", "syntactic"] = "all",
    max_words: int | None = None,
    match: Match = "fallback",
    lowercase: bool = False,
    min_coverage: float = 0.5,
    bootstrap: int = 0,
    random_state: int = 0,
) -> Score:
    """The accuracy on Google's file, on MSR's with its `answers`, or on a mapping of sections to questions.

    The embedding must have the words of the share `min_coverage` of the questions. Those are scored whose words are
    among the first `max_words`, which are also the candidates. Questions with one answer tend to be right or wrong
    together, so the `bootstrap` resamples the answers.

    >>> embedding = Embedding(["man", "woman", "king", "queen", "apple"], [[1, 0], [1, 1], [3, 0], [3, 2], [0, -1]])
    >>> analogies(embedding, {"royal": [("man", "woman", "king", "queen")]}).accuracy
    1.0
    """
    require_known("part", part, PARTS)
    whole = read_analogies(questions, answers) if isinstance(questions, str | Path) else questions
    sections = dict(list(whole.items())[PARTS[part]])
    items = [question for section in sections.values() for question in section]
    rows, complete, score = find_items(embedding, items, match, lowercase, min_coverage)
    candidates = min(max_words or len(embedding), len(embedding))
    usable = (rows < candidates).all(axis=1)
    if not usable.any():
        raise CoverageError(f"no question has all its words among the first {candidates:,}", score.missing_words)
    section_of = np.repeat(np.arange(len(sections)), [len(x) for x in sections.values()])[complete[usable]]
    right = _answered_right(embedding, rows[usable], section_of, candidates)
    accuracy = float(right.mean())
    if len(right) < len(items) / 2:
        score.caveats.append(f"only {len(right):,} of {len(items):,} questions could be asked")
    return replace(
        score,
        value=accuracy,
        replicates=resampled_means(right, numbered(rows[usable, 3].tolist()), bootstrap, random_state),
        resampled=[len(items), len(right), score.missing_words],
        bounds=(0, 1),
        scored=len(right),
        details={"accuracy": accuracy, "correct": int(right.sum()), "candidates": candidates},
    )


def _answered_right(embedding: Embedding, questions: Array, section_of: Array, candidates: int) -> Array:
    """Whether no candidate scores above the expected answer.

    Questions share few words, so each block of candidates is multiplied with those words only. A question drops out
    once it is beaten.
    """
    rows, places = np.unique(questions, return_inverse=True)
    vectors = unit(embedding.take(rows))
    a, b, c, d = places.reshape(questions.shape).T
    bar = np.einsum("ij,ij->i", vectors[b] - vectors[a] + vectors[c], vectors[d])
    bar[(d == a) | (d == b) | (d == c)] = np.inf  # the mark of a question that is lost
    sections = [_Section(np.flatnonzero(section_of == section), a, b, c) for section in np.unique(section_of)]
    for place, block in embedding.blocks(candidates, CANDIDATES_AT_ONCE):
        cosines = vectors @ unit(block).T
        for section in sections:
            question, column = section.above(bar, cosines)
            is_rival = (questions[question] != place.start + column[:, None]).all(axis=1)
            bar[question[is_rival]] = np.inf
    return np.isfinite(bar)


class _Section:
    """Questions that are made of few distinct pairs (a, b) and few distinct words c."""

    def __init__(self, questions: Array, a: Array, b: Array, c: Array) -> None:
        self.questions = questions[np.argsort(c[questions])]
        (self.a, self.b), pair_of = np.unique([a[self.questions], b[self.questions]], axis=1, return_inverse=True)
        self.pair_of = pair_of.ravel()
        self.c, self.starts, self.counts = np.unique(c[self.questions], return_index=True, return_counts=True)

    def above(self, bar: Array, cosines: Array) -> tuple[Array, Array]:
        """Each question and column of `cosines` whose score is above that question's `bar`."""
        offsets = cosines[self.b] - cosines[self.a]
        thirds = cosines[self.c]
        bar = bar[self.questions]
        # Nearly all columns fall short of the lowest bar of a c even with their best pair, and are never scored.
        may_reach = offsets.max(axis=0) + thirds > np.minimum.reduceat(bar, self.starts)[:, None]
        third, column = np.divmod(np.flatnonzero(may_reach), cosines.shape[1])
        counts = self.counts[third]  # each remaining column meets all the questions of its c
        asked = np.repeat(self.starts[third] - counts.cumsum() + counts, counts) + np.arange(counts.sum())
        third = np.repeat(third, counts)
        column = np.repeat(column, counts)
        is_above = offsets[self.pair_of[asked], column] + thirds[third, column] > bar[asked]
        return self.questions[asked[is_above]], column[is_above]
