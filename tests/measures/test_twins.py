import numpy as np
import pytest
from hypothesis import given, settings
from scipy import stats
from sklearn.metrics import ndcg_score

from debiaslab.measures.twins import Draws, Sampler, crossed_mean, ndcg, overlap, query_margins, wins
from geometry import seeds


@given(seeds)
@settings(max_examples=20)
def test_ndcg_is_that_of_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    scores = rng.normal(size=(4, rng.integers(2, 40))).round(rng.integers(3))  # with ties
    relevant = rng.random(scores.shape) < 0.4
    relevant[:, 0] = True
    assert ndcg(scores, relevant).mean() == pytest.approx(ndcg_score(relevant, scores, k=10))


def test_overlap_counts_the_top_ten_in_any_order():
    before = np.arange(30.0)[None]
    after = np.where(before > 26, -1, before)
    assert overlap(after, before).tolist() == [70]
    assert overlap(np.where(before > 19, 99 - before, before), before).tolist() == [100]


def test_a_tie_is_half_a_win():
    assert wins(np.array([0.1, 0, -3])).tolist() == [100, 50, 0]


def test_weights_stand_for_drawing_queries_and_twins():
    rng = np.random.default_rng(0)
    values, queries, twins = rng.normal(size=(5, 7)), rng.integers(5, size=5), rng.integers(7, size=7)
    draws = (Draws(np.bincount(x, minlength=len(x))[None] / len(x), np.arange(len(x))) for x in (queries, twins))
    assert crossed_mean(values, *draws).value == pytest.approx(values[queries][:, twins].mean())


def test_the_margins_are_t_intervals_that_hold_all_at_once_however_often_the_twins_repeat():
    differences = np.random.default_rng(0).normal(size=(20, 9))
    low, high = stats.ttest_1samp(differences, 0, axis=1).confidence_interval(1 - 0.05 / 20)
    twins = Sampler(5000, 0).draws([*range(9)] * 3)
    assert query_margins(np.tile(differences, 3), twins, 0.05) == pytest.approx((high - low) / 2, rel=0.05)


def test_a_few_repeats_do_not_multiply_the_noise_of_the_rest():
    values = np.random.default_rng(0).normal(size=100)
    score = Sampler(2000, 0).draws([0, *range(99)], kinds=[*range(99), 98]).mean(values)
    assert score.replicates.std() == pytest.approx(values.std() / 10, rel=0.1)


@pytest.mark.parametrize("source", [0, 1])
def test_crossed_units_each_add_their_noise(source):
    labels = np.indices((30, 30)).reshape(2, -1)
    effects = np.random.default_rng(0).normal(size=30)
    score = Sampler(2000, 0).draws(labels[0], kinds=labels[1]).mean(effects[labels[source]])
    assert score.replicates.std() == pytest.approx(effects.std() / np.sqrt(30), rel=0.05)
