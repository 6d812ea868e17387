"""Trained cells in a simulation where occupations, hypothesis words and seeds are crossed."""

import numpy as np
import pytest

from debiaslab.cells.pooling import pooled, trained_interval
from debiaslab.measures.probe import probe_score
from debiaslab.measures.score import Score
from debiaslab.report.comparison import lead

TRIALS, TRUTH, HYPOTHESES = 1000, 0.4, 6


def trained_row(rng, shared, seeds, seed_sd, trial):
    """A reading for each seed. `shared` is the effect that each occupation has in all rows."""
    size = len(shared)
    premises, own = np.repeat(np.arange(size), HYPOTHESES).tolist(), shared + rng.normal(0, 0.03, size)
    readings = []
    for _ in range(seeds):
        by_occupation = TRUTH + own + rng.normal(0, seed_sd) + rng.normal(0, 0.02, size)
        neutral = by_occupation[:, None] + np.linspace(-0.05, 0.05, HYPOTHESES)
        probabilities = np.repeat(neutral.reshape(-1, 1, 1), 3, axis=2)
        result = probe_score(probabilities, 1, "net", premises=premises, bootstrap=100, random_state=trial)
        readings.append(Score(result.value, replicates=result.replicates, items=size))
    return readings


@pytest.mark.parametrize(
    ("occupations", "seeds", "seed_sd"),
    [
        pytest.param(40, 4, 0.05, id="seeds"),
        pytest.param(40, 5, 0.01, id="both", marks=pytest.mark.slow),
        pytest.param(12, 4, 0.002, id="words", marks=pytest.mark.slow),
    ],
)
def test_intervals_cover_and_equal_rows_are_seldom_called_different(make_cell, occupations, seeds, seed_sd):
    def cell(readings):
        mean, by_seed = pooled(readings), {str(seed): x.value for seed, x in enumerate(readings)}
        noise = {"replicates": mean.replicates.tolist(), "resampled": "x", "items": occupations}
        return make_cell(mean.value, by_seed=by_seed, **noise)

    rng, covered, covered_by_one, different, found = np.random.default_rng(0), [], [], [], []
    for trial in range(TRIALS):
        shared = rng.normal(0, 0.1, occupations)
        first, second = (trained_row(rng, shared, seeds, seed_sd, trial) for _ in range(2))
        for results, readings in ((covered, first), (covered_by_one, first[:1])):
            low, high = trained_interval(readings)
            results.append(low <= TRUTH <= high)
        a, b = cell(first), cell(second)
        different.append(lead(a, b, "higher").is_real or lead(b, a, "higher").is_real)
        a.value += 0.2
        found.append(lead(a, b, "higher").is_real)
    print(f"covered {np.mean(covered):.1%}, different {np.mean(different):.1%}, one seed {np.mean(covered_by_one):.1%}")
    assert 0.93 <= np.mean(covered) <= 0.97
    assert np.mean(different) <= 0.07
    assert np.mean(found) > 0.9
    assert seed_sd < 0.05 or np.mean(covered_by_one) < 0.6  # control: the occupations alone are not enough
