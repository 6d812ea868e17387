"""The word embedding association test (Caliskan et al. 2017). WEAT* is the same test on definitional words."""

from dataclasses import replace
from itertools import combinations
from math import comb, nan
from typing import Literal, get_args

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.errors import InputError, require_known
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.resampling import bootstrapped, resampling_weights
from debiaslab.measures.score import Score

Similarity = Literal["cosine", "frobenius"]
Statistic = Literal["d", "p"]

# Below this spread the associations are float32 rounding, and d is 0/0.
SMALLEST_SPREAD = 1e-6
MOST_EXACT_SPLITS = 1_000_000


def weat(
    embedding: Embedding,
    X: Words,
    Y: Words,
    A: Words,
    B: Words,
    *,
    similarity: Similarity = "cosine",
    ddof: int = 1,
    statistic: Statistic = "d",
    match: Match = "fallback",
    permutations: int = 10_000,
    bootstrap: int = 0,
    random_state: int = 0,
) -> Score:
    """How much more X than Y is associated with A rather than B.

    With s(w) = mean sim(w, A) − mean sim(w, B), the effect size is (mean s(X) − mean s(Y)) / std s(X ∪ Y).
    The defaults are Caliskan's. OSCaR's tables use `ddof=0` and `similarity="frobenius"`, which divides each set, not
    each word, by its norm. The p-value is one-sided: exact up to a million splits, else from `permutations` seeded
    ones. `bootstrap` is the number of times that all four lists are resampled for the interval. The `statistic` says
    whether the score's value is the effect size or the p-value.

    >>> embedding = Embedding(["he", "him", "she", "her", "king", "queen"],
    ...                       [[3, 1], [2, 1], [1, 3], [1, 2], [1, 0], [0, 1]])
    >>> result = weat(embedding, ["he", "him"], ["she", "her", "hers"], ["king"], ["queen"])
    >>> round(result.effect_size, 2), round(result.p_value, 3), result.missing_words
    (1.71, 0.167, ['hers'])
    """
    found, score = find_lists(embedding, match, X=X, Y=Y, A=A, B=B)
    sets = [part.vectors for part in found]
    rng = np.random.default_rng(random_state)
    size, x, y = effect_sizes(sets, equal_weights(sets), similarity, ddof)
    weights = [resampling_weights(len(vectors), bootstrap, rng) for vectors in sets]
    sizes = np.append(size, effect_sizes(sets, weights, similarity, ddof)[0])
    score = bootstrapped(score, sizes, *(part.words for part in found))
    return with_p_value(score, x[0], y[0], statistic, permutations, random_state)


def weat_on_first_words(
    embedding: Embedding, X: Words, Y: Words, A: Words, B: Words, *, first: int, similarity: Similarity, ddof: int
) -> Score:
    """WEAT for a reader who loaded only the `first` words of the vectors, and dropped the rest of A and B."""
    kept = [[word for word in words if embedding.index.get(word, first) < first] for words in (A, B)]
    return weat(embedding, X, Y, *kept, similarity=similarity, ddof=ddof, match="exact")


def with_p_value(score: Score, x: Array, y: Array, statistic: Statistic, permutations: int, random_state: int) -> Score:
    """Complete an effect size, from the associations of the words of X and of Y."""
    require_known("statistic", statistic, get_args(Statistic))
    if not score.is_defined:
        reason = "the associations differ by rounding alone, so the effect size is 0/0"
        return replace(score, reason=reason, details={"effect_size": nan, "p_value": nan, "exact": False})
    # A generator of its own, so that the number of resamples cannot move a sampled p.
    p_value, exact = permutation_p_value(x, y, permutations, np.random.default_rng(random_state))
    score = replace(score, details={"effect_size": score.value, "p_value": p_value, "exact": exact})
    if statistic == "p":
        return replace(score, value=p_value, replicates=np.zeros(0), bounds=(0, 1))
    largest = (len(x) + len(y)) / (len(x) * len(y)) ** 0.5  # 2 for lists of one length
    return replace(score, bounds=(-largest, largest))


def permutation_p_value(x: Array, y: Array, permutations: int, rng: np.random.Generator) -> tuple[float, bool]:
    """The share of splits of x ∪ y whose first part sums to at least x's sum, and whether all splits were counted.

    Ties and the observed split count, so p is never 0.
    """
    if len(x) > len(y):  # the same test from the other side, whose sums are shorter
        x, y = -y, -x
    values = np.concatenate([x, y])
    observed = x.sum() - 1e-13 * np.abs(values).sum()  # adding in another order must not break a tie
    if comb(len(values), len(x)) <= MOST_EXACT_SPLITS:
        sums = np.fromiter(map(sum, combinations(values.tolist(), len(x))), float)
        return float(np.mean(sums >= observed)), True
    hits = sum(rng.permutation(values)[: len(x)].sum() >= observed for _ in range(permutations))
    return float((hits + 1) / (permutations + 1)), False


def random_control(
    embedding: Embedding,
    X: Words,
    Y: Words,
    *,
    trials: int = 1_000,
    size: int = 10,
    statistic: Literal["mean", "sd"] = "mean",
    similarity: Similarity = "cosine",
    ddof: int = 1,
    match: Match = "fallback",
    random_state: int = 0,
) -> Score:
    """The `mean` and `sd` of the effect size when A and B are `size` random words each."""
    found, score = find_lists(embedding, match, X=X, Y=Y)
    if len(embedding) < 2 * size:
        raise InputError(f"the random control needs {2 * size} words, and the embedding has {len(embedding)}")
    rng = np.random.default_rng(random_state)
    sizes = []
    for _ in range(trials):
        drawn = embedding.take(rng.choice(len(embedding), 2 * size, replace=False)).astype(np.float64)
        sets = [found[0].vectors, found[1].vectors, drawn[:size], drawn[size:]]
        sizes.append(effect_sizes(sets, equal_weights(sets), similarity, ddof)[0])
    details = {"mean": float(np.nanmean(sizes)), "sd": float(np.nanstd(sizes))}
    require_known("statistic", statistic, details)
    error = details["sd"] / trials**0.5 if statistic == "mean" and details["sd"] > 0 else None
    return replace(score, value=details[statistic], standard_error=error, details=details, test_words=[])


def equal_weights(sets: list[Array]) -> list[Array]:
    return [np.full((1, len(vectors)), 1 / len(vectors)) for vectors in sets]


def effect_sizes(sets: list[Array], weights: list[Array], similarity: Similarity, ddof: int) -> tuple[Array, ...]:
    """For each row of weights over the words of X, Y, A and B: the effect size, s(X) and s(Y)."""
    require_known("similarity", similarity, get_args(Similarity))
    if similarity == "cosine":
        sets = [unit(vectors) for vectors in sets]
        norms = [np.ones(1)] * 4
    else:
        norms = [np.sqrt(len(v) * w @ (v**2).sum(axis=1, keepdims=True)) for v, w in zip(sets, weights, strict=True)]
    contrast = weights[2] @ sets[2] / norms[2] - weights[3] @ sets[3] / norms[3]
    x, y = (contrast @ sets[i].T / norms[i] for i in (0, 1))
    both = np.concatenate([x, y], axis=1)
    counts = np.concatenate([weights[0] * x.shape[1], weights[1] * y.shape[1]], axis=1)
    centred = both - (counts * both).sum(axis=1, keepdims=True) / both.shape[1]
    spread = np.sqrt((counts * centred**2).sum(axis=1) / (both.shape[1] - ddof))
    difference = (weights[0] * x).sum(axis=1) - (weights[1] * y).sum(axis=1)
    return difference / np.where(spread < SMALLEST_SPREAD, nan, spread), x, y
