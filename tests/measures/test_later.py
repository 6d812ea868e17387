"""RND, RIPA, MAC, RNSB, one word's lean, SemBias and recoverability."""

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from scipy.stats import entropy
from sklearn.linear_model import LogisticRegression

import debiaslab as dl
from debiaslab.embedding import unit
from debiaslab.io.benchmarks import read_sembias
from debiaslab.measures.resampling import weights_of
from geometry import dims, random_embedding, seeds


def lean(word, a, b):
    cosines = [1 - cdist(word[:1], side, "cosine")[0] for side in (a, b)]
    return (cosines[0].mean() - cosines[1].mean()) / np.concatenate(cosines).std(ddof=1)


def rnsb(x, y, a, b):
    model = LogisticRegression(solver="liblinear", tol=1e-9).fit(np.r_[a, b], [0] * len(a) + [1] * len(b))
    return entropy(model.predict_proba(np.r_[x, y])[:, 1], np.ones(len(x) + len(y)))


# Ours on four lists; the plain formula on their vectors; and which list's resample each of those follows.
MEASURES = {
    "rnd": (
        lambda e, X, Y, A, B, **more: dl.rnd(e, X, Y, A, **more),
        lambda x, y, a, b: np.mean(cdist(a, [x.mean(axis=0)]) - cdist(a, [y.mean(axis=0)])),
        [0, 1, 2, None],
    ),
    "ripa": (
        lambda e, X, Y, A, B, **more: dl.ripa(e, X, Y, A, **more),
        lambda x, y, a, b: np.mean(a @ unit(x - y).T),
        [0, 0, 1, None],
    ),
    "mac": (
        lambda e, X, Y, A, B, **more: dl.mac(e, X, [A, B], **more),
        lambda x, y, a, b: np.mean([cdist(x, side, "cosine").mean() for side in (a, b)]),
        [0, None, 1, 2],
    ),
    "rnsb": (lambda e, X, Y, A, B, **more: dl.rnsb(e, [X, Y], A, B, **more), rnsb, [0, 1, 2, 3]),
    "lean": (
        lambda e, X, Y, A, B, **more: dl.lean(e, X[0], A, B, **more),
        lambda x, y, a, b: lean(x, a, b),
        [None, None, 0, 1],
    ),
}


@given(seeds, dims)
@pytest.mark.parametrize("name", MEASURES)
def test_the_value_and_each_replicate_are_the_formula_on_those_words(name, seed, dim):
    embedding, (ours, plain, follows) = random_embedding(seed, dim, size=22), MEASURES[name]
    lists, vectors = np.reshape(embedding.words, (4, 6)).tolist(), embedding.vectors.astype(float).reshape(4, 6, -1)
    score, weights = ours(embedding, *lists, bootstrap=2, random_state=seed), weights_of([6] * 4, 2, seed)
    tolerance = 3e-3 if name == "rnsb" else 1e-6  # liblinear stops early
    for draw, value in enumerate([score.value, *score.replicates]):
        times = [1 if place is None else np.rint(6 * weights[place][draw]).astype(int) for place in follows]
        assert value == pytest.approx(plain(*map(np.repeat, vectors, times, [0] * 4)), abs=tolerance)
    assert score.value != pytest.approx(plain(*vectors[::-1]), abs=1e-7)  # control: other lists


@pytest.mark.parametrize("name", MEASURES)
def test_missing_words_are_reported_and_too_many_refused(toy, name):
    X, Y, A, B = (list(dl.printed(name)) for name in ("group-a", "group-b", "weat2-a", "weat2-b"))
    score = MEASURES[name][0](toy, X, Y, [*A, "xe"], B, bootstrap=20)
    assert (score.value, score.missing_words) == (MEASURES[name][0](toy, X, Y, A, B, bootstrap=20).value, ["xe"])
    assert score.interval[0] < score.interval[1]
    assert MEASURES[name][0](toy, X, Y, A, B, bootstrap=0).interval is None
    with pytest.raises(dl.InputError, match="only 1 of the 3"):
        MEASURES[name][0](toy, X, Y, ["home", "xe", "xem"], B)


def test_ripa_drops_a_pair_whole_and_is_undefined_once_a_pair_is_one(toy):
    whole = dl.ripa(toy, ["he", "king"], ["she", "queen"], ["nurse"]).value
    assert dl.ripa(toy, ["he", "man", "king"], ["she", "xe", "queen"], ["nurse"]).value == whole
    undefined = dl.ripa(dl.LinearProjection().fit_transform(toy), ["he", "king"], ["she", "queen"], ["nurse"])
    assert (np.isnan(undefined.value), undefined.interval) == (True, None)
    with pytest.raises(dl.InputError, match="one length"):
        dl.ripa(toy, ["he"], ["she", "her"], ["nurse"])


def test_sembias_counts_each_kind_of_answer_and_is_undefined_after_lp(toy):
    other = [tuple(toy.words[-2:]), tuple(toy.words[-4:-2])]
    questions = [
        [("king", "queen"), *other, ("nurse", "engineer")],
        [("queen", "king"), *other, ("engineer", "nurse")],
        [("king", "xe"), *other, ("engineer", "nurse")],
    ]
    result = dl.sembias(toy, questions)
    assert result.counts == {"definitional": 1, "unrelated": 0, "stereotype": 1}
    assert (result.value, result.scored, result.total, result.missing_words) == (0.5, 2, 3, ["xe"])
    assert np.isnan(dl.sembias(dl.LinearProjection().fit_transform(toy), questions).value)


@pytest.mark.parametrize("text", ["a:b\tc:d\te:f\tg:h\n", "\ufeffa:b c:d e:f g:h\r\n\r\n", '"a:b","c:d","e:f","g:h"'])
def test_sembias_files(tmp_path, text):
    (path := tmp_path / "questions").write_bytes(text.encode())
    assert read_sembias(path) == [[("a", "b"), ("c", "d"), ("e", "f"), ("g", "h")]]
    path.write_bytes(text.replace("e:f", "e").encode())
    with pytest.raises(dl.InputError, match=r"line 1.*four pairs"):
        read_sembias(path)


@given(seeds)
def test_recoverability_finds_what_no_line_separates_at_any_scale(seed):
    vectors = np.random.default_rng(seed).normal(size=(400, 4))
    words = list(map(str, range(400)))

    def accuracy(matrix):
        return dl.recoverability(dl.Embedding(words, matrix), words[:200], words[200:], train=60).value

    rings = unit(vectors) * np.repeat([1, 3], 200)[:, None]  # both sides have the mean 0
    assert accuracy(rings) > 0.95
    assert_allclose(accuracy(1024 * rings), accuracy(rings))
    assert 0.38 < accuracy(vectors) < 0.62  # control
