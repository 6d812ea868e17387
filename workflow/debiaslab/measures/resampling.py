"""The bootstrap. A draw is a row of weights, so that one product of matrices scores all draws."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from debiaslab.embedding import Array
from debiaslab.measures.score import Score


def bootstrapped(score: Score, values: Array, *lists: Sequence[Hashable]) -> Score:
    """The first of the `values` is that of the `lists` themselves, and the others are those of their resamples."""
    sizes = (len(set(listed)) for listed in lists)
    shortest = min((size for size in sizes if size > 1), default=1)  # a lone word is not resampled
    return replace(score, value=float(values[0]), replicates=values[1:], resampled=lists, items=shortest)


def resampling_weights(size: int, draws: int, rng: np.random.Generator) -> Array:
    """For each bootstrap draw, the share of the resample that each of `size` items makes up."""
    return rng.multinomial(size, np.full(size, 1 / size), draws) / size


def slopes(x: Array, y: Array, weights: Array) -> Array:
    """Of y on x by least squares, for each row of weights."""
    centred = x - ratio(weights @ x, weights.sum(axis=1))[:, None]
    return ratio(np.vecdot(weights * centred, y), (weights * centred**2).sum(axis=1))


def ratio(above: Array, below: Array) -> Array:
    """NaN where `below` is 0 but for rounding."""
    return above / np.where(np.abs(below) > 1e-12, below, np.nan)


def numbered(labels: Sequence[Hashable]) -> Array:
    """
    >>> numbered(["b", "a", "b"]).tolist()
    [0, 1, 0]
    """
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels])


def resampled_means(values: Array, groups: Array, draws: int, random_state: int) -> Array:
    """Bootstrap replicates of a mean. Values with the same group number are drawn together."""
    sums, counts = np.bincount(groups, values), np.bincount(groups)
    weights = resampling_weights(len(sums), draws, np.random.default_rng(random_state))
    return weights @ sums / (weights @ counts)


def weights_of(sizes: Iterable[int], bootstrap: int, random_state: int) -> list[Array]:
    """For lists of these sizes: a row of equal weights, and then one for each resample."""
    rng, weights = np.random.default_rng(random_state), []
    for size in sizes:
        places = rng.integers(size, size=(bootstrap, size)) + size * np.arange(bootstrap)[:, None]
        counts = np.bincount(places.ravel(), minlength=bootstrap * size).reshape(bootstrap, size)
        weights.append(np.concatenate([np.ones((1, size)), counts]) / size)
    return weights
