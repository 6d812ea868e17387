"""The forms that need no d × d matrix, against those that do."""

import numpy as np
import pytest
import torch
from concept_erasure import LeaceEraser
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import debiaslab as dl
from debiaslab.methods import double_hard
from debiaslab.methods.extremes import labelled_words
from debiaslab.methods.oscar_released import through_completed_basis
from geometry import seeds


def uneven(seed, size, dim):
    """Vectors whose spread falls from axis to axis, as real ones' does."""
    rng = np.random.default_rng(seed)
    words = ["he", "she", *("".join(rng.choice(list("abcdefgh"), 12)) for _ in range(size))]
    return dl.Embedding(words, 0.5 + rng.normal(size=(len(words), dim)) / np.sqrt(1 + np.arange(dim)))


@given(seeds, st.integers(2, 60))
def test_the_released_basis_is_gram_schmidts(seed, dim):
    plane = np.linalg.qr(np.random.default_rng(seed).normal(size=(dim, 2)))[0].T
    q, r = np.linalg.qr(np.concatenate([plane, np.eye(dim)[:-2]]).T)
    assert_allclose(through_completed_basis(plane), plane @ (q * np.sign(np.diag(r))).T, atol=1e-6)
    assert dim < 3 or not np.allclose(through_completed_basis(plane), plane, atol=1e-3)


@pytest.mark.parametrize(("size", "dim"), [(2000, 30), (200, 100)], ids=["more words", "more dimensions"])
def test_leace_is_its_authors(size, dim):
    embedding = uneven(0, size, dim)
    _, vectors, labels = labelled_words(embedding, (["he"], ["she"]), "exact", [], 10**6, 10**6)

    def theirs(**options):
        eraser = LeaceEraser.fit(torch.tensor(vectors), torch.tensor(labels), constrain_cov_trace=False, **options)
        return eraser(torch.tensor(embedding.vectors).double())

    ours = dl.LEACE(excluded=[]).fit_transform(embedding).vectors
    assert_allclose(ours, theirs(), atol=1e-5)
    assert not np.allclose(ours, theirs(shrinkage=False), atol=1e-5)


def test_a_few_components_are_the_first_of_all(monkeypatch):
    embedding = uneven(0, 500, 100)
    mean, every = double_hard.vocabulary_components(embedding)
    monkeypatch.setattr(double_hard, "WIDEST_FOR_SCATTER", 10)
    same_mean, few = double_hard.vocabulary_components(embedding, 20)
    assert_allclose(same_mean, mean, atol=1e-6)
    assert_allclose(np.abs(few @ every[:20].T), np.eye(20), atol=1e-3)
