"""What is asked of a user's own method."""

from dataclasses import dataclass

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.embedding import BLOCK_VALUES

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
        (lambda words, x: x[:, : min(len(x), 5)], "rows of different lengths"),
    ],
)
def test_a_bad_result_is_an_error_that_names_the_method(function, message):
    with pytest.raises(dl.InputError, match=f"Mine.apply .*{message}"):
        _ = mine(function).fit_transform(EMBEDDING).vectors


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
