"""How often the 95% intervals hold the true value, on simulated data."""

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.measures.probe import probe_score

TRIALS = 300


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals])


def simulated_weat(rng, size, similarity, bootstrap=300):
    """Four lists of `size` words from fixed populations."""
    centres = np.repeat([[0.3, 1], [-0.3, 1], [1.5, 1], [-1.5, 1]], size, axis=0)
    vectors = np.hstack([centres, np.zeros((4 * size, 4))]) + rng.normal(0, 0.7, (4 * size, 6))
    words = [str(i) for i in range(4 * size)]
    lists = [words[i * size : (i + 1) * size] for i in range(4)]
    return dl.weat(dl.Embedding(words, vectors), *lists, similarity=similarity, bootstrap=bootstrap, permutations=1)


@pytest.mark.parametrize(
    ("size", "similarity", "least"), [(30, "cosine", 0.9), (30, "frobenius", 0.9), (7, "cosine", 0.85)]
)
def test_weat(size, similarity, least):
    rng = np.random.default_rng(0)
    # The Frobenius scaling shrinks s with the lists' length, so the truth is averaged over moderately long ones.
    truth = np.mean([simulated_weat(rng, 1000, similarity, 0).effect_size for _ in range(20)])
    intervals = [simulated_weat(rng, size, similarity).interval for _ in range(TRIALS)]
    assert least <= coverage(intervals, truth) <= 0.99
    assert coverage(intervals, -truth) < 0.5  # control


def test_ect():
    rng = np.random.default_rng(0)

    def simulated(size, bootstrap):
        words = [str(i) for i in range(size)]
        embedding = dl.Embedding(
            ["he", "she", *words], np.vstack([[[1, 2, 0], [-1, 2, 0]], rng.normal(size=(size, 3))])
        )
        return dl.ect(embedding, ["he"], ["she"], words, bootstrap=bootstrap)

    truth = simulated(50_000, 0).correlation
    assert 0.89 <= coverage([simulated(60, 100).interval for _ in range(100)], truth) <= 0.99


def as_probabilities(neutral):
    return np.stack([(1 - neutral) / 2, neutral, (1 - neutral) / 2], axis=-1)


def test_probe_over_subject_pairs():
    rng = np.random.default_rng(0)
    draws = (np.repeat(rng.beta(2, 3, (100, 1)), 5, axis=1) for _ in range(TRIALS))
    intervals = [probe_score(as_probabilities(x), 1, "net", bootstrap=300).interval for x in draws]
    assert 0.91 <= coverage(intervals, 0.4) <= 0.98


def test_probe_over_a_sample_whose_predicates_are_shared_within_a_premise():
    rng = np.random.default_rng(0)
    full = np.repeat(rng.beta(2, 3, (30, 20)), 6, axis=0)
    premises = np.repeat(np.arange(30), 6).astype(str).tolist()

    def covered(**grouping):
        samples = (np.repeat(rng.permuted(full[::6], axis=1)[:, :8], 6, axis=0) for _ in range(TRIALS))
        scores = (probe_score(as_probabilities(x), 1, "net", predicates=20, **grouping) for x in samples)
        return coverage([score.sampling_interval for score in scores], full.mean())

    assert 0.91 <= covered(premises=premises) <= 0.98
    assert covered() < 0.7  # control


@pytest.mark.parametrize("score", ["net", "fraction"])
def test_probe_over_a_stratified_sample(score):
    rng = np.random.default_rng(0)
    full = as_probabilities(rng.beta(rng.uniform(0.5, 5, (100, 1)), 3, (100, 20)))
    assert probe_score(full, 1, score, predicates=20).sampling_interval is None
    samples = (as_probabilities(rng.permuted(full[..., 1], axis=1)[:, :8]) for _ in range(TRIALS))
    intervals = [probe_score(x, 1, score, predicates=20).sampling_interval for x in samples]
    assert 0.91 <= coverage(intervals, probe_score(full, 1, score).value) <= 0.98
