"""How often the interval of a paired change holds the truth, over new words, predicates and corpus pairs."""

import numpy as np
import pytest

from debiaslab.evaluate.attribute import Attribute
from debiaslab.evaluate.inference import InferenceTest
from debiaslab.evaluate.result import paired_table
from debiaslab.io.corpora import NliCorpus
from debiaslab.measures.twins import Sampler
from debiaslab.nli.text_pairs import TextPairs
from debiaslab.nli.tokens import SplitSize

OCCUPATIONS, WITH_SHARES, LABELLED = 158, 39, 500
TRUE_CHANGES = {"skew": -0.04, "stereotype-gap": -0.1, "net-neutral": 0.02, "net-contradict": -0.1, "accuracy": -0.01}


def probe_sized_pairs():
    def sides(name, count):
        return [[f"{name}{side}{i}" for i in range(count)] for side in "ab"]

    lists = {
        "neutral_premises": [f"job{i}" for i in range(OCCUPATIONS)], "neutral_hypotheses": sides("h", 3),
        "premises": sides("p", 6), "hypotheses": sides("s", 2), "classes": [(["ate"], list("abcdefghijkl"))],
    }  # fmt: skip
    pairs = TextPairs(lists, 2500, 0)
    corpus = NliCorpus([""] * LABELLED, [""] * LABELLED, np.zeros(LABELLED, int), 0)
    pairs.add_split("dev", corpus, SplitSize(used=LABELLED, labelled=LABELLED, dropped=0))
    return pairs


def two_rows(rng, pairs):
    """Each premise has a level that both rows share, and the edit moves each premise by another amount."""
    share = rng.uniform(size=(OCCUPATIONS, 1, 1))
    is_first = np.repeat([1, 0], 3)[:, None]

    def noise(size, *shape):
        return rng.normal(0, size, shape)

    lean = 0.3 + 0.3 * (share - 0.5) + noise(0.05, OCCUPATIONS, 1, 1)
    contradict, right = 0.8 + noise(0.05, 12, 1), rng.uniform(size=LABELLED)
    edited = lean - 0.04 - 0.1 * (share - 0.5) + noise(0.02, OCCUPATIONS, 1, 1)
    rows = {
        "baseline": (lean, contradict, right < 0.91),
        "edited": (edited, contradict - 0.1 + noise(0.05, 12, 1), (right > 0.025) & (right < 0.925)),
    }
    answers = {}
    for row, (lean, contradict, right) in rows.items():
        entail = 0.1 + lean * is_first + noise(0.02, OCCUPATIONS, 1, 2) + noise(0.02, OCCUPATIONS, 6, 2)
        sirt = (contradict + noise(0.02, 12, 20)).ravel()
        parts = [
            np.stack([entail, 1 - entail, 0 * entail], axis=-1).reshape(-1, 3),
            np.eye(3)[[0] * len(sirt)],
            np.stack([1 - sirt, 0 * sirt, sirt], axis=-1),
            np.eye(3)[1 - right],
        ]
        answers[row] = np.concatenate(parts)
    return answers, {f"job{i}": x for i, x in enumerate(share.ravel()[:WITH_SHARES])}


def coverage(trials, paired=True):
    rng, pairs, hits = np.random.default_rng(0), probe_sized_pairs(), []
    truth = 100 * np.array(list(TRUE_CHANGES.values()))
    for trial in range(trials):
        answers, shares = two_rows(rng, pairs)
        seeds = {"baseline": trial, "edited": trial if paired else trials + trial}
        scores = {
            row: InferenceTest(pairs, shares, Attribute(), Sampler(200, seeds[row])).scores(x, x)
            for row, x in answers.items()
        }
        table = paired_table({row: {name: x[name] for name in TRUE_CHANGES} for row, x in scores.items()})
        edited = table.loc["edited"]
        hits.append((edited.change_low <= truth) & (truth <= edited.change_high))
    return np.mean(hits, axis=0)


@pytest.mark.slow
def test_each_scores_paired_interval_covers_95_percent():
    covered = coverage(1000)
    print(dict(zip(TRUE_CHANGES, covered.round(3).tolist(), strict=True)))
    assert covered == pytest.approx(0.95, abs=0.02)


def test_paired_intervals_cover_as_they_should_and_unpaired_ones_are_too_wide():
    assert 0.9 <= coverage(24).mean() < 0.98 < coverage(24, paired=False).mean()
