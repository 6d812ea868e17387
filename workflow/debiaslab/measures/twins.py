"""Twins in a ranking: what it does to a document's score that it is about one group, and not the other.

`differences` are the first twin's scores minus the second's, shaped (queries, twins). Weights are as `weights_of` gives
them, with a row for each resample.
"""

import numpy as np

from debiaslab.embedding import Array

TOP = 10


def wins(differences: Array) -> Array:
    """In percent. A tie counts as half, so a model that cannot tell the twins apart gets 50."""
    return 50 + 50 * np.sign(differences)


def twin_means(values: Array, by_twin: Array) -> Array:
    """Of each query. This product is the bootstrap's main cost, so a model's float32 is not widened for it."""
    return by_twin.astype(values.dtype) @ values.T


def crossed_mean(values: Array, by_query: Array, by_twin: Array) -> Array:
    return np.vecdot(by_query, twin_means(values, by_twin))


def query_margins(differences: Array) -> Array:
    """Of each query's mean gap, over the twins. With 95% confidence, all hold at once (Bonferroni)."""
    from scipy.special import stdtrit  # slow to import

    queries, twins = differences.shape
    return -stdtrit(twins - 1, 0.025 / queries) * differences.std(axis=1) / np.sqrt(max(twins - 1, 1))


def top(scores: Array) -> Array:
    """Each query's best documents, the best first."""
    count = min(TOP, scores.shape[-1])
    best = np.argpartition(scores, -count)[..., -count:]
    return np.take_along_axis(best, np.argsort(-np.take_along_axis(scores, best, -1)), -1)


def ndcg(best: Array, relevant: Array) -> Array:
    """For each query, from its `top`. Each needs a relevant document.

    >>> ndcg(np.array([[1, 0]]), np.array([[True, False]])).round(3)
    array([0.631])
    """
    discounts = 1 / np.log2(2 + np.arange(best.shape[-1]))
    ideal = discounts.cumsum()[relevant.sum(axis=-1).clip(max=len(discounts)) - 1]
    return np.take_along_axis(relevant, best, -1) @ discounts / ideal


def overlap(best: Array, before: Array) -> Array:
    """For each query, the percentage of its `top` that was there before."""
    return 100 * (best[..., None] == before[..., None, :]).any(axis=-1).mean(axis=-1)
