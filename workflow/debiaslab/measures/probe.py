"""Scores of an NLI probe: neutrality (Dev et al. 2020) and SIRT (Dev et al. 2021)."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from debiaslab.embedding import Array
from debiaslab.measures.resampling import numbered, resampled_means
from debiaslab.measures.score import Score

Statistic = Literal["net", "fraction", "threshold"]


def probe_score(
    probabilities: Array,
    target: int,
    score: Statistic,
    *,
    threshold: float = 0.5,
    predicates: int | None = None,
    premises: Sequence[str] | None = None,
    bootstrap: int = 0,
    random_state: int = 0,
) -> Score:
    """Score `probabilities`, shaped (subject pairs, examples of each, 3), for the `target` label.

    `net` is the mean probability of the target, `fraction` the share of examples in which it is the likeliest label,
    and `threshold` the share in which it is above `threshold`. `predicates` is how many examples each subject pair has
    in the full probe, if these are a sample. `premises` names each pair's first subject: pairs that share one are not
    independent, and are resampled together.

    >>> probe_score(np.array([[[0.1, 0.8, 0.1], [0.6, 0.4, 0.0]]]), 1, "fraction").value
    0.5
    """

    def scored(p: Array) -> Array:
        if score == "net":
            return p[..., target]
        return p.argmax(axis=-1) == target if score == "fraction" else p[..., target] > threshold

    examples = scored(probabilities)
    means = examples.mean(axis=1, dtype=np.float64)
    pairs, size = examples.shape
    value = float(means.mean())
    groups = numbered(range(pairs) if premises is None else premises)
    sampling_interval = None
    if predicates and 1 < size < predicates:
        # Stratified sampling without replacement. The pairs of one premise share their predicates.
        np.add.at(totals := np.zeros((groups.max() + 1, size)), groups, examples)
        variance = (1 - size / predicates) * totals.var(axis=1, ddof=1).sum() / (pairs**2 * size)
        margin = 1.96 * float(np.sqrt(variance))
        sampling_interval = max(value - margin, 0.0), min(value + margin, 1.0)
    return Score(
        value,
        replicates=resampled_means(means, groups, bootstrap, random_state),
        items=len(set(groups.tolist())),
        bounds=(0, 1),
        sampling_interval=sampling_interval,
        # The authors' code first averages each pair's probabilities.
        details={"by_subject_pair": float(scored(probabilities.mean(axis=1, dtype=np.float64)).mean())},
    )
