"""The embedding coherence test (Dev and Phillips 2019)."""

from dataclasses import replace

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.resampling import bootstrapped, resampling_weights
from debiaslab.measures.score import Score
from debiaslab.wordlists import printed


def ect(
    embedding: Embedding,
    X: Words = printed("group-a"),
    Y: Words = printed("group-b"),
    words: Words = printed("occupations"),
    *,
    match: Match = "fallback",
    bootstrap: int = 0,
    random_state: int = 0,
) -> Score:
    """Spearman's correlation between the cosines of `words` with the mean of X and with the mean of Y. 1 is ideal.

    The interval resamples `words` alone: X and Y are matched pairs, and a resample that unmatches them adds bias.

    >>> embedding = Embedding(["he", "she", "pilot", "nurse"], [[1, 0], [0, 1], [2, 1], [1, 2]])
    >>> round(ect(embedding, ["he"], ["she"], ["pilot", "nurse"]).correlation)
    -1
    """
    (x, y, probes), score = find_lists(embedding, match, X=X, Y=Y, words=words)
    cosines = unit(np.stack([x.vectors.mean(axis=0), y.vectors.mean(axis=0)])) @ unit(probes.vectors).T
    size = len(probes.words)
    counts = np.rint(resampling_weights(size, bootstrap, np.random.default_rng(random_state)) * size).astype(int)
    values = np.array([spearman(*np.repeat(cosines, count, axis=1)) for count in [1, *counts]])
    reason = "all words have the same cosine, so they have no ranks"
    score = replace(score, reason=reason, bounds=(-1, 1), details={"correlation": float(values[0])})
    return bootstrapped(score, values, probes.words)


def spearman(first: Array, second: Array) -> float:
    """NaN if either side is constant."""
    from scipy.stats import rankdata

    if not (np.ptp(first) and np.ptp(second)):
        return np.nan
    return float(np.corrcoef(rankdata([first, second], axis=1))[0, 1])
