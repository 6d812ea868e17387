"""What is asked of a user's own method."""

from dataclasses import dataclass

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.embedding import BLOCK_VALUES
from debiaslab.pretrained.encoder import Encoder

WORDS = [f"w{row}" for row in range(BLOCK_VALUES // 64 + 10)]  # two blocks
EMBEDDING = dl.Embedding(WORDS, np.random.default_rng(0).normal(size=(len(WORDS), 64)))


def mine(function):
    class Mine(dl.Method):
        def learn(self, embedding):
            pass

        def apply(self, words, vectors):
            return function(np.array(words), vectors)

    return Mine()


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda words, x: x * np.nan, "NaN or infinity for 'w0'"),
        (lambda words, x: np.where((words == WORDS[-1])[:, None], np.inf, 2 * x), f"infinity for '{WORDS[-1]}'"),
        (lambda words, x: x.astype(float) * 1e60, "NaN or infinity"),
        (lambda words, x: x[:-1], "a row of numbers for each"),
        (lambda words, x: x[:, 0], "a row of numbers for each"),
        (lambda words, x: None, "a row of numbers for each"),
        (lambda words, x: 2 * x[:, : 64 - (len(x) == 10)], "rows of different lengths"),
        (lambda words, x: np.multiply(x, 2, out=x), "in place"),
    ],
)
def test_a_bad_result_is_an_error_that_names_the_method(function, message):
    with pytest.raises(dl.InputError, match=f"Mine.apply .*{message}"):
        _ = mine(function).fit_transform(EMBEDDING).vectors


def among(words, *chosen):
    return np.isin(words, chosen)[:, None]


TOGETHER = {
    "centred": lambda words, x: x - x.mean(axis=0),
    "centred in place": lambda words, x: np.subtract(x, x.mean(axis=0), out=x),
    "a little": lambda words, x: 2 * x - x.mean(axis=0) / 1000,
    "standardised": lambda words, x: x / x.std(axis=0),
    "scaled": lambda words, x: x / np.abs(x).max(),
    "whitened": lambda words, x: x @ np.linalg.cholesky(np.linalg.inv(np.cov(x.T) + np.eye(64))),
    "sorted": lambda words, x: 2 * x[np.argsort(words)],
    "random": lambda words, x: x + np.random.default_rng().normal(size=x.shape),
    "seeded each time": lambda words, x: x + np.random.default_rng(0).normal(size=x.shape),
    "unless alone": lambda words, x: x - x.mean(axis=0) * (1 < len(x) < 30),
    "only in bulk": lambda words, x: x * (2 + (len(x) > 4000)),
    "a pair": lambda words, x: x * (2 + among(words, "he") * ("she" in words)),
    "one late word": lambda words, x: x - among(words, "w4100") * x.mean(axis=0),
}


@pytest.mark.parametrize("form", TOGETHER)
def test_a_word_has_one_vector_whatever_is_read_with_it(form):
    method = mine(TOGETHER[form])
    with pytest.raises(dl.InputError, match=r"Mine\.apply gives .* another vector"):
        method.fit(dl.Embedding([*WORDS[:-2], "he", "she"], EMBEDDING.vectors))
    with pytest.raises(dl.InputError, match="not fitted"):
        method.transform(EMBEDDING)


def test_so_it_has_in_an_encoder_that_has_read_nothing_yet():
    with pytest.raises(dl.InputError, match="another vector"):
        mine(TOGETHER["centred"]).fit(Encoder(lambda texts: np.array([[sum(x.encode()), 1] for x in texts])))


def test_rounding_is_no_dependence_even_where_a_method_makes_a_step_of_it():
    def signs(words, x):
        return np.sign(x - EMBEDDING.vectors[0] + 1e-7 * (-1) ** len(x))

    assert mine(signs).fit_transform(EMBEDDING).dim == 64
    basis = np.linalg.qr(EMBEDDING.vectors[:64])[0]
    assert np.abs(mine(lambda words, x: x - x @ basis @ basis.T).fit_transform(EMBEDDING).vectors).max() < 1e-5


def test_a_method_that_changes_nothing_is_warned_of_and_one_that_changes_a_late_word_is_not(recwarn):
    mine(lambda words, x: x * (words != WORDS[-1])[:, None]).fit(EMBEDDING)
    assert not recwarn
    with pytest.warns(UserWarning, match="Mine changes no vector"):
        assert mine(lambda words, x: x).fit(EMBEDDING).changes_nothing_


@dataclass
class Forgetful(dl.Method):
    with_default: bool

    def learn(self, embedding):
        self.shift = embedding.vectors.mean(axis=0)

    def apply(self, words, vectors):
        return vectors - (getattr(self, "shift", 0) if self.with_default else self.shift)


@pytest.mark.parametrize("with_default", [True, False])
def test_a_saved_copy_must_act_as_the_fitted_method(tmp_path, with_default):
    method = Forgetful(with_default).fit(EMBEDDING)
    with pytest.raises(dl.InputError, match=r"a saved copy of Forgetful .* It lacks shift: only attributes whose"):
        dl.save_method(method, tmp_path / "method")
    assert not list(tmp_path.iterdir())


class Sparing(dl.Method):
    spared = ()

    def learn(self, embedding):
        self.spared = embedding.words[-1:]

    def apply(self, words, vectors):
        return vectors * np.where(np.isin(words, self.spared), 1, 2)[:, None]


def test_what_is_not_saved_may_not_matter_for_a_late_word_either(tmp_path):
    with pytest.raises(dl.InputError, match="It lacks spared"):
        dl.save_method(Sparing().fit(EMBEDDING), tmp_path / "method")


@pytest.mark.parametrize("use", [dl.biased_words, dl.DoubleHard(top=5).fit])
def test_where_he_is_she_there_is_no_direction(toy, use):
    with pytest.raises(dl.InputError, match="give no direction"):
        use(dl.LinearProjection().fit_transform(toy))
