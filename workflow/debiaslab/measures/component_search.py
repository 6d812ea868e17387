"""Double-Hard's search for its component, and whether the choice holds on words that did not make it."""

from typing import Literal

import numpy as np

from debiaslab.directions import Groups, Words
from debiaslab.embedding import Embedding
from debiaslab.measures.clustering import biased_words
from debiaslab.measures.score import Score
from debiaslab.methods.base import Method
from debiaslab.methods.double_hard import DoubleHard


def search(
    original: Embedding, method: Method | None, random_state: int,
    *, statistic: Literal["component", "choosing-half", "other-half"], groups: Groups, excluded: Words, splits: int = 5,
) -> Score:  # fmt: skip
    """The chosen component, or the mean accuracy of k-means without it on one half of the biased words."""
    if not isinstance(method, DoubleHard):
        return Score(np.nan, "the row's method is not DoubleHard, so it has no search")
    words = biased_words(original, method.top, groups=groups, excluded=excluded, match="exact")
    sides = [original.find(side).vectors for side in words]
    if statistic == "component":
        accuracies = method.accuracies_ or method.accuracy_by_component(*sides)
        caveats = ["the study fixes the component, so the search did not choose it"] if method.component else []
        details = {"accuracies": [round(100 * x, 2) for x in accuracies]}
        return Score(method.component_, details=details, caveats=caveats)
    rng = np.random.default_rng(random_state)
    scores = []
    for _ in range(splits):
        choosing, other = zip(*(np.array_split(rng.permutation(side), 2) for side in sides), strict=True)
        accuracies = method.accuracy_by_component(*choosing)
        best = int(np.argmin(accuracies))
        scores.append(accuracies[best] if statistic == "choosing-half" else method.accuracy_without(best + 1, *other))
    return Score(float(np.mean(scores)))
