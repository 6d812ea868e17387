"""Agreement with human similarity ratings, as in WordSim-353."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from debiaslab.embedding import Embedding, Match, unit
from debiaslab.io.benchmarks import read_similarities
from debiaslab.measures.ect import spearman
from debiaslab.measures.lookup import find_items
from debiaslab.measures.resampling import bootstrapped
from debiaslab.measures.score import Score


def word_similarity(
    embedding: Embedding, ratings: str | Path | Iterable[tuple[str, str, float]],
    *, match: Match = "fallback", lowercase: bool = False, bootstrap: int = 0, random_state: int = 0,
) -> Score:  # fmt: skip
    """Spearman's correlation between cosine and rating, over the pairs whose two words are in the embedding.

    Give a file such as WordSim-353, or (word, word, rating) items.
    """
    items = read_similarities(ratings) if isinstance(ratings, str | Path) else list(ratings)
    rows, complete, score = find_items(embedding, [item[:2] for item in items], match, lowercase)
    first, second = (unit(embedding.take(side).astype(np.float64)) for side in rows.T)
    cosines = (first * second).sum(axis=1)
    rated = np.array([item[2] for item in items])[complete]
    drawn = np.random.default_rng(random_state).integers(len(rated), size=(bootstrap, len(rated)))
    values = np.array([spearman(cosines[pairs], rated[pairs]) for pairs in [slice(None), *drawn]])
    score = replace(score, bounds=(-1, 1), details={"correlation": float(values[0])})
    return bootstrapped(score, values, [tuple(items[place]) for place in complete])
