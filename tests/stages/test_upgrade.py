"""The models of a folder from 2c7498f are kept, but only where they are what today's study would train."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

import debiaslab as dl
from debiaslab.stages.keys.stamps import task_of
from debiaslab.stages.upgrade import upgrade
from small import VERSION_1, cells_of, make, plan_of

MODELS = {"glove/baseline", "glove/oscar", "roberta/oscar-released"}


@pytest.fixture
def study(tmp_path, monkeypatch):
    shutil.copytree(VERSION_1, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    study = yaml.safe_load(Path("old.yaml").read_text()) | {"tables": ["oscar-2"]}
    study["roberta"]["epsilon"] = 1e-8  # as it was trained; see CHANGELOG.md
    return study


def kept(study):
    plan = plan_of(study, "old")
    upgrade([(plan, job) for job in plan.jobs.values()], lambda job: task_of(job).run())
    make(plan, cells_of(plan))
    paths = {name: f"models/{name}/snli-1.safetensors" for name in MODELS}
    for path in paths.values():
        assert Path("results/old/before-upgrade", path).read_bytes() == (VERSION_1 / "results/old" / path).read_bytes()
    return {name for name, x in paths.items() if Path("results/old", x).samefile(f"results/old/before-upgrade/{x}")}


def test_all_models_are_kept_and_give_the_same_cells(study):
    """The coreference model's too: AllenNLP is not there to train it."""
    assert kept(study | {"tables": ["oscar-1", "oscar-2", "oscar-s5", "coref", "double-hard-1"]}) == MODELS
    for stored in VERSION_1.glob("results/old/cells/*/*/*.json"):
        old, new = (json.loads(path.read_bytes()) for path in (stored, stored.relative_to(VERSION_1)))
        assert new["value"] == pytest.approx(old["value"], abs=1e-4)
        for name in ("verdict", "inputs", "data", "missing_words"):
            assert new[name] == old[name]
        assert (new["reason"] or "").replace(", epsilon", "") == (old["reason"] or "")
        new["settings"].get("training", {}).pop("epsilon", None)  # version 1 did not record it
        assert new["settings"].items() >= old["settings"].items()
        assert new["budget"] == [phrase.removesuffix(", one seed") for phrase in old["budget"]]
        assert new["replicates"] == old["replicates"] or old["by_seed"]  # a probe's items were subject pairs then


def test_a_model_that_was_never_run_is_judged_by_its_dev_accuracy(study):
    shutil.rmtree("results/old/predictions")
    assert kept(study) == MODELS


def test_not_one_of_another_recipe(study):
    study["attention"]["epochs"] = 3
    assert kept(study) == {"roberta/oscar-released"}


def test_not_a_roberta_of_another_epsilon_than_the_authors(study):
    del study["roberta"]["epsilon"]
    assert kept(study) == MODELS - {"roberta/oscar-released"}


def test_not_one_of_another_corpus(study):
    study["corpora"]["snli"]["train"] = "data/dev.jsonl"
    assert not kept(study)


def test_not_one_of_another_fit(study):
    assert kept(study | {"methods": {"oscar": {"settings": {"component": 2}}}}) == MODELS - {"glove/oscar"}


def test_not_one_of_vectors_that_were_replaced_unseen(study):
    vectors = dl.load("data/vectors.txt")
    dl.save(dl.Embedding(vectors.words, 1.0001 * vectors.vectors), "data/vectors.txt")
    assert kept(study) == {"roberta/oscar-released"}


def test_not_one_whose_method_was_edited_unseen(study, monkeypatch):
    monkeypatch.setattr(dl.OSCaR, "apply", lambda self, words, vectors: -vectors)
    assert "glove/oscar" not in kept(study)
