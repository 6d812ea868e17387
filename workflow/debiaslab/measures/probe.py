"""Scores of an NLI probe: neutrality (Dev et al. 2020) and SIRT (Dev et al. 2021)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from debiaslab.embedding import Array
from debiaslab.measures.base import numbered, percentile_interval, resampled_means

Score = Literal["net", "fraction", "threshold"]


@dataclass(frozen=True, kw_only=True)
class ProbeResult:
    """`value` counts examples. `by_subject_pair` first averages each pair's probabilities, as the authors' code does.

    `interval` resamples the premises. `sampling_interval` is the error from scoring a sample of the predicates.
    """

    value: float
    by_subject_pair: float
    interval: tuple[float, float] | None
    sampling_interval: tuple[float, float] | None
    replicates: Array = field(repr=False)


def probe_score(
    probabilities: Array,
    target: int,
    score: Score,
    *,
    threshold: float = 0.5,
    predicates: int | None = None,
    premises: Sequence[str] | None = None,
    bootstrap: int = 0,
    random_state: int = 0,
) -> ProbeResult:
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
    replicates = resampled_means(means, groups, bootstrap, random_state)
    return ProbeResult(
        value=value,
        by_subject_pair=float(scored(probabilities.mean(axis=1, dtype=np.float64)).mean()),
        interval=percentile_interval(replicates),
        sampling_interval=sampling_interval,
        replicates=replicates,
    )
