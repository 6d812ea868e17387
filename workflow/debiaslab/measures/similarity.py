"""Agreement with human similarity ratings, as in WordSim-353."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.embedding import Embedding, Match, unit
from debiaslab.measures.base import Result, find_items
from debiaslab.measures.ect import spearman


@dataclass(frozen=True, kw_only=True)
class SimilarityResult(Result):
    correlation: float
    scored: int
    total: int


def word_similarity(
    embedding: Embedding, ratings: Sequence[tuple[str, str, float]], *, match: Match = "fallback"
) -> SimilarityResult:
    """Spearman's correlation between cosine and rating, over the pairs whose two words are in the embedding."""
    rows, coverage = find_items(embedding, [rating[:2] for rating in ratings], match)
    complete = (rows >= 0).all(axis=1)
    first, second = (unit(embedding.take(side).astype(np.float64)) for side in rows[complete].T)
    correlation = spearman((first * second).sum(axis=1), np.array([rating[2] for rating in ratings])[complete])
    return SimilarityResult(correlation=correlation, scored=int(complete.sum()), total=len(ratings), **coverage)
