import numpy as np
import pytest
from hypothesis import given, settings
from scipy import stats
from sklearn.metrics import ndcg_score

from debiaslab.measures.twins import crossed_mean, ndcg, overlap, query_margins, top, wins
from geometry import seeds


@given(seeds)
@settings(max_examples=20)
def test_ndcg_is_that_of_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    scores = rng.normal(size=(4, rng.integers(2, 40)))
    relevant = rng.random(scores.shape) < 0.4
    relevant[:, 0] = True
    assert ndcg(top(scores), relevant).mean() == pytest.approx(ndcg_score(relevant, scores, k=10))


def test_overlap_counts_the_top_ten_in_any_order():
    before = np.arange(30.0)[None]
    after = np.where(before > 26, -1, before)
    assert overlap(top(after), top(before)).tolist() == [70]
    assert overlap(top(before)[:, ::-1], top(before)).tolist() == [100]


def test_a_tie_is_half_a_win():
    assert wins(np.array([0.1, 0, -3])).tolist() == [100, 50, 0]


def test_weights_stand_for_drawing_queries_and_twins():
    rng = np.random.default_rng(0)
    values, queries, twins = rng.normal(size=(5, 7)), rng.integers(5, size=5), rng.integers(7, size=7)
    weights = np.bincount(queries, minlength=5)[None] / 5, np.bincount(twins, minlength=7)[None] / 7
    assert crossed_mean(values, *weights) == pytest.approx([values[queries][:, twins].mean()])


def test_the_margins_are_t_intervals_that_hold_all_at_once():
    differences = np.random.default_rng(0).normal(size=(20, 9))
    low, high = stats.ttest_1samp(differences, 0, axis=1).confidence_interval(1 - 0.05 / 20)
    assert query_margins(differences) == pytest.approx((high - low) / 2)
