"""Concept categorisation: do the words of a category cluster together?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.embedding import Array, Embedding, Match
from debiaslab.measures.base import Result, find_items

LINKAGES = [("ward", "euclidean"), *((k, m) for m in ("cosine", "euclidean") for k in ("average", "complete"))]


@dataclass(frozen=True, kw_only=True, repr=False)
class CategoryResult(Result):
    purity: float
    algorithm: str
    scored: int
    total: int
    draws: list[float]  # the purity with each seed; the first is `purity`


def categorization(
    embedding: Embedding,
    labelled: Sequence[tuple[str, str]],
    *,
    match: Match = "fallback",
    random_state: int = 42,
    seeds: int = 1,
) -> CategoryResult:
    """The best purity of six clusterings of the (word, category) items that the embedding holds.

    One of them is k-means, which is run with so many `seeds`, counting up from `random_state`.
    """
    from sklearn.cluster import AgglomerativeClustering, KMeans

    rows, coverage = find_items(embedding, [(word,) for word, _ in labelled], match)
    present = np.flatnonzero(rows[:, 0] >= 0)
    order = np.random.RandomState(random_state).permutation(present)
    vectors = embedding.take(rows[order, 0]).astype(np.float64)
    names, labels = np.unique([labelled[i][1] for i in order], return_inverse=True)
    linked = {
        f"{k} {m}": purity(labels, AgglomerativeClustering(len(names), linkage=k, metric=m).fit_predict(vectors))
        for k, m in LINKAGES
    }
    k_means = [
        purity(labels, KMeans(len(names), n_init=10, random_state=random_state + step).fit_predict(vectors))
        for step in range(seeds)
    ]
    scores = linked | {"k-means": k_means[0]}
    best, draws = max(scores, key=scores.__getitem__), [max(score, *linked.values()) for score in k_means]
    return CategoryResult(
        purity=scores[best], algorithm=best, scored=len(order), total=len(labelled), draws=draws, **coverage
    )


def purity(labels: Array, clusters: Array) -> float:
    """The share of items that belong to the largest class of their cluster.

    >>> purity(np.array([0, 0, 1, 1]), np.array([0, 0, 0, 1]))
    0.75
    """
    return float(sum(np.bincount(labels[clusters == cluster]).max() for cluster in np.unique(clusters)) / len(labels))
