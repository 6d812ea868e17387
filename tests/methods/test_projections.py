import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.svm import LinearSVC

import debiaslab as dl
from debiaslab.methods.extremes import labelled_words
from geometry import cosine, dims, random_embedding, seeds


@given(seeds, dims)
def test_lp_removes_the_direction_and_nothing_else(seed, dim):
    before = random_embedding(seed, dim)
    method = dl.LinearProjection().fit(before)
    after, direction = method.transform(before), before["he"] - before["she"]
    assert_allclose(after.vectors @ direction, 0, atol=1e-4)
    assert np.abs(before.vectors @ direction).max() > 0.1
    assert np.linalg.matrix_rank(before.vectors - after.vectors, tol=1e-4) == 1
    assert_allclose(method.transform(after).vectors, after.vectors, atol=1e-5)


@given(seeds, dims)
def test_hd_neutralises_protects_and_equalises(seed, dim):
    before = random_embedding(seed, dim, named=("he", "she", "King", "Queen", "beard"))
    protected = ["he", "she", "King", "Queen", "beard"]
    method = dl.HardDebias(protected=protected, equalize_pairs=[("king", "queen")], svm_words=None).fit(before)
    after = method.transform(before)
    neutral = after.vectors[5:]
    assert_allclose(np.linalg.norm(after.vectors, axis=1), 1, atol=1e-5)
    assert_allclose(neutral @ method.direction_, 0, atol=1e-4)
    assert cosine(after["beard"], before["beard"]) == pytest.approx(1)
    assert_allclose(neutral @ after["King"], neutral @ after["Queen"], atol=1e-4)
    assert np.abs(neutral @ after["beard"] - neutral @ after["he"]).max() > 1e-3  # control: an unequalised pair
    sides = [(e["King"] / np.linalg.norm(e["King"]) - e["Queen"] / np.linalg.norm(e["Queen"])) for e in (before, after)]
    assert (sides[0] @ method.direction_) * (sides[1] @ method.direction_) > 0


def test_hd_can_restore_lengths():
    before = random_embedding(0, 8)
    after = dl.HardDebias(svm_words=None, restore_lengths=True).fit_transform(before)
    assert_allclose(np.linalg.norm(after.vectors, axis=1), np.linalg.norm(before.vectors, axis=1), rtol=1e-5)


def test_hd_svm_protects_unlisted_words_like_the_seeds_even_beyond_its_training_rows():
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(600, 10)) * [1, *[1] * 8, 0.1]
    gendered = [*range(2, 60), 599]
    vectors[gendered, -1] += 8
    words = ["he", "she", *(f"w{i}" for i in range(2, 600))]
    embedding, seeds_ = dl.Embedding(words, vectors), words[2:60]
    assert set(dl.HardDebias(protected=seeds_, svm_words=500).fit(embedding).protected_) == {*seeds_, "w599"}
    assert "w599" not in dl.HardDebias(protected=seeds_, svm_words=None).fit(embedding).protected_


@given(seeds)
def test_inlp_is_a_projection_that_spares_protected_words(seed):
    before = random_embedding(seed, 12, size=400)
    method = dl.INLP(protected=["he", "she"], rounds=3).fit(before)
    after = method.transform(before)
    assert_allclose(method.directions_ @ method.directions_.T, np.eye(4), atol=1e-9)
    assert_allclose(after.vectors[2:] @ method.directions_.T, 0, atol=1e-5)
    assert_array_equal(after.vectors[:2], before.vectors[:2])


@pytest.mark.parametrize("method", [dl.INLP(), dl.LEACE()], ids=["INLP", "LEACE"])
def test_no_linear_classifier_finds_the_sides_again(toy, method):
    _, vectors, labels = labelled_words(toy, method.groups, "exact", dl.INLP().protected, 150_000, 7_500)

    def accuracy(fitted):
        debiased = fitted.apply([""] * len(vectors), vectors)
        return LinearSVC(fit_intercept=False).fit(debiased, labels).score(debiased, labels)

    assert accuracy(method.fit(toy)) < 0.6
    assert accuracy(dl.LinearProjection().fit(toy)) > 0.9  # control: one projection leaves the planted second axis


def test_inlp_stops_when_nothing_is_left_to_find(toy):
    method = dl.INLP(rounds=60).fit(toy)
    assert method.rounds_used_ < 60
    assert np.isfinite(method.directions_).all()


def test_a_models_embeddings_keep_their_lengths_by_default(toy):
    method, model = dl.HardDebias(svm_words=None), dl.Embedding(toy.words, toy.vectors)
    model.lengths = "own"

    def keeps_lengths(embedding):
        after = method.fit_transform(embedding).vectors
        return np.allclose(np.linalg.norm(after, axis=1), np.linalg.norm(toy.vectors, axis=1), rtol=1e-5)

    assert keeps_lengths(model)
    assert not keeps_lengths(toy)
    method.set_params(restore_lengths=False)
    assert not keeps_lengths(model)
