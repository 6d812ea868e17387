"""How far single words lean along a direction."""

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.errors import InputError
from debiaslab.measures.base import Score, find_lists, scored, weights_of
from debiaslab.measures.weat import SMALLEST_SPREAD


def lean(
    embedding: Embedding, word: str, A: Words, B: Words,
    *, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """One word's mean cosine with A less that with B, over the sample standard deviation of them all (SC-WEAT).

    A and B are resampled.

    >>> embedding = Embedding(["he", "she", "nurse"], [[1, 0], [0, 1], [3, 4]])
    >>> round(lean(embedding, "nurse", ["he"], ["she"]).value, 3)
    -1.414
    """
    if not isinstance(word, str):
        raise InputError(f"`lean` takes one word, not a {type(word).__name__}")
    (own, *sides), coverage = find_lists(embedding, match, word=[word], A=A, B=B)
    a, b = (unit(side.vectors) @ unit(own.vectors[0]) for side in sides)
    of_a, of_b = weights_of((len(a), len(b)), bootstrap, random_state)
    cosines, counts = np.concatenate([a, b]), np.hstack([of_a * len(a), of_b * len(b)])
    centred = cosines - counts @ cosines[:, None] / len(cosines)
    spread = np.sqrt((counts * centred**2).sum(axis=1) / (len(cosines) - 1))
    return scored((of_a @ a - of_b @ b) / np.where(spread < SMALLEST_SPREAD, np.nan, spread), coverage)


def cosine_gap(vector: Array, first: Array, second: Array) -> float:
    """cos(w, he) − cos(w, she), as in Double-Hard's Table 4.

    >>> round(cosine_gap(np.array([3.0, 4.0]), np.array([2.0, 0.0]), np.array([0.0, 5.0])), 6)
    -0.2
    """
    return float(unit(vector) @ (unit(first) - unit(second)))


def direct_bias(vectors: Array, direction: Array) -> float:
    """The mean absolute cosine with a unit direction (Bolukbasi et al. 2016).

    >>> direct_bias(np.array([[-2.0, 0.0], [0.0, 7.0]]), np.array([1.0, 0.0]))
    0.5
    """
    return float(np.abs(unit(vectors) @ direction).mean())
