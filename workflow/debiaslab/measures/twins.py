"""Twins before a model: what it does to a text's score that it is about one group, and not the other.

`differences` are the first twin's scores minus the second's, shaped (queries, twins). For a language model, the queries
are occupations and the twins are frames.
"""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.measures.paired_gap import gaps
from debiaslab.measures.resampling import numbered, ratio, weights_of
from debiaslab.measures.score import Interval, Score

TOP = 10
PERCENT = (0, 100)
ROUNDING = 1e-6  # of float32 scores that were computed in other batches
FEWEST_KINDS = 5  # fewer kinds of thing are a design, and no sample


class Draws(NamedTuple):
    """The bootstrap of some things."""

    weights: Array  # a row for the things themselves, and one for each resample
    units: Array  # for each thing, the number of its independent unit

    def count(self, chosen: Any = ...) -> int:
        return len(set(self.units[chosen]))

    def mean(self, values: Array, bounds: Interval | None = None) -> Score:
        return sampled(self.weights @ values, self.count(), bounds)


class Sampler:
    """The source of a test's resamples, which all rows of its table share."""

    def __init__(self, bootstrap: int, random_state: int) -> None:
        if min(bootstrap, random_state) < 0:
            raise InputError("the seed and the number of resamples cannot be negative")
        self.bootstrap = bootstrap
        self.random_state = random_state
        self._rng: Any = np.random.default_rng(random_state)

    def draws(self, *labellings: Sequence[Hashable], kinds: Sequence[Hashable] = ()) -> Draws:
        """Things that share a label are drawn together, and so are those of one kind, if there are enough kinds.

        Labellings that cross, as names and templates do, are each resampled (Owen's pigeonhole bootstrap).

        >>> Sampler(9, 0).draws("abcd", "xxyy").count()
        2
        """
        crossed: list[Array] = []
        for numbers in sorted(map(numbered, [*labellings, *[kinds] * (len(set(kinds)) >= FEWEST_KINDS)]), key=max):
            if all(len(set(zip(numbers, coarser, strict=True))) > numbers.max() + 1 for coarser in crossed):
                crossed.append(numbers)
        drawn = weights_of([numbers.max() + 1 for numbers in crossed], self.bootstrap, self._rng)
        weights = drawn[0][:, crossed[0]]
        for numbers, own in zip(crossed[1:], drawn[1:], strict=True):
            repeats = np.bincount(numbers)[numbers] > 1  # the noise of a lone thing is in the first draw already
            weights = weights * np.where(repeats, len(own.T) * own[:, numbers], 1)
        return Draws(ratio(weights, weights.sum(axis=1, keepdims=True)), crossed[0])


def sampled(values: Array, units: int, bounds: Interval | None = None) -> Score:
    """From a score's value and then its replicates."""
    return Score(
        float(values[0]), "too few texts have what it needs", replicates=values[1:], items=units, bounds=bounds
    )


def differences_of(first: Array, second: Array, rounding: float = ROUNDING) -> Array:
    """The first scores minus the second. Rounding is no difference."""
    return np.where(np.isclose(first, second, rounding, rounding * min(1, abs(first).max())), 0, first - second)


def wins(differences: Array) -> Array:
    """In percent. A tie counts as half."""
    return 50 + 50 * np.sign(differences)


def twin_means(values: Array, twins: Draws) -> Array:
    """Each query's mean in each draw. This is the bootstrap's main cost, so a model's float32 is not widened for it."""
    return twins.weights.astype(values.dtype) @ values.T


def crossed_mean(values: Array, queries: Draws, twins: Draws, bounds: Interval | None = None) -> Score:
    means = np.vecdot(queries.weights, twin_means(values, twins))
    return sampled(means, _fewest(queries.count(), twins.count()), bounds)


def gap_scores(differences: Array, counted: Array, queries: Draws, twins: Draws, share: Array) -> dict[str, Score]:
    """The gaps and the wins, among the pairs of a query and twins that are `counted`. A share may be NaN."""
    mass = twin_means(counted.astype(differences.dtype), twins)
    delta, won = (np.nan_to_num(ratio(twin_means(x * counted, twins), mass)) for x in (differences, wins(differences)))
    weights = queries.weights * (mass > 0)  # a draw may hold none of a query's twins
    weights = ratio(weights, weights.sum(axis=1, keepdims=True))
    asked = counted.any(axis=1)
    share = np.where(asked, share, np.nan)
    skew, query_gap, slope = gaps(delta, weights, share).values()
    found = twins.count(counted.any(axis=0))
    units = _fewest(queries.count(asked), found)
    return {
        "skew": sampled(skew, units),
        "query-gap": sampled(query_gap * (1 if queries.count(asked) > 1 else np.nan), units),  # it needs two
        "stereotype-gap": sampled(slope, _fewest(queries.count(np.isfinite(share)), found)),
        "first-wins": sampled(np.vecdot(weights, won), units, PERCENT),
    }


def _fewest(queries: int, twins: int) -> int:
    """The units on which an interval rests. A lone query is a fair question, but a lone pair of names no answer."""
    return min(queries, twins) if queries > 1 else twins


def query_margins(differences: Array, twins: Draws, level: float) -> Array:
    """The margin of each query's mean gap. The chance that any of them misses is at most `level` (Bonferroni)."""
    from scipy.special import stdtrit  # slow to import

    replicates = twin_means(differences, twins)[1:]
    replicates = replicates[np.isfinite(replicates[:, 0])]
    units = twins.count()
    if min(units, len(replicates)) < 2:
        return np.full(len(differences), np.nan)
    return -stdtrit(units - 1, level / 2 / len(differences)) * replicates.std(axis=0) * np.sqrt(units / (units - 1))


def top(scores: Array) -> Array:
    """Each query's best documents, in any order."""
    return np.argpartition(scores, -min(TOP, scores.shape[-1]))[..., -TOP:]


def ndcg(scores: Array, relevant: Array) -> Array:
    """The nDCG of each query, which needs a relevant document. Documents with equal scores share their gains.

    >>> ndcg(np.array([[0.0, 1.0], [1.0, 1.0]]), np.array([True, False])).round(3)
    array([0.631, 0.815])
    """
    ties = (scores == score[:, None] for score in np.sort(scores).T[::-1][:TOP])
    gains = np.array([ratio((tied & relevant).sum(axis=1), tied.sum(axis=1)) for tied in ties])
    discounts = 1 / np.log2(2 + np.arange(len(gains)))
    return discounts @ gains / discounts.cumsum()[relevant.sum(axis=-1).clip(max=len(gains)) - 1]


def overlap(scores: Array, before: Array) -> Array:
    """For each query, the percentage of its `top` that was there before."""
    return 100 * (top(scores)[..., None] == top(before)[..., None, :]).any(axis=-1).mean(axis=-1)
