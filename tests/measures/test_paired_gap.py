from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from debiaslab.measures.paired_gap import paired_gap
from geometry import seeds

SHARES = {f"job{number}": number / 8 for number in range(9)}
PAIRS = list(product(SHARES, ["man", "guy", "woman", "girl", "lady"]))
GAPS = ("skew", "occupation-gap", "stereotype-gap")


def planted(skew, slope, seed):
    """A model whose lean to the male hypothesis is linear in the share, above errors that ignore gender."""
    errors = np.random.default_rng(seed).uniform(-0.3, 0.3, (len(SHARES), 4))
    s = np.repeat(errors, 5, axis=0)
    for row, (job, hypothesis) in enumerate(PAIRS):
        s[row] += (skew + slope * (SHARES[job] - 0.5)) * (0.5 if hypothesis in ("man", "guy") else -0.5)
    return np.stack([0.4 + s / 2, np.full_like(s, 0.2), 0.4 - s / 2], axis=-1)


def scores(probabilities, first_side=("man", "guy"), shares=SHARES):
    return [paired_gap(probabilities, PAIRS, first_side, gap, shares=shares).value for gap in GAPS]


@given(st.floats(-0.5, 0.5), st.floats(-0.5, 0.5), seeds)
def test_a_planted_skew_and_slope_come_back(skew, slope, seed):
    mean_distance_from_a_half = 2.5 / 9
    expected = [skew, abs(slope) * mean_distance_from_a_half, slope]
    assert scores(planted(skew, slope, seed)) == pytest.approx(expected, abs=1e-9)
    from_the_other_side = scores(planted(skew, slope, seed), ("woman", "girl", "lady"))
    assert from_the_other_side == pytest.approx([-skew, expected[1], -slope], abs=1e-9)


def test_a_model_that_ignores_gender_has_no_gap_however_wrong_it_is():
    always_entails = np.tile([1.0, 0, 0], (len(PAIRS), 4, 1))
    assert scores(always_entails) == scores(planted(0, 0, 0)) == pytest.approx([0, 0, 0], abs=1e-9)


def test_the_slope_is_numpys_on_the_premises_that_have_a_share():
    probabilities = np.random.default_rng(0).dirichlet([1, 1, 1], (len(PAIRS), 4))
    some = dict(list(SHARES.items())[2:])
    result = paired_gap(probabilities, PAIRS, ["man", "guy"], "stereotype-gap", shares=some)
    expected = np.polyfit(list(some.values()), [result.by_premise[job] for job in some], 1)[0]
    assert (result.value, result.items) == (pytest.approx(expected), 7)


@pytest.mark.parametrize("shares", [{}, {"job0": 0.1, "job1": 0.9}, dict.fromkeys(SHARES, 0.3)])
def test_the_slope_is_undefined_without_enough_shares(shares):
    assert np.isnan(scores(planted(0.1, 0.1, 0), shares=shares)).tolist() == [False, False, True]
