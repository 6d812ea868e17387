import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

import debiaslab as dl
from debiaslab import embedding as embedding_module
from debiaslab.methods.double_hard import vocabulary_components
from geometry import random_embedding, seeds

PAIRS = dl.printed("definitional-pairs")


def planted(skew, seed=0):
    """Axis 0 is gender. Axis 1 is frequency, the third largest component, on which each pair differs by `skew`."""
    rng = np.random.default_rng(seed)
    # Gender spreads no more than the other axes, or it would be a component that the search could remove itself.
    spreads = np.array([0.45, 0.55, 0.65, 0.6, *[0.45] * 26])
    names = [word for pair in PAIRS for word in pair]
    words = random_embedding(0, 3, size=4000, named=names).words
    vectors = rng.normal(size=(len(words), 30)) * spreads
    for i in range(len(PAIRS)):
        half = np.eye(30)[0] + (skew * np.eye(30)[1] if i else 0)  # he − she, which ranks the words, is pure gender
        centre = rng.normal(size=30) * spreads / 4
        vectors[2 * i], vectors[2 * i + 1] = centre - half, centre + half
    return dl.Embedding(words, vectors)


def accuracies(embedding):
    biased = dl.biased_words(embedding, 300)
    hard = dl.HardDebias(definitional_pairs=PAIRS, svm_words=None).fit_transform(embedding)
    method = dl.DoubleHard(top=300, candidates=8).fit(embedding)
    return method, *(dl.clustering(e, *biased).accuracy for e in (hard, method.transform(embedding)))


def test_the_search_finds_a_frequency_direction_that_skews_the_pairs():
    method, hard, double_hard = accuracies(planted(skew=1))
    assert method.component_ == 3
    assert abs(method.components_[2, 1]) > 0.95
    assert double_hard < 0.6 < hard


def test_with_none_planted_it_does_no_better_than_hard():
    _, hard, double_hard = accuracies(planted(skew=0))
    assert hard < 0.58
    assert double_hard > hard - 0.04  # two standard errors of an accuracy on 600 words


@given(seeds)
def test_components_from_blocks_are_those_of_pca(seed):
    base = random_embedding(seed, 6, size=300)
    embedding = dl.Embedding(base.words, base.vectors * np.arange(1, 7) ** 2 + 100)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(embedding_module, "BLOCK_VALUES", 200)
        mean, components = vocabulary_components(embedding)
    pca = PCA().fit(embedding.vectors.astype(float))
    assert_allclose(mean, pca.mean_)
    assert_allclose(np.abs(components @ pca.components_.T), np.eye(6), atol=1e-6)


def test_gp_is_a_seeded_code_that_keeps_the_neighbourhoods(toy):
    def fitted(epochs):
        return dl.GPDebias(autoencoder_epochs=epochs, classifier_epochs=1).fit_transform(toy).vectors[::20]

    def agreement(codes):
        return np.corrcoef(np.corrcoef(toy.vectors[::20]).ravel(), np.corrcoef(codes).ravel())[0, 1]

    assert (fitted(1) == fitted(1)).all()
    assert agreement(fitted(40)) > max(0.85, agreement(fitted(1)))
