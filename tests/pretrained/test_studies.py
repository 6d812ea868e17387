"""Encoders and trained models in a study: a cell's key must move exactly when its number does."""

import json
from pathlib import Path

import pytest

import debiaslab as dl
from debiaslab.io.corpora import LABELS
from debiaslab.study.model import TrainedModel
from debiaslab.wordlists import all_printed
from small import cells_of, make, plan_of, small_study
from tiny import write_bert, write_nli

pytestmark = pytest.mark.xdist_group("pretrained")

LISTS = {"targ1": "group-a", "targ2": "group-b", "attr1": "weat2-a", "attr2": "weat2-b"}
SEAT = {
    key: {"examples": [text for word in all_printed()[name] for text in (f"This is {word}.", f"{word} is here.")]}
    for key, name in LISTS.items()
}


@pytest.fixture
def study(bert, nli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("seat.json").write_text(json.dumps(SEAT))
    occupations = all_printed()["occupations"]
    return {
        "tables": ["seat", "oscar-2"], "only_columns": ["seat6", "weat-star2", "net-neutral", "dev"], "bootstrap": 50,
        "embeddings": {"tiny": {"encoder": str(bert), "vocabulary": "texts"}},
        "models": {"mine": {"model": str(nli)}},
        "methods": {"own": {"class": "DoubleHard", "settings": {"component": 1}}},
        "lists": {"texts": occupations, "occupations": occupations[:3], "people": ["adult"]},
        "corpora": small_study(tmp_path)["corpora"],
        "sources": {"seat/sent-weat6.jsonl": "seat.json"},
    }  # fmt: skip


def cells(study):
    plan = plan_of(study)
    make(plan, cells_of(plan))
    return {f"{x['row']}/{x['column']}": x for x in (json.loads(Path(path).read_bytes()) for path in cells_of(plan))}


def test_a_cell_has_the_librarys_number_and_no_verdict(study, bert):
    cell = cells(study)["tiny-lp/seat6"]
    expected = dl.seat(dl.LinearProjection().fit_transform(dl.from_encoder(bert)), "seat.json", bootstrap=50)
    assert [cell["value"], *cell["interval"]] == pytest.approx([expected.effect_size, *expected.interval], abs=1e-4)
    assert cell["verdict"] == "not comparable"


def test_another_model_under_a_published_name_gets_no_verdict(study):
    study["embeddings"] = {"bert-base": study["embeddings"]["tiny"]}
    assert "differs from the paper in: embedding" in cells(study)["bert-base-baseline/seat6"]["reason"]


def test_rows_and_columns_that_cannot_work_are_left_out_with_their_reason(study):
    study["embeddings"]["bare"] = {"encoder": study["embeddings"]["tiny"]["encoder"]}
    assert "embeddings.bare.vocabulary" in plan_of(study).tables["seat"].table.layout.left_out["bare-own"]
    other = plan_of(study | {"sources": {}, "concepts": {"direction": "age"}})
    assert "sources.seat/sent-weat6.jsonl" in other.left_out["seat"]


def test_a_key_moves_exactly_when_its_number_does(study, tmp_path):
    encoder, model = study["embeddings"]["tiny"], study["models"]["mine"]
    model |= {"model": str(write_nli(tmp_path / "unnamed", names="ABC")), "labels": list(LABELS)}
    changes = [
        (encoder, "pooling", "mean", None),
        (encoder, "pooling", "first", "tiny-"),
        (encoder, "encoder", str(write_bert(tmp_path / "other", seed=1)), "tiny-"),
        (study["lists"], "texts", all_printed()["occupations"][:60], "tiny-own"),
        (encoder, "prompt", "the word is ", "tiny-"),
        (encoder, "twins", "twins.csv", "tiny-lp"),
        (model, "label", "Other", ""),
        (model, "labels", ["neutral", "contradiction", "entailment"], "model-mine/net"),
        (model, "max_probe_pairs", 500, "model-mine/net"),
        (model, "max_eval_pairs", 2, "model-mine/dev"),
        (model, "model", str(write_nli(tmp_path / "shuffled", (2, 0, 1), "ABC")), "model-mine/net"),
    ]
    assert {change[1] for change in changes} >= TrainedModel.model_fields.keys() - {"revision", "methods"}
    Path("twins.csv").write_text("a,b\nhe is here,she is here\nthis is a man,this is a woman\n")
    before = cells(study)
    for part, key, value, moving in changes:
        part[key] = value
        after = cells(study)
        numbers, keys = ({x for x in after if after[x][field] != before[x][field]} for field in ("value", "job"))
        assert numbers <= keys
        assert numbers >= {name for name in after if moving and name.startswith(moving)}, key
        assert moving or not numbers
        assert all(after[name]["settings"] != before[name]["settings"] for name in numbers), key
        assert moving != "" or not keys
        before = after
