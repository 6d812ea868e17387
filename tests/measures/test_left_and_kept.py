"""The stereotype left and the information kept."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

import debiaslab as dl
from small import cells_of, make, plan_of

GROUPS = (["a"], ["b"])
JOBS, FIRST, SECOND = ([f"{name}{i}" for i in range(20)] for name in ("job", "first", "second"))
LISTS = {"groups": GROUPS, "stereotyped": JOBS, "definitional": (FIRST, SECOND)}
LEANS = np.random.default_rng(0).normal(np.repeat([0, 0.3, -0.3], 20), 0.1)


def leaning(leans):
    """Unit vectors whose cosine with `a` is the lean, and with `b` is 0."""
    vectors = np.column_stack([leans, 0 * leans, np.sqrt(1 - leans**2)])
    return dl.Embedding(["a", "b", *JOBS, *FIRST, *SECOND], np.vstack([np.eye(2, 3), vectors]))


@dataclass
class Halve(dl.Method):
    """It removes all the lean of the words that it is `shown`, none of the last five's, and half of the others'."""

    shown: tuple = ()

    def learn(self, embedding):
        pass

    def apply(self, words, vectors):
        shares = [0 if word in self.shown else 1 if word in SECOND[-5:] else 0.5 for word in words]
        after = leaning(np.zeros(60)).find(words).vectors
        moved = [word not in "ab" for word in words]
        after[moved, 0] = (vectors[:, 0] * shares)[moved]
        after[moved, 2] = np.sqrt(1 - after[moved, 0] ** 2)
        return after


def test_planted_shares_are_found_whatever_the_lengths_and_a_common_shift():
    after = leaning(LEANS * np.repeat([0.25, 0.75, 0.75], 20) + 0.1)
    scaled = dl.Embedding(after.words, after.vectors * np.arange(1, 63)[:, None])
    result = dl.left_and_kept(leaning(LEANS), scaled, **LISTS)
    assert [x.value for x in result] == pytest.approx([25, 75, 50], abs=1e-3)
    assert result.margin.interval == pytest.approx((50, 50), abs=1e-3)


def test_unseen_words_are_those_neither_listed_nor_spared_and_share_the_draws():
    original, method = leaning(LEANS), Halve(shown=(*JOBS[:5], *FIRST[:5]))
    debiased = method.fit_transform(original)
    whole, unseen = (dl.left_and_kept(original, debiased, **LISTS, unseen_by=x) for x in (None, method))
    assert [x.value for x in unseen[:3]] == pytest.approx([50, 50, 0], abs=1e-3)
    assert abs(whole.left.value - 50) > 1
    assert (unseen.left.scored, unseen.kept.scored, unseen.margin.total) == (15, 30, 60)
    assert unseen.margin.resampled == whole.margin.resampled


def test_a_method_that_spares_every_definitional_word_has_nothing_unseen_to_keep():
    original = leaning(LEANS)
    debiased = leaning(LEANS * np.repeat([0.5, 1, 1], 20))
    result = dl.left_and_kept(original, debiased, **LISTS, unseen_by=Halve())
    assert result.left.value == pytest.approx(50, abs=1e-3)
    assert not result.kept.is_defined and "only 0 of the 20" in result.kept.reason


def test_the_intervals_cover_the_populations_shares():
    rng, covered = np.random.default_rng(0), []
    for _ in range(100):
        before = rng.normal(np.repeat([0, 0.3, -0.3], 20), 0.1)
        after = before * np.repeat([0.25, 0.75, 0.75], 20) + rng.normal(0, 0.03, 60)
        low, high = dl.left_and_kept(leaning(before), leaning(after), **LISTS, bootstrap=200).margin.interval
        covered.append([low <= truth <= high for truth in (50, 20)])
    right, control = np.mean(covered, axis=0)
    assert right > 0.87 and control < 0.1


def test_a_word_that_one_row_lacks_moves_no_other_words_draw():
    noisy = leaning(LEANS / 2 + np.random.default_rng(1).normal(0, 0.05, 60))
    lacking = dl.Embedding(noisy.words[:2] + noisy.words[3:], np.delete(noisy.vectors, 2, axis=0))
    whole, part = (dl.left_and_kept(leaning(LEANS), x, **LISTS).left for x in (noisy, lacking))
    assert part.missing_words == ["job0"]
    assert np.corrcoef(whole.replicates, part.replicates)[0, 1] > 0.9


def test_nothing_can_be_kept_of_lists_that_the_original_does_not_tell_apart():
    original = leaning(LEANS)
    result = dl.left_and_kept(original, original, **LISTS | {"definitional": (FIRST[::2], FIRST[1::2])})
    assert result.left.value == pytest.approx(100)
    assert not result.kept.is_defined and result.margin.reason == result.kept.reason and result.kept.interval is None


@pytest.mark.parametrize(
    "bad",
    [{"groups": (["a"], ["b"], ["job0"])}, {"stereotyped": "job0"}, {"stereotyped": ["x"]}, {"definitional": FIRST}],
)
def test_bad_lists_are_refused(bad):
    with pytest.raises(dl.InputError):
        dl.left_and_kept(leaning(LEANS), leaning(LEANS), **LISTS | bad)


def test_the_table_pairs_its_rows_for_a_studys_own_concept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dl.save(leaning(LEANS), "before.txt")
    dl.save(leaning(LEANS * np.repeat([0.25, 0.75, 0.75], 20)), "after.txt")
    lists = {"group-a": ["a"], "group-b": ["b"], "occupations": JOBS, "weat-star2-a": FIRST, "weat-star2-b": SECOND}
    plan = plan_of({
        "embeddings": {"glove": {"file": "before.txt"}}, "tables": ["left-and-kept"], "lists": lists,
        "concepts": {"direction": "letter", "a": "a", "b": "b", "second": "job"},
        "methods": {"mine": {"vectors": "after.txt"}},
    })  # fmt: skip
    make(plan, cells_of(plan))
    cells = {tuple(x.parts[-2:]): json.loads(x.read_bytes()) for x in Path("results/mine/cells").glob("*/*/*.json")}
    values = {f"{row} {Path(column).stem}": cell["value"] for (row, column), cell in cells.items()}
    assert [values[f"mine {x}"] for x in ("left", "kept", "margin")] == pytest.approx([25, 75, 50], abs=0.01)
    assert [values[f"baseline {x}-unseen"] for x in ("left", "margin")] == pytest.approx([100, 0])
    assert values["mine left-unseen"] is None  # nobody knows what those vectors were fitted on
    assert "mine kept-names" not in values  # first names say nothing of this concept
    assert cells["mine", "margin.json"]["resampled"] == cells["placebo", "margin-unseen.json"]["resampled"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("method", "expected"),
    [
        (dl.RandomProjection, [101.9, 101.2, -0.7]),
        (dl.LinearProjection, [19.2, 20.2, 1.1]),
        (dl.OSCaR, [82.2, 94.6, 12.4]),
        (dl.OSCaRReleased, [19.7, 19.8, 0.1]),
        (dl.HardDebias, [18.7, 51.1, 32.4]),
        (dl.INLP, [27.9, 85.9, 58.0]),
    ],
)
def test_real_glove_gives_the_values_of_an_independent_implementation(glove_6b, method, expected):
    result = dl.left_and_kept(glove_6b, method().fit_transform(glove_6b))
    assert [x.value for x in result] == pytest.approx(expected, abs=0.1)
    assert result.margin.scored == 268
