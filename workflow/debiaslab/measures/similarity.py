"""Agreement with human similarity ratings, as in WordSim-353."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.measures.base import Result, find_items
from debiaslab.measures.ect import spearman


@dataclass(frozen=True, kw_only=True, repr=False)
class SimilarityResult(Result):
    correlation: float
    scored: int
    total: int
    replicates: Array = field(repr=False)


def word_similarity(
    embedding: Embedding,
    ratings: Sequence[tuple[str, str, float]],
    *,
    match: Match = "fallback",
    bootstrap: int = 0,
    random_state: int = 0,
) -> SimilarityResult:
    """Spearman's correlation between cosine and rating, over the pairs whose two words are in the embedding."""
    rows, coverage = find_items(embedding, [rating[:2] for rating in ratings], match)
    complete = (rows >= 0).all(axis=1)
    first, second = (unit(embedding.take(side).astype(np.float64)) for side in rows[complete].T)
    cosines, rated = (first * second).sum(axis=1), np.array([rating[2] for rating in ratings])[complete]
    drawn = np.random.default_rng(random_state).integers(len(rated), size=(bootstrap, len(rated)))
    return SimilarityResult(
        correlation=spearman(cosines, rated), scored=len(rated), total=len(ratings),
        replicates=np.array([spearman(cosines[pairs], rated[pairs]) for pairs in drawn]), **coverage,
    )  # fmt: skip
