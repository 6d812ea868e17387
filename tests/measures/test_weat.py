import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import debiaslab as dl
from debiaslab.measures.weat import permutation_p_value
from geometry import cosine, random_embedding, seeds

small_values = st.lists(st.integers(-3, 3).map(lambda x: x / 10), min_size=2, max_size=6).map(np.array)


def split(embedding, *sizes):
    return [list(part) for part in np.split(np.array(embedding.words), np.cumsum(sizes))[:-1]]


@given(seeds)
def test_the_effect_size_is_caliskans_and_antisymmetric(seed):
    embedding = random_embedding(seed, 5)
    X, Y, A, B = split(embedding, 5, 4, 3, 6)

    def s(word):
        a, b = (np.mean([cosine(embedding[word], embedding[other]) for other in side]) for side in (A, B))
        return a - b

    expected = (np.mean([*map(s, X)]) - np.mean([*map(s, Y)])) / np.std([*map(s, X + Y)], ddof=1)
    assert dl.weat(embedding, X, Y, A, B).effect_size == pytest.approx(expected, abs=1e-4)
    assert dl.weat(embedding, X, Y, B, A).effect_size == pytest.approx(-expected, abs=1e-4)


@given(small_values, small_values)
def test_the_exact_p_is_scipys_ties_included(x, y):
    expected = stats.permutation_test(
        (np.rint(10 * x), np.rint(10 * y)), lambda a, _: a.sum(), alternative="greater", n_resamples=np.inf
    )
    assert permutation_p_value(x, y, 0, None) == (pytest.approx(expected.pvalue), True)


def test_all_12870_splits_are_counted_and_p_is_never_zero():
    x, y = np.random.default_rng(0).normal(size=(2, 8))
    expected = stats.permutation_test(
        (x, y), lambda a, b: a.mean() - b.mean(), alternative="greater", n_resamples=np.inf
    )
    assert permutation_p_value(x, y, 0, None)[0] == pytest.approx(expected.pvalue)
    assert permutation_p_value(x + 100, y, 0, None)[0] == 1 / 12_870
    assert permutation_p_value(np.ones(8), np.ones(8), 0, None)[0] == 1


def test_a_sampled_p_is_seeded_and_near_the_t_tests():
    x, y = np.random.default_rng(0).normal(size=(2, 30))
    p, exact = permutation_p_value(x + 0.3, y, 5000, np.random.default_rng(1))
    assert (p, exact) == (permutation_p_value(x + 0.3, y, 5000, np.random.default_rng(1))[0], False)
    assert p == pytest.approx(stats.ttest_ind(x + 0.3, y, alternative="greater").pvalue, abs=0.02)
    assert permutation_p_value(x + 100, y, 99, np.random.default_rng(1))[0] == 0.01


def test_missing_words_are_listed_and_under_half_is_an_error():
    embedding = random_embedding(0, 5)
    X, Y, A, B = split(embedding, 2, 2, 2, 2)
    result = dl.weat(embedding, [*X, "x1", "x2"], Y, A, B)
    assert (result.missing_words, result.effect_size) == (["x1", "x2"], dl.weat(embedding, X, Y, A, B).effect_size)
    for bad in ([*X, "x1", "x2", "x3"], []):
        with pytest.raises(dl.InputError, match="words of list X"):
            dl.weat(embedding, bad, Y, A, B)


@pytest.mark.parametrize(("measure", "lists"), [(dl.weat, 4), (dl.random_control, 2)])
@pytest.mark.parametrize("choice", [{"statistic": "P"}, {"similarity": "cos"}])
def test_a_misspelt_choice_is_refused(measure, lists, choice):
    embedding = random_embedding(0, 5, size=20)
    with pytest.raises(dl.InputError, match="unknown"):
        measure(embedding, *split(embedding, *[2] * lists), **choice)


def test_random_words_give_no_effect_on_average():
    embedding = random_embedding(0, 50, size=2000)
    result = dl.random_control(embedding, *split(embedding, 7, 7))
    assert abs(result.mean) < 0.1
    assert result.sd == pytest.approx(np.sqrt(2 / 7), abs=0.1)


@given(seeds)
def test_ect_is_spearmans_correlation(seed):
    embedding = random_embedding(seed, 6)
    X, Y, words = split(embedding, 3, 3, 30)
    means = [np.mean([embedding[word] for word in side], axis=0) for side in (X, Y)]
    expected = stats.spearmanr(*([cosine(mean, embedding[word]) for word in words] for mean in means)).statistic
    assert dl.ect(embedding, X, Y, words).correlation == pytest.approx(expected, abs=1e-3)
    assert dl.ect(embedding, X, X, words).correlation == pytest.approx(1)


def test_a_sampled_p_does_not_depend_on_the_bootstrap():
    words = [str(number) for number in range(40)]
    embedding = dl.Embedding(words, np.random.default_rng(0).normal(size=(40, 5)))
    lists = words[:15], words[15:30], words[30:35], words[35:]
    without, with_some = (dl.weat(embedding, *lists, permutations=500, bootstrap=draws) for draws in (0, 50))
    assert not without.exact
    assert without.p_value == with_some.p_value
