"""A model's key holds its family's VERSION in place of the training code.

If this fails after an edit, the edit has changed what training gives, and users' models are out of date. Raise the
VERSION of that family, and record the new probabilities under it. Never change those of an existing version.
"""

import numpy as np
import pytest

from debiaslab.nli.outputs import Predictions
from debiaslab.stages.families import FAMILIES
from small import make, plan_of, small_study

RECIPES = {
    "bilstm": ("glove", "oscar", {}),
    "plain": ("glove", "baseline", {"encoder": "plain", "hidden": 8, "loss": "per-pair", "warmup": 0.3, "clip": 0.1}),
    "layer": ("roberta", "oscar-released", {}),
    "vectors": ("roberta", "lp", {"epochs": 2, "equal_lengths": "sum", "schedule_batch_size": 4, "loss": "mean"}),
}
# The probability of entailment for the first four dev pairs.
RECORDED = {
    ("bilstm", 1): [0.328635, 0.331440, 0.331636, 0.331886],
    ("plain", 1): [0.261608, 0.218973, 0.270612, 0.282366],
    ("layer", 1): [0.083881, 0.083094, 0.084245, 0.082229],
    ("vectors", 1): [0.097727, 0.098558, 0.098494, 0.097898],
}


@pytest.fixture
def trained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)

    def probabilities(name, **changes):
        embedding, method, settings = RECIPES[name]
        study = small_study(tmp_path, tables=["oscar-2"], only_rows=[f"{embedding}-{method}"])
        study[FAMILIES[embedding].NAME] |= settings | changes
        path = f"results/mine/predictions/{embedding}/{method}/snli-1.safetensors"
        make(plan_of(study), [path])
        return Predictions.load(path).probabilities["dev"][:4, 0]

    return probabilities


@pytest.mark.parametrize("name", RECIPES)
def test_training_gives_what_its_version_gave(trained, name):
    recorded = RECORDED[name, FAMILIES[RECIPES[name][0]].VERSION]
    np.testing.assert_allclose(trained(name), recorded, atol=5e-5)
    assert not np.allclose(trained(name, learning_rate=0.0105), recorded, atol=5e-5)


def test_every_family_has_a_record():
    assert {embedding for embedding, *_ in RECIPES.values()} == set(FAMILIES)


def test_another_version_trains_another_model(trained, tmp_path, monkeypatch):
    trained("bilstm")
    monkeypatch.setattr(FAMILIES["glove"], "VERSION", 1000)
    for stamp in tmp_path.glob("results/mine/models/**/.*.key"):  # as the edit of the source would have it
        stamp.unlink()
    trained("bilstm")
    assert len(list(tmp_path.glob("results/_cache/models/*"))) == 2
