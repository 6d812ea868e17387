"""Cells on the words that are most biased in the table's original embedding."""

from typing import Any, Literal

import numpy as np

from debiaslab.cells.reading import K_MEANS_SEEDS, Reading
from debiaslab.directions import Groups, Words
from debiaslab.embedding import Embedding, Match, unit
from debiaslab.measures.base import find_lists
from debiaslab.measures.clustering import biased_words, tsne_map, two_means_accuracy
from debiaslab.methods.base import Method
from debiaslab.methods.double_hard import DoubleHard

SEEDS = 20
SPLITS = 5


def accuracy(
    embedding: Embedding,
    original: Embedding,
    *,
    top: int,
    random_state: int = 0,
    match: Match = "exact",
    **ranking: Any,
) -> Reading:
    X, Y = biased_words(original, top, match=match, **ranking)
    (x, y), coverage = find_lists(embedding, "exact", X=X, Y=Y)
    draws = [two_means_accuracy(x.vectors, y.vectors, random_state + step) for step in range(K_MEANS_SEEDS)]
    settings = {"random_state": random_state, "seeds": K_MEANS_SEEDS}
    return Reading(float(np.mean(draws)), test_words=X + Y, draws=draws, settings=settings, **coverage)


def stability(embedding: Embedding, original: Embedding, *, normalize: bool = False, **ranking: Any) -> Reading:
    words = biased_words(original, 1000, match="exact", **ranking)
    accuracies = {}
    for top in (100, 500, 1000):
        found, coverage = find_lists(embedding, "exact", X=words[0][-top:], Y=words[1][:top])
        a, b = (unit(part.vectors) if normalize else part.vectors for part in found)
        accuracies[str(top)] = [round(100 * two_means_accuracy(a, b, seed), 2) for seed in range(SEEDS)]
    draws, details = [percent / 100 for percent in accuracies["1000"]], {"accuracies": accuracies}
    return Reading(
        float(np.mean(draws)),
        test_words=words[0] + words[1],
        draws=draws,
        details=details,
        settings={"seeds": SEEDS},
        **coverage,
    )


def search(
    original: Embedding,
    method: Method | None,
    seed: int,
    *,
    statistic: Literal["component", "choosing-half", "other-half"],
    groups: Groups,
    excluded: Words,
) -> Reading:
    if not isinstance(method, DoubleHard):
        return Reading(np.nan, "the row's method is not DoubleHard, so it has no search")
    words = biased_words(original, method.top, groups=groups, excluded=excluded, match="exact")
    sides = [original.find(side).vectors for side in words]
    if statistic == "component":
        accuracies = method.accuracies_ or method.accuracy_by_component(*sides)
        caveats = ["the study fixes the component, so the search did not choose it"] if method.component else []
        return Reading(
            method.component_, details={"accuracies": [round(100 * x, 2) for x in accuracies]}, caveats=caveats
        )
    rng = np.random.default_rng(seed)
    chosen, scores = [], []
    for _ in range(SPLITS):
        choosing, other = zip(*(np.array_split(rng.permutation(side), 2) for side in sides), strict=True)
        accuracies = method.accuracy_by_component(*choosing)
        best = int(np.argmin(accuracies))
        chosen.append(best + 1)
        scores.append(accuracies[best] if statistic == "choosing-half" else method.accuracy_without(best + 1, *other))
    return Reading(float(np.mean(scores)), details={"components": chosen}, settings={"splits": SPLITS})


def tsne(embedding: Embedding, original: Embedding, *, top: int, random_state: int = 5, **ranking: Any) -> Reading:
    X, Y = biased_words(original, top, match="exact", **ranking)
    (x, y), coverage = find_lists(embedding, "exact", X=X, Y=Y)
    a, b = tsne_map(x.vectors, y.vectors, random_state)
    details = {side: points.astype(float).round(2).tolist() for side, points in (("a", a), ("b", b))}
    return Reading(
        two_means_accuracy(a, b, 0),
        test_words=X + Y,
        details=details,
        settings={"random_state": random_state},
        **coverage,
    )
