import json

import numpy as np
import pytest

pytestmark = pytest.mark.allennlp

SETTINGS = {"epochs": 6, "batch_size": 16, "learning_rate": 0.01, "dropout": 0.1, "clip": 5, "hidden": 16, "seed": 1}


def planted_pairs(name, count, random):
    """Row 0, 1 or 2 of the table opens the hypothesis and gives the label away. Row 0 must not pass for padding."""
    labels = random.integers(3, size=count)
    fillers = [random.integers(3, 20, size=random.integers(1, 6)) for _ in range(2 * count)]
    sentences = fillers[:count] + [[label, *filler] for label, filler in zip(labels, fillers[count:], strict=True)]
    return {
        f"{name}.tokens": np.concatenate(sentences).astype(np.int32),
        f"{name}.offsets": np.cumsum([0, *map(len, sentences)]),
        f"{name}.premise": np.arange(count),
        f"{name}.hypothesis": np.arange(count) + count,
        f"{name}.label": labels,
    }


@pytest.fixture(scope="module")
def job():
    random = np.random.default_rng(0)
    arrays = {"table": random.normal(size=(20, 12)).astype(np.float32)}
    for name, count in {"train": 400, "dev": 100, "probe": 600}.items():
        arrays |= planted_pairs(name, count, random)
    return arrays


@pytest.fixture
def train(allennlp, job, tmp_path):
    def run(**changes):
        np.savez(tmp_path / "job.npz", **job)
        allennlp("nli.py", tmp_path / "job.npz", json.dumps(SETTINGS | changes), tmp_path / "out.npz")
        with np.load(tmp_path / "out.npz", allow_pickle=False) as out:
            return dict(out)

    return run


def accuracy(out, job, name):
    return np.mean(out[name].argmax(axis=1) == job[f"{name}.label"])


def test_it_learns_a_planted_rule_and_repeats_itself(train, job):
    out = train()
    assert set(out) == {"dev", "probe", "details"}
    assert out["probe"].shape == (600, 3) and out["probe"].dtype == np.float32
    assert accuracy(out, job, "probe") > 0.95
    assert np.array_equal(train()["probe"], out["probe"])


def test_an_untrained_model_guesses(train, job):
    assert accuracy(train(learning_rate=0, epochs=1), job, "probe") < 0.6


def test_the_best_epoch_is_kept(train, job):
    out = train(learning_rate=0.15, epochs=5)  # so high that training goes astray
    details = json.loads(str(out["details"]))
    scores = details["dev_accuracy"]
    assert scores[-1] < max(scores) == scores[details["best_epoch"] - 1] == pytest.approx(accuracy(out, job, "dev"))


def test_a_misspelt_setting_is_refused(allennlp, job, tmp_path):
    np.savez(tmp_path / "job.npz", **job)
    done = allennlp("nli.py", tmp_path / "job.npz", json.dumps(SETTINGS | {"epoch": 1}), tmp_path / "out.npz", status=1)
    assert "unexpected keyword argument 'epoch'" in done.stderr
    assert not (tmp_path / "out.npz").exists()
