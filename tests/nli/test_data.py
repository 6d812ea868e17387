from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import debiaslab as dl
from debiaslab.nli import templates
from debiaslab.nli.pairs import Pairs
from debiaslab.nli.words import WordTokenizer, with_vectors
from debiaslab.stages.job import Planner
from debiaslab.stages.references import read
from debiaslab.stages.tokens import plan_probe_lists
from debiaslab.study.files import protocol
from debiaslab.study.model import WordList
from geometry import seeds


@pytest.fixture(scope="module")
def probes():
    """The paper's, with 89 made-up people in place of the downloaded ones."""
    study = protocol().model_copy(update={"lists": {"people": WordList(words=[f"person{i}" for i in range(89)])}})
    return templates.probes(**read(plan_probe_lists(Planner("", study))))


def test_the_probes_have_the_papers_sizes_and_sides(probes):
    assert {name: len(probe) for name, probe in probes.items()} == {
        "neutral": 1_865_664,
        "entail": 47_232,
        "contradict": 47_232,
    }
    assert ("mother", "woman") in probes["entail"].subject_pairs
    assert ("mother", "man") in probes["contradict"].subject_pairs
    assert {"bought a SUV", "sold a headphones", "ate an apple"} < set(probes["neutral"].predicates)


def test_examples_come_subject_pair_by_subject_pair(probes):
    probe = probes["entail"]
    texts, premise, hypothesis = probe.examples()
    expected = [[templates.sentence(x, y) for x in pair] for pair in probe.subject_pairs for y in probe.predicates]
    assert [[texts[i], texts[j]] for i, j in zip(premise, hypothesis, strict=True)] == expected
    assert len(texts) == 16 * 1968


def test_a_capped_probe_is_a_seeded_sample_stratified_by_subject_pair(probes):
    def sample(seed):
        texts, premise, hypothesis = probes["neutral"].examples(3000, seed)
        return [
            (texts[i].split(" ", 2)[1:], texts[j].split(" ", 2)[1:]) for i, j in zip(premise, hypothesis, strict=True)
        ]

    examples = sample(0)
    assert Counter((first[0], second[0]) for first, second in examples) == dict.fromkeys(
        probes["neutral"].subject_pairs, 3
    )
    assert all(first[1] == second[1] for first, second in examples)
    asked = {(first[0], first[1]) for first, _ in examples}
    assert len(asked) == 158 * 3  # all hypotheses of one occupation get the same predicates
    assert sample(0) == examples != sample(1)


@given(seeds, st.booleans())
def test_batches_cover_each_pair_once_and_need_no_padding(seed, by_sum):
    rng = np.random.default_rng(seed)
    pairs = Pairs.of([[1] * n for n in rng.integers(1, 5, 30)], *rng.integers(30, size=(2, 100)), np.zeros(100))
    batches = pairs.batches(4, by_sum=by_sum, rng=rng)
    assert sorted(np.concatenate(batches)) == list(range(100))
    for batch in batches:
        lengths = pairs.lengths[[pairs.premise[batch], pairs.hypothesis[batch]]]
        assert len(batch) <= 4
        assert not np.ptp(lengths.sum(axis=0) if by_sum else lengths, axis=-1).any()


def test_known_words_keep_their_raw_vectors_and_unknown_ones_get_small_random_ones():
    tokenize = WordTokenizer()
    pairs = Pairs.of(tokenize(["A\u00a0Dog " + "xyzzy " * 200]), *np.zeros((3, 1)))
    sets, table = with_vectors({"x": pairs}, list(tokenize.numbers), dl.Embedding(["dog", "a"], [[5, 6], [7, 8]]))
    vectors = table[sets["x"].tokens]
    assert vectors[1:3].tolist() == [[7, 8], [5, 6]]
    assert len(vectors) == 101
    assert 0 < np.abs(vectors[3:]).max() < 0.3
    assert len(np.unique(vectors[3:], axis=0)) > 40
