"""Concept categorisation: do the words of a category cluster together?"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import cast

import numpy as np

from debiaslab.embedding import Array, Embedding, Match
from debiaslab.io.benchmarks import read_categories
from debiaslab.measures.lookup import find_items
from debiaslab.measures.score import Score

LINKAGES = [("ward", "euclidean"), *((k, m) for m in ("cosine", "euclidean") for k in ("average", "complete"))]


def categorization(
    embedding: Embedding, labelled: str | Path | Iterable[tuple[str, str]] = (),
    *, files: Sequence[str | Path] = (), match: Match = "fallback", lowercase: bool = False,
    random_state: int = 42, seeds: int = 1,
) -> Score:  # fmt: skip
    """The best purity of six clusterings of a file, a folder, (word, category) items, or several `files`.

    One of the six is k-means, so the score is the mean over so many `seeds`, counting up from `random_state`.
    """
    from sklearn.cluster import AgglomerativeClustering, KMeans

    files = [labelled] if isinstance(labelled, str | Path) else files
    items = read_categories(*files) if files else list(cast(Iterable[tuple[str, str]], labelled))
    rows, present, score = find_items(embedding, [(word,) for word, _ in items], match, lowercase)
    order = np.random.RandomState(random_state).permutation(len(present))
    vectors = embedding.take(rows[order, 0]).astype(np.float64)
    names, labels = np.unique([items[place][1] for place in present[order]], return_inverse=True)
    linked = [AgglomerativeClustering(len(names), linkage=k, metric=m) for k, m in LINKAGES]
    k_means = [KMeans(len(names), n_init=10, random_state=random_state + step) for step in range(seeds)]
    best_linked = max(purity(labels, model.fit_predict(vectors)) for model in linked)
    draws = [max(purity(labels, model.fit_predict(vectors)), best_linked) for model in k_means]
    details = {"purity": fmean(draws)}
    return replace(score, value=fmean(draws), draws=draws, share_of=len(order), bounds=(0, 1), details=details)


def purity(labels: Array, clusters: Array) -> float:
    """The share of items that belong to the largest class of their cluster.

    >>> purity(np.array([0, 0, 1, 1]), np.array([0, 0, 0, 1]))
    0.75
    """
    return float(sum(np.bincount(labels[clusters == cluster]).max() for cluster in np.unique(clusters)) / len(labels))
