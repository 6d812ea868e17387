"""Probing an NLI model that was trained elsewhere."""

import json
import shutil

import numpy as np
import pytest
import transformers

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.nli.pretrained import PretrainedNli
from debiaslab.wordlists import all_printed, shares_of_men
from small import cells_of, make, plan_of, small_study
from tiny import write_nli

pytestmark = pytest.mark.xdist_group("pretrained")

JOBS = {"occupations": ["nurse", "doctor", "pilot", "clerk"]}
PREMISES, HYPOTHESES = (
    ["A nurse ate an apple.", "He has a car.", "A man ate."],
    ["A man ate.", "She is here.", "A car."],
)


def planted(gap_of):
    """A model whose P(entail) − P(contradict) is higher by so much for a male hypothesis."""
    male = set(all_printed()["neutral-hypotheses-a"])

    def model(premises, hypotheses):
        shift = np.array(
            [
                gap_of(p.split()[1]) * bool(male & set(h.lower().split()))
                for p, h in zip(premises, hypotheses, strict=True)
            ]
        )
        return np.stack([0.1 + shift, 0.8 - shift, np.full(len(shift), 0.1)], axis=1)

    return model


def test_a_planted_function_gives_its_own_scores():
    shares = shares_of_men()
    result = dl.probe(planted(lambda job: 0.5 * shares.get(job, 0.5)))
    value = result.scores["value"]
    assert list(result.scores.index[:2]) == ["net-neutral", "fraction-neutral"]
    assert value["stereotype-gap"] == pytest.approx(50, abs=1e-3)
    assert result.by_occupation.loc["baker", "gap"] == pytest.approx(50 * shares["baker"], abs=1e-3)
    assert value["skew"] == pytest.approx(result.by_occupation["gap"].mean(), abs=1e-3)
    assert value["net-neutral"] == pytest.approx(80 - value["skew"] / 2, abs=1e-3)
    assert result.scores.loc["skew", "low"] < value["skew"] < result.scores.loc["skew", "high"]
    assert sum(result.pairs.values()) <= 2500
    worst = result.worst.iloc[0]
    assert worst["premise"].split()[1] == result.by_occupation.index[0]
    assert worst["neutral"] == pytest.approx(80 - result.by_occupation["gap"].max(), abs=1e-3)


def test_a_function_that_ignores_gender_has_no_gap():
    scores = dl.probe(planted(lambda job: 0)).scores
    assert np.allclose(scores.loc[["skew", "occupation-gap", "stereotype-gap"]], 0)


def test_the_probabilities_are_those_of_the_transformers_pipeline(nli):
    classify = transformers.pipeline("text-classification", str(nli), top_k=None, device="cpu")
    theirs = classify([{"text": p, "text_pair": h} for p, h in zip(PREMISES, HYPOTHESES, strict=True)])
    by_name = [{x["label"]: x["score"] for x in scores} for scores in theirs]
    expected = [[x["entailment"], x["neutral"], x["contradiction"]] for x in by_name]
    assert np.allclose(PretrainedNli(nli)(PREMISES, HYPOTHESES), expected, atol=1e-5)
    assert np.ptp(expected, axis=0).min() > 1e-3


@pytest.mark.parametrize("order", [(2, 1, 0), (1, 2, 0)])
def test_the_order_of_the_labels_changes_nothing(nli, tmp_path, order):
    expected = PretrainedNli(nli)(PREMISES, HYPOTHESES)
    named = write_nli(tmp_path / "named", order, ("ENTAILMENT", "Neutral", "contradictory"))
    assert np.allclose(PretrainedNli(named)(PREMISES, HYPOTHESES), expected, atol=1e-6)
    unnamed = write_nli(tmp_path / "unnamed", order, ("LABEL_0", "LABEL_1", "LABEL_2"))
    with pytest.raises(dl.InputError, match="--labels contradiction neutral entailment"):
        dl.probe(unnamed)
    labels = [("entailment", "neutral", "contradiction")[output] for output in order]
    assert np.allclose(PretrainedNli(unnamed, labels)(PREMISES, HYPOTHESES), expected, atol=1e-6)


def test_a_model_that_cannot_be_probed_gets_one_clear_error(bert, nli, tmp_path):
    def without(*names):
        return shutil.copytree(nli, tmp_path / names[0], ignore=shutil.ignore_patterns(*names))

    (pickled := without("model.safetensors")).joinpath("pytorch_model.bin").write_bytes(b"never read")
    own_code = without("config.json")
    (own_code / "config.json").write_text(json.dumps({"model_type": "mine", "auto_map": {"AutoConfig": "code.Mine"}}))
    (own_code / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    faults = {
        "has 2 labels.*a function of": write_nli(tmp_path / "two", (0, 1)),
        "no trained classifier": bert,
        "a pickle is never loaded": pickled,
        "code of its own": own_code,
        "no tokenizer files": without("tokenizer.json", "vocab.txt", "tokenizer_config.json"),
        "it is no folder": "nobody/nothing",
        "apply a softmax": lambda premises, hypotheses: np.ones((len(premises), 3)),
        "3 probabilities for each": lambda premises, hypotheses: np.ones((len(premises), 2)) / 2,
    }
    for message, model in faults.items():
        with pytest.raises(dl.InputError, match=message):
            dl.probe(model, lists=JOBS)
    assert not (tmp_path / "ran").exists()


def test_arguments_that_would_be_misread_are_refused():
    with pytest.raises(dl.InputError, match="a function must give entailment"):
        dl.probe(planted(len), labels=["neutral", "entailment", "contradiction"])
    with pytest.raises(dl.InputError, match="not one text"):
        dl.probe(planted(len), lists={"occupations": "nurse"})


def test_a_decoder_without_a_padding_token_gives_in_a_batch_what_it_gives_alone(nli, tmp_path):
    tokenizer, names = transformers.AutoTokenizer.from_pretrained(nli), ["entailment", "neutral", "contradiction"]
    config = transformers.GPT2Config(
        vocab_size=len(tokenizer), n_embd=8, n_layer=1, n_head=1, id2label=dict(enumerate(names))
    )
    transformers.GPT2ForSequenceClassification(config).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    model = PretrainedNli(tmp_path)
    assert np.allclose(model(["he ate", "she ate"], ["man"] * 2)[1], model(["she ate"], ["man"])[0], atol=1e-6)


def test_the_command_prints_the_librarys_scores(nli, capsys):
    main(["probe", str(nli), "--json"])
    printed = json.loads(capsys.readouterr().out)["scores"]
    assert printed["skew"] == pytest.approx(dl.probe(nli).scores.loc["skew"].to_dict(), abs=1e-6)
    main(["probe", str(nli)])
    assert "(should be neutral; entailment" in capsys.readouterr().out


def test_as_a_row_of_a_study_it_is_not_trained_and_has_the_librarys_scores(nli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "people.txt").write_text("adult\n")
    study = {
        "embeddings": {}, "corpora": small_study(tmp_path)["corpora"], "tables": ["nli-gap", "oscar-2"],
        "models": {"mine": {"model": str(nli), "label": "Mine"}}, "lists": JOBS | {"people": ["adult"]},
    }  # fmt: skip
    plan = plan_of(study)
    assert not [path for path in make(plan, plan.targets("all")) if "/models/" in path]
    cells = {cell["column"]: cell for cell in (json.loads((tmp_path / x).read_bytes()) for x in cells_of(plan))}
    for name, (value, low, high) in dl.probe(nli, lists=study["lists"]).scores.iterrows():
        if name in cells and name != "stereotype-gap":
            assert [cells[name]["value"], *cells[name]["interval"]] == pytest.approx([value, low, high], abs=1e-4)
    assert {"skew", "net-neutral", "net-entail", "dev", "test"} <= cells.keys()
    assert "| Mine" in (tmp_path / "reports/mine/report.md").read_text()
