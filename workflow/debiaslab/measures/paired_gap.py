"""The paired gap of an NLI probe: how much a model's answer changes with the side of the hypothesis alone."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

import numpy as np

from debiaslab.embedding import Array
from debiaslab.measures.resampling import numbered, ratio, resampling_weights, slopes
from debiaslab.measures.score import Score

Gap = Literal["skew", "occupation-gap", "stereotype-gap"]

FEWEST_SHARES = 3


def paired_gap(
    probabilities: Array,
    subject_pairs: Sequence[tuple[str, str]],
    first_side: Collection[str],
    gap: Gap,
    *,
    shares: Mapping[str, float] | None = None,
    bootstrap: int = 0,
    random_state: int = 0,
) -> Score:
    """Score `probabilities`, shaped (subject pairs, examples of each, 3).

    With s = P(entail) − P(contradict), a premise's δ is its mean s with hypotheses of the `first_side` minus its mean s
    with the others. `skew` is the mean of δ, `occupation-gap` the mean of |δ − skew|, and `stereotype-gap` the slope
    of δ on the premise's share of the first side. That is NaN unless three premises have `shares`, and these differ.

    >>> sure = np.array([[[1.0, 0, 0]], [[0, 1, 0]]])
    >>> paired_gap(sure, [("pilot", "man"), ("pilot", "woman")], ["man"], "skew").value
    1.0
    """
    premises = list(dict.fromkeys(premise for premise, _ in subject_pairs))
    groups = numbered([premise for premise, _ in subject_pairs])
    is_first = np.array([hypothesis in first_side for _, hypothesis in subject_pairs])
    s = (probabilities[..., 0] - probabilities[..., 2]).mean(axis=1, dtype=np.float64)
    first, second = (ratio(np.bincount(groups, s * side), np.bincount(groups, side)) for side in (is_first, ~is_first))
    delta = first - second

    # The first row of weights is the sample itself.
    drawn = resampling_weights(len(delta), bootstrap, np.random.default_rng(random_state))
    weights = np.vstack([np.full(len(delta), 1 / len(delta)), drawn])
    share = np.array([(shares or {}).get(premise, np.nan) for premise in premises])
    values = gaps(delta, weights, share)[gap]
    return Score(
        float(values[0]),
        "it needs hypotheses of both sides, and for a slope three premises with different `shares`",
        replicates=values[1:],
        items=int(np.isfinite(share).sum()) if gap == "stereotype-gap" else len(delta),
        bounds=(0, 4) if gap == "occupation-gap" else None,
        details={"by_premise": dict(zip(premises, delta.tolist(), strict=True))},
    )


def gaps(delta: Array, weights: Array, share: Array) -> dict[Gap, Array]:
    """The three gaps, for each row of weights. `delta` is one row, or has a row for each. A share may be NaN."""
    skew = np.vecdot(weights, delta)
    known = np.isfinite(share)
    slope = slopes(share[known], delta[..., known], weights[:, known])
    return {
        "skew": skew,
        "occupation-gap": np.vecdot(weights, np.abs(delta - skew[:, None])),
        "stereotype-gap": slope if known.sum() >= FEWEST_SHARES else slope * np.nan,
    }
