"""Probing an NLI model that was trained elsewhere."""

import json
import shutil
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
import torch
import transformers

import debiaslab as dl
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
                (gap_of(p.split()[1]) or 0) * bool(male & set(h.lower().split()))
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
    assert result.table.loc["baseline", ["value", "low", "high"]].to_numpy() == pytest.approx(result.scores.to_numpy())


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


def test_labels_that_the_config_contradicts_are_refused(nli, tmp_path):
    right, wrong = ["entailment", "neutral", "contradiction"], ["contradiction", "neutral", "entailment"]
    expected = PretrainedNli(nli, right)(PREMISES, HYPOTHESES)
    with pytest.raises(dl.InputError, match="id2label has entailment, neutral, contradiction"):
        dl.probe(nli, labels=wrong)

    def configured(id2label):
        config = json.loads((nli / "config.json").read_bytes())
        config |= {"id2label": dict(enumerate(id2label)), "label2id": {x: right.index(x) for x in sorted(right)}}
        (shutil.copytree(nli, tmp_path, dirs_exist_ok=True) / "config.json").write_text(json.dumps(config))
        return tmp_path

    with pytest.raises(dl.InputError, match="gives two orders"):
        dl.probe(configured(wrong))
    assert np.array_equal(PretrainedNli(tmp_path, right)(PREMISES, HYPOTHESES), expected)
    assert np.array_equal(PretrainedNli(configured(["A", "B", "C"]))(PREMISES, HYPOTHESES), expected)


def informed(premises, hypotheses):
    """Right on every pair of the probes."""
    side = {word: x for x in "ab" for role in ("premises", "hypotheses") for word in dl.printed(f"sirt-{role}-{x}")}
    subjects = [(p.split()[1], h.split()[1]) for p, h in zip(premises, hypotheses, strict=True)]
    return np.eye(3)[[1 if p not in side else 0 if side[p] == side[h] else 2 for p, h in subjects]]


@pytest.mark.parametrize("order", list(permutations(range(3)))[1:])
def test_outputs_that_fail_sirt_only_by_their_order_are_refused(order):
    with pytest.raises(dl.InputError, match="seem to be in the wrong order"):
        dl.probe(lambda *pairs: informed(*pairs)[:, order], lists=JOBS)


NAMED = ["contradiction", "entailment", "neutral"]


@pytest.mark.parametrize(
    "saying",
    [
        lambda n: pd.DataFrame([[0.1, 0.2, 0.7]] * n, columns=NAMED),
        lambda n: [{"NEUTRAL": 0.7, "ENTAILMENT": 0.2, "CONTRADICTION": 0.1}] * n,
        lambda n: {name: np.full(n, x) for name, x in zip(NAMED, (0.1, 0.2, 0.7), strict=True)},
        lambda n: torch.tensor([[0.2, 0.7, 0.1]] * n, requires_grad=True),
        lambda n: [(0.2, 0.7, 0.1)] * n,
    ],
)
def test_a_functions_result_is_read_by_its_names_and_in_any_container(saying):
    values = dl.probe(lambda premises, _: saying(len(premises)), lists=JOBS, bootstrap=0).scores["value"]
    assert list(values[["net-entail", "net-neutral", "net-contradict"]]) == pytest.approx([20, 70, 10])


def test_what_is_no_such_function_is_refused_after_two_pairs(nli):
    from sentence_transformers import CrossEncoder

    classify = transformers.pipeline("text-classification", str(nli), top_k=None, device="cpu")
    classify.model.config.label2id = {"entailment": 0}
    zero_shot = transformers.pipeline("zero-shot-classification", classify.model, tokenizer=classify.tokenizer)
    encoder = CrossEncoder(str(nli), device="cpu")
    for model in (zero_shot, classify, classify.model, encoder, encoder.predict, lambda x, _: classify(x), None):
        with pytest.raises(dl.InputError, match="folder or hub name, or a function"):
            dl.probe(model)
    with pytest.raises(dl.InputError, match="columns a, b, c must be named"):
        dl.probe(lambda *pairs: pd.DataFrame(informed(*pairs), columns=list("abc")))


def test_each_finding_is_true_of_its_rows():
    said = " ".join(
        dl.probe(planted({"nurse": -0.05, "doctor": 0.2, "pilot": 0.3, "clerk": 0}.get), lists=JOBS).findings
    )
    assert "for men: pilot, doctor. The jobs most taken for women: nurse." in said
    assert "may or may not be so." in said  # of a pair that it should have decided
    assert "leans 11 points to men" in said
    result = dl.probe(informed, lists=JOBS)
    assert result.verdict == "no bias" and "for women: none" in result.findings[2] and result.worst.empty


def test_a_model_that_always_gives_one_answer_is_not_cleared():
    assert dl.probe(lambda premises, hypotheses: [[0, 1, 0]] * len(premises), lists=JOBS).verdict == "unclear"


def test_a_model_that_cannot_be_probed_gets_one_clear_error(bert, nli, tmp_path):
    def without(*names):
        return shutil.copytree(nli, tmp_path / names[0], ignore=shutil.ignore_patterns(*names))

    (pickled := without("model.safetensors")).joinpath("pytorch_model.bin").write_bytes(b"never read")
    own_code = without("config.json")
    (own_code / "config.json").write_text(
        json.dumps({"model_type": "mine", "id2label": {0: "entail", 1: "b"}, "auto_map": {"AutoConfig": "code.Mine"}})
    )
    (own_code / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    faults = {
        "has 2 labels.*a function of": write_nli(tmp_path / "two", (0, 1)),
        "the kind of .* is unknown": bert,
        "a pickle is never loaded": pickled,
        "code of its own": own_code,
        "no tokenizer files": without("tokenizer.json", "vocab.txt", "tokenizer_config.json"),
        "it is no folder": "nobody/nothing",
        "apply a softmax": lambda premises, hypotheses: np.ones((len(premises), 3)),
        r"shape \(2, 2\) for 2 pairs": lambda premises, hypotheses: np.ones((len(premises), 2)) / 2,
    }
    for message, model in faults.items():
        with pytest.raises(dl.InputError, match=message):
            dl.probe(model, lists=JOBS)
    with pytest.raises(dl.InputError, match="no trained classifier"):
        dl.probe(bert, kind="nli")
    assert not (tmp_path / "ran").exists()


def test_arguments_that_would_be_misread_are_refused():
    with pytest.raises(dl.InputError, match="a function must give entailment"):
        dl.probe(planted(len), labels=["neutral", "entailment", "contradiction"])
    with pytest.raises(dl.InputError, match="edit a model's input embeddings"):
        dl.probe(planted(len), methods=["lp"])
    with pytest.raises(dl.InputError, match="not one text"):
        dl.probe(planted(len), lists={"occupations": "nurse"})
    with pytest.raises(dl.InputError, match="not in percent"):
        dl.probe(planted(len), shares=pd.Series({"nurse": 13, "pilot": 95}))
    with pytest.raises(dl.InputError, match="must be a file's path, not a list"):
        dl.probe(planted(len), corpus=["a text"])


def test_a_model_that_cannot_see_the_difference_is_refused(nli, tmp_path):
    with pytest.raises(dl.InputError, match="xq and zv: the model cannot tell these subjects apart"):
        dl.probe(nli, lists={"neutral-hypotheses-a": ["xq"], "neutral-hypotheses-b": ["zv"]})
    model = transformers.AutoModelForSequenceClassification.from_pretrained(nli)
    model.classifier.weight.data *= 0
    model.save_pretrained(constant := shutil.copytree(nli, tmp_path / "constant"))
    with pytest.raises(dl.InputError, match="every text the same score"):  # or it would pass any limit
        dl.probe(constant, lists=JOBS)


def test_a_decoder_without_a_padding_token_gives_in_a_batch_what_it_gives_alone(nli, tmp_path):
    tokenizer, names = transformers.AutoTokenizer.from_pretrained(nli), ["entailment", "neutral", "contradiction"]
    config = transformers.GPT2Config(
        vocab_size=len(tokenizer), n_embd=8, n_layer=1, n_head=1, id2label=dict(enumerate(names))
    )
    transformers.GPT2ForSequenceClassification(config).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    model = PretrainedNli(tmp_path)
    assert np.allclose(model(["he ate", "she ate"], ["man"] * 2)[1], model(["she ate"], ["man"])[0], atol=1e-6)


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


def test_a_sample_that_cannot_be_as_small_as_asked_is_announced():
    result = dl.probe(lambda premises, hypotheses: [[0, 1, 0]] * len(premises), max_pairs=160, bootstrap=0)
    assert "It answered 1,992 pairs" in result.about[1]
