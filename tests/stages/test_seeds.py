"""Trained cells with several seeds, and the placebo."""

import json
from pathlib import Path

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.cells.cell import ONE_SEED
from debiaslab.nli.outputs import Predictions
from small import cells_of, make, plan_of, small_study


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def with_seeds(seeds, **keys):
        """The models that were trained, and the placebo's cells."""
        study = small_study(tmp_path, tables=["nli-gap"], only_rows=["glove-placebo"], only_columns=None, **keys)
        study["attention"]["seeds"], study["lists"]["occupations"] = seeds, ["doctor", "nurse", "pilot", "maid"]
        plan = plan_of(study)
        trained = [Path(path).stem for path in make(plan, cells_of(plan)) if "/models/" in path]
        return trained, {Path(path).stem: json.loads(Path(path).read_bytes()) for path in cells_of(plan)}

    return with_seeds


def test_a_further_seed_trains_only_itself_and_the_cell_follows_all(run):
    (_, first), (_, second) = run([1]), run([2])
    assert first["skew"]["caveats"] == [ONE_SEED]
    assert first["dev"]["interval"] is None
    trained, both = run([1, 2])
    assert (trained, run([1, 2, 3])[0]) == ([], ["snli-3"])

    for column in ("skew", "net-neutral"):
        cell, singles = both[column], [x[column] for x in (first, second)]
        assert cell["by_seed"] == {"1": singles[0]["value"], "2": singles[1]["value"]}
        assert cell["value"] == pytest.approx(np.mean([x["value"] for x in singles]))
        nurse = [x["details"]["by_premise"]["nurse"] for x in singles]
        assert cell["details"]["by_premise"]["nurse"] == pytest.approx(np.mean(nurse, axis=0).tolist())
        assert (cell["caveats"], cell["settings"]["device"][:3]) in (([], "cpu"), ([], "cud"))
    assert np.ptp(both["net-neutral"]["interval"]) > 2 * np.ptp(first["net-neutral"]["interval"])


def test_the_placebo_draws_its_direction_from_each_training_seed(run):
    run([1, 2])
    vectors = dl.load("data/vectors.txt")
    fitted = [dl.load_method(f"results/mine/methods/glove/random-direction@{seed}.safetensors") for seed in (1, 2)]
    assert np.array_equal(fitted[0].direction_, dl.RandomProjection(random_state=1).fit(vectors).direction_)
    assert not np.allclose(fitted[0].direction_, fitted[1].direction_)
    assert np.abs(fitted[1].transform(vectors).vectors @ fitted[1].direction_).max() < 1e-5


def test_the_gap_comes_from_the_stored_predictions_and_the_studys_shares(run):
    shares = {"doctor": 0.9, "nurse": 0.2, "maid": 0.1}
    _, cells = run([1], shares=shares)
    predictions = Predictions.load("results/mine/predictions/glove/random-direction/snli-1.safetensors")
    shape, delta = predictions.details.probes["neutral"], {}
    for (job, hypothesis), p in zip(shape.subject_pairs, predictions.by_subject_pair("neutral"), strict=True):
        delta.setdefault(job, ([], []))[hypothesis not in shape.first_side].append(np.mean(p[:, 0] - p[:, 2]))
    delta = {job: 100 * (np.mean(male) - np.mean(female)) for job, (male, female) in delta.items()}
    slope = np.polyfit(list(shares.values()), [delta[job] for job in shares], 1)[0]
    assert cells["skew"]["value"] == pytest.approx(np.mean(list(delta.values())), abs=1e-4)
    assert cells["stereotype-gap"]["value"] == pytest.approx(slope, abs=1e-4)
