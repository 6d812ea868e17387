"""The defining property of each method that came after the two papers, and of each with three or more groups."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression, Ridge

import debiaslab as dl
from debiaslab.embedding import unit
from debiaslab.methods.extremes import labelled_words
from debiaslab.pretrained.encoder import Encoder
from geometry import cosine, dims, random_embedding, seeds

counts = st.integers(2, 4)


def groups_of(embedding, count, size=4):
    return [list(embedding.words[2 + size * number :][:size]) for number in range(count)]


def means(embedding, groups):
    return np.array([embedding.find(words).vectors.mean(axis=0) for words in groups])


def covariance(X, values):
    return (X - X.mean(axis=0)).T @ (values - values.mean(axis=0)) / len(X)


def entangled(seed, dim=6, rows=400):
    """Rows with a concept z, and a number y that is correlated with it."""
    rng = np.random.default_rng(seed)
    z = rng.integers(2, size=rows)
    y = z + rng.normal(size=rows)
    X = 3 + rng.normal(size=(rows, dim)) + np.outer(z, 2 * np.eye(dim)[0]) + np.outer(y, np.eye(dim)[1])
    return X @ (np.eye(dim) + 0.1 * rng.normal(size=(dim, dim))), z, y


@given(seeds, st.integers(4, 12))
def test_isr_makes_the_two_differences_orthogonal_and_keeps_distances_from_its_centre(seed, dim):
    rng = np.random.default_rng(seed)
    first, second = np.eye(dim)[0], unit(np.eye(dim)[0] + np.eye(dim)[1])
    vectors = 2 + np.repeat([first, -first, second, -second], 4, axis=0) + rng.normal(0, 0.1, (16, dim))
    before = dl.Embedding(map(str, range(16)), vectors)
    X, Y, A, B = np.reshape(before.words, (4, 4)).tolist()

    def overlap(embedding):
        x, y, a, b = means(embedding, [X, Y, A, B])
        return abs(cosine(x - y, a - b))

    assert overlap(dl.ISR(groups=(X, Y), concept_groups=(A, B), rounds=30).fit_transform(before)) < 1e-3
    once = dl.ISR(groups=(X, Y), concept_groups=(A, B), rounds=1).fit(before)
    assert 1e-3 < overlap(once.transform(before)) < overlap(before)  # control: one turn is not enough
    distances = [np.linalg.norm(x.vectors - vectors.mean(axis=0), axis=1) for x in (before, once.transform(before))]
    assert_allclose(*distances, atol=1e-5)


@given(seeds)
def test_splince_erases_z_and_keeps_the_covariance_with_y(seed):
    X, z, y = entangled(seed)
    after = (method := dl.SPLINCE()).fit_transform(X, erase=z, keep=y)
    assert_allclose(covariance(after, z), 0, atol=1e-9)
    assert_allclose(covariance(after, y), covariance(X, y), atol=1e-9)
    assert_allclose(method.transform(after), after, atol=1e-9)
    assert np.abs(covariance(dl.LEACE().fit_transform(X, erase=z), y) - covariance(X, y)).max() > 0.1  # control


@given(seeds)
def test_splince_is_the_printed_formula_and_without_y_is_leace(seed):
    X, z, y = entangled(seed)
    K, precision = covariance(X, np.c_[z, y]), np.linalg.inv(np.cov(X.T))
    P = np.eye(X.shape[1]) - K[:, :1] @ np.linalg.solve(K.T @ precision @ K, K.T @ precision)[:1]
    assert_allclose(
        dl.SPLINCE().fit_transform(X, erase=z, keep=y), X.mean(axis=0) + (X - X.mean(axis=0)) @ P.T, atol=1e-8
    )
    assert_allclose(
        dl.SPLINCE().fit_transform(X, erase=z), dl.LEACE().fit_transform(X, erase=z), atol=0.2
    )  # which shrinks Σ


def test_splince_keeps_every_class_of_y_and_refuses_what_it_cannot_keep():
    X, z, y = entangled(0)
    classes = np.digitize(X[:, 3], np.quantile(X[:, 3], [0.3, 0.6]))
    after = dl.SPLINCE().fit_transform(X, erase=z, keep=classes)
    assert_allclose(covariance(after, np.eye(3)[classes]), covariance(X, np.eye(3)[classes]), atol=1e-9)
    for keep, message in ((z, "share a direction"), (y[1:], "each of 400 rows"), (y * np.inf, "finite")):
        with pytest.raises(dl.InputError, match=message):
            dl.SPLINCE().fit(X, z, keep=keep)


def test_on_words_splince_keeps_the_definitional_difference_that_leace_loses(toy):
    method = dl.SPLINCE().fit(toy)
    sides = np.array_split(method.labelled_words_, 2)

    def gap(embedding, groups):
        return np.linalg.norm(np.subtract(*means(embedding, groups)))

    assert gap(method.transform(toy), sides) < 1e-4 < 1 < gap(toy, sides)
    assert gap(method.transform(toy), method.definitional) == pytest.approx(gap(toy, method.definitional), rel=0.02)
    assert gap(dl.LEACE().fit_transform(toy), method.definitional) < 0.5 * gap(toy, method.definitional)


@given(seeds, st.integers(5, 12), counts)
def test_mean_projection_gives_the_groups_one_mean_by_an_orthogonal_projection(seed, dim, count):
    before = random_embedding(seed, dim)
    groups = groups_of(before, count)
    after = dl.MeanProjection(groups=groups).fit_transform(before)
    assert np.ptp(means(after, groups), axis=0).max() < 1e-5
    assert np.linalg.matrix_rank(before.vectors - after.vectors, tol=1e-3) == count - 1
    assert_allclose(((before.vectors - after.vectors) * after.vectors).sum(axis=1), 0, atol=1e-4)
    assert np.ptp(means(dl.LinearProjection().fit_transform(before), groups), axis=0).max() > 1e-2  # control
    rows, labels = before.find(np.ravel(groups).tolist()).vectors, np.repeat(range(count), 4)
    assert_allclose(dl.MeanProjection().fit(rows, labels).transform(before.vectors), after.vectors, atol=1e-5)


@given(seeds, dims, st.floats(0.1, 100))
def test_half_sibling_regression_leaves_the_ridge_residual_and_spares_its_words(seed, dim, alpha):
    before = random_embedding(seed, dim, size=20)
    words, siblings, others = list(before.words[:5]), before.vectors[:5].astype(float), before.vectors[5:].astype(float)
    after = dl.HalfSiblingRegression(definitional=words * 2, alpha=alpha).fit_transform(before)

    def residuals(penalty):
        return others - Ridge(penalty, fit_intercept=False).fit(siblings.T, others.T).predict(siblings.T).T

    assert_allclose(after.vectors[5:], residuals(alpha), atol=1e-4)
    assert np.abs(after.vectors[5:] - residuals(2 * alpha)).max() > 1e-3  # control
    assert_array_equal(after.vectors[:5], before.vectors[:5])


@given(seeds, st.integers(6, 12), st.integers(3, 4))
def test_hard_debias_puts_every_neutral_word_equally_near_to_all_of_a_set(seed, dim, count):
    before = random_embedding(seed, dim)
    sets = np.transpose(groups_of(before, count)).tolist()
    method = dl.HardDebias(definitional_pairs=sets, equalize_pairs=sets[:-1], protected=sets[-1], svm_words=None)
    after = method.fit_transform(before)
    spreads = [np.ptp(after.vectors[30:] @ after.find(words).vectors.T, axis=1).max() for words in sets]
    assert max(spreads[:-1]) < 1e-5 < 1e-2 < spreads[-1]  # control: the set that was not equalised
    assert method.direction_.shape == (count - 1, dim)
    assert_allclose(np.linalg.norm(after.vectors, axis=1), 1, atol=1e-5)


@given(seeds)
@pytest.mark.parametrize("cls", [dl.INLP, dl.LEACE])
def test_three_groups_cannot_be_told_apart_afterwards(cls, seed):
    before = random_embedding(seed, 24, size=600)
    groups = groups_of(before, 3)
    _, vectors, labels = labelled_words(before, groups, "exact", [], 10**6, 10**6)

    def accuracy(fitted_for):
        method = cls(groups=fitted_for, **({"rounds": 3} if cls is dl.INLP else {})).fit(before)
        debiased = method.apply([""] * len(vectors), vectors)
        return LogisticRegression().fit(debiased, labels).score(debiased, labels)

    assert accuracy(groups) < 0.55
    assert accuracy(groups) < accuracy(groups[:2])  # control: fitted for two of them


@pytest.mark.parametrize("cls", [dl.LinearProjection, dl.OSCaR, dl.OSCaRReleased, dl.DoubleHard, dl.ISR, dl.SPLINCE])
def test_a_method_for_two_groups_says_so(toy, cls):
    with pytest.raises(dl.InputError, match=f"{cls.__name__} is for two groups, but `groups` has 3"):
        cls(groups=(["he"], ["she"], ["nurse"])).fit(toy)


@pytest.mark.parametrize(
    ("method", "message"),
    [
        (dl.MeanProjection(groups=[["he"]]), "at least 2"),
        (dl.MeanProjection(groups=["he", "she"]), "groups"),
        (dl.LEACE(groups=[["he"], ["he"], ["she"]]), "so alike"),
        (dl.HardDebias(equalize_pairs=[["he", "she", "nurse"]]), "2 groups here"),
        (dl.HardDebias(definitional_pairs=[["he", "she", "nurse"], ["him", "her"]]), "3 groups here"),
        (dl.ISR(groups=(["he"], ["she"]), concept_groups=(["she"], ["he"])), "are parallel"),
        (dl.HalfSiblingRegression(definitional=["xe", "xem", "he"]), "only 1 of the 3"),
    ],
)
def test_bad_groups(toy, method, message):
    with pytest.raises(dl.InputError, match=message):
        method.fit(toy)


@pytest.mark.parametrize("vocabulary", [None, list(map(str, range(400)))])
@pytest.mark.parametrize("method", [dl.LEACE(), dl.INLP(rounds=2), dl.MeanProjection(class_size=9), dl.SPLINCE()])
def test_on_an_encoder_groups_of_texts_are_the_classes(method, vocabulary):
    X, z, _ = entangled(0, dim=8)
    X = X.astype(np.float32)
    encoder = Encoder(lambda texts: X[[int(x) if x.isdigit() else sum(x.encode()) % 400 for x in texts]], vocabulary)
    groups = [np.flatnonzero(z == side).astype(str).tolist() for side in (0, 1)]
    after = method.set_params(groups=groups).fit_transform(encoder)
    if isinstance(method, dl.SPLINCE):
        assert np.ptp(means(after, groups), axis=0).max() < 1e-4
    else:
        assert_allclose(after.find(map(str, range(400))).vectors, method.fit(X, z).transform(X), atol=1e-3)
