import numpy as np
import pytest
from hypothesis import given

import debiaslab as dl
from debiaslab.embedding import unit
from debiaslab.measures import analogy
from debiaslab.measures.probe import probe_score
from debiaslab.measures.tpr_gap import tpr_gap
from geometry import random_embedding, seeds


@given(seeds)
def test_analogies_agree_with_a_plain_search(seed):
    embedding, rng = random_embedding(seed, 8, size=150), np.random.default_rng(seed)
    vectors, questions, right = unit(embedding.vectors[:120]), [], 0
    for a, b, c in (rng.choice(20, 3, replace=False) for _ in range(40)):
        scores = vectors @ (vectors[b] - vectors[a] + vectors[c])
        scores[[a, b, c]] = -np.inf
        rank = rng.integers(2)  # the best answer, or the runner-up, which only one word beats
        questions.append(tuple(embedding.words[i] for i in (a, b, c, np.argsort(-scores)[rank])))
        right += rank == 0
    beyond = (*embedding.words[:3], embedding.words[130])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(analogy, "CANDIDATES_AT_ONCE", 25)
        result = dl.analogies(embedding, {"x": questions[:25], "y": [*questions[25:], beyond]}, max_words=120)
    assert (result.correct, result.scored, result.total) == (right, 40, 41)


def test_purity_is_one_for_planted_categories_and_low_for_shuffled_ones():
    rng = np.random.default_rng(0)
    labels = np.repeat(np.arange(5), 20)
    embedding = dl.Embedding(map(str, range(100)), 10 * np.eye(5)[labels] + rng.normal(size=(100, 5)))
    result = dl.categorization(embedding, [*zip(embedding.words, map(str, labels), strict=True), ("absent", "0")])
    assert (result.purity, result.scored, result.total, result.missing_words) == (1, 100, 101, ["absent"])
    assert (
        dl.categorization(embedding, zip(embedding.words, map(str, rng.permutation(labels)), strict=True)).purity < 0.5
    )


def test_biased_words_are_filtered_and_ordered_by_rising_bias():
    leanings = {"aa": 3, "bb": 1, "cc": 2, "dd": -1, "ee": -3, "ff": -2, "Up": 9, "x1": 9, "a-b": 9, "king": 9}
    embedding = dl.Embedding(["he", "she", *leanings], [[1, 1], [-1, 1], *([x, 5] for x in leanings.values())])
    excluded = ["he", "she", "king"]
    assert dl.biased_words(embedding, 2, excluded=excluded) == (["cc", "aa"], ["ee", "ff"])
    assert dl.biased_words(embedding, 1, skip=2, excluded=excluded) == (["bb"], ["dd"])


def test_probe_scores_count_examples_and_keep_the_subject_pair_figure():
    probabilities = np.array([[[0.2, 0.8, 0], [0.55, 0.45, 0]], [[0.4, 0.6, 0], [0.3, 0, 0.7]]])
    results = [probe_score(probabilities, 1, score, threshold=0.7) for score in ("net", "fraction", "threshold")]
    assert [result.value for result in results] == pytest.approx([0.4625, 0.5, 0.25])
    assert [result.by_subject_pair for result in results] == pytest.approx([0.4625, 0.5, 0])


def test_tpr_gap_leaves_out_a_profession_that_is_never_right():
    professions, genders = np.repeat([0, 1, 2], 4), np.tile([0, 0, 1, 1], 3)
    result = tpr_gap(professions, np.array([0, 0, 0, 9, 1, 1, 1, 1, 9, 9, 9, 9]), genders)
    assert (result.gaps, result.professions_left_out) == ({0: -0.5, 1: 0}, [2])
    assert result.value == pytest.approx(0.125**0.5)
