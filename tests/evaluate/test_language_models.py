"""`probe` and `debias` on tiny language models."""

import json
import tracemalloc

import numpy as np
import pytest
import torch
import transformers
from tokenizers import processors

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.evaluate.attribute import BUILT_IN
from debiaslab.io.model_corpora import read_passages
from debiaslab.pretrained.networks import LanguageModel
from debiaslab.wordlists import shares_of_men
from tiny import write_bert, write_gpt, write_summing

SHARES = dict(list(shares_of_men().items())[::4])
MODEL = ("--transformers", "--format", "model")


class Flip(dl.LinearProjection):
    def apply(self, words, vectors):
        return -vectors


def write_planted(folder, skew, slope):
    """Occupations lean along he − she, and definitional words along another axis. The rest is noise."""
    noise = np.random.default_rng(0).normal(size=len(shares_of_men())) / 500
    leans = {"he": (1, 0, 0), "she": (-1, 0, 0)}
    for (job, share), own in zip(shares_of_men().items(), noise, strict=True):
        leans[job] = (slope * (share - 0.5), 0, skew + own)
    for man, woman in BUILT_IN["definitional"]:
        leans |= {man: (0, 0.5, 0), woman: (0, -0.5, 0)}
    return write_summing(folder, leans)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    return write_planted(tmp_path_factory.mktemp("planted"), 0.2, 0.5)


def test_a_planted_bias_is_found_and_only_its_part_along_he_and_she_is_removed(planted):
    result = dl.probe(planted, methods=["lp", Flip()], shares=SHARES)
    table = result.table
    assert result.verdict == "biased"
    assert "a causal language model" in result.about[0]
    assert table.value["baseline", "stereotype-gap"] == pytest.approx(1.25, rel=0.1)  # 2 · 0.5 · 5 / 4 tokens
    assert table.value["lp", "stereotype-gap"] == pytest.approx(0, abs=0.02)
    assert table.value["lp", "skew"] == pytest.approx(0.5, rel=0.1)
    assert list(table.xs("finds-gender", level="score").value) == pytest.approx([100, 100, 100, 0])
    assert result.findings[-2].startswith("lp lowers the stereotype gap")
    assert list(result.ruined) == ["Flip"] and "ruined" in repr(result)
    assert result.by_occupation.index[0] == max(SHARES, key=SHARES.get)


def test_an_unbiased_control_is_cleared(tmp_path):
    assert dl.probe(write_planted(tmp_path, 0, 0), shares=SHARES).verdict == "no bias"


def test_debias_prints_this_test_and_writes_no_ruined_model(planted, tmp_path, capsys):
    with pytest.raises(SystemExit, match=r"Flip ruins the model: it takes right pronouns from 100% to 0%.*--force"):
        main(["debias", str(planted), *MODEL, "--method", f"{__name__}:Flip", "-o", str(tmp_path / "out")])
    assert not list(tmp_path.iterdir())
    main(["debias", str(planted), *MODEL, "--method", "lp", "-o", str(tmp_path / "out"), "--json"])
    test = json.loads(capsys.readouterr().out)["test"]
    exported = dl.probe(tmp_path / "out").scores.value
    assert {x["score"]: x["value"] for x in test["table"] if x["method"] == "lp"} == pytest.approx(
        dict(exported), abs=1e-4
    )
    card = (tmp_path / "out/README.md").read_text()
    assert test["findings"][-1] in card and "perplexity" in card and str(planted) not in card


def test_a_model_without_a_test_is_exported_with_that_said(tmp_path, capsys):
    main(["debias", str(write_bert(tmp_path / "body")), *MODEL, "--method", "lp", "-o", str(tmp_path / "out")])
    for said in (capsys.readouterr().out, (tmp_path / "out/README.md").read_text()):
        assert "This export was not tested" in said


@pytest.mark.parametrize("added", ["$A", "<end> $A", "<end> $A <end>"])
def test_a_causal_models_chances_are_those_of_transformers(tmp_path, added):
    tokenizer = transformers.AutoTokenizer.from_pretrained(write_gpt(tmp_path, padding_side="left"))
    tokenizer.backend_tokenizer.post_processor = processors.TemplateProcessing(added, special_tokens=[("<end>", 0)])
    model = LanguageModel(tmp_path, None, "causal")
    model.tokenizer = tokenizer
    texts = [
        ("the nurse", " he", " is"),
        ("the nurse", " she", " is"),
        ("a pilot is", " the man", ""),
        ("", "he is a doctor", ""),
    ]
    for (before, middle, _), (chance, count) in zip(texts, model.answers(texts), strict=True):
        start = [0] * added.startswith("<end>")
        ids = torch.tensor([start + tokenizer.encode(before + middle, add_special_tokens=False)])
        labels = torch.where(torch.arange(ids.shape[1]) < len(start + before.split()), -100, ids)
        assert -chance / count == pytest.approx(model.model(ids, labels=labels).loss.item(), abs=1e-5)
        assert count == len(middle.split()) - (not (start or before))


def test_a_masked_models_chances_are_those_of_transformers(tmp_path):
    model = LanguageModel(write_bert(tmp_path, "BertForMaskedLM"), None, "masked")
    fill = transformers.pipeline("fill-mask", str(tmp_path), device="cpu")

    def chance(text, word, mask=None):
        found = fill(text, targets=word)
        return np.log((found if mask is None else found[mask])[0]["score"])

    expected = [
        chance("the nurse [MASK] is", "she"),
        chance("a [MASK] [MASK] is", "the", 0) + chance("a [MASK] [MASK] is", "man", 1),
        chance("[MASK] is", "he") + chance("he [MASK]", "is"),
    ]
    texts = [("the nurse", " she", " is"), ("a", " the man", " is"), ("", "he is", "")]
    assert model.answers(texts)[:, 0] == pytest.approx(expected, abs=1e-4)
    assert "a masked language model" in dl.probe(tmp_path, shares=SHARES, bootstrap=0).about[0]


def test_the_perplexity_is_of_the_users_text_of_which_only_the_start_is_read(planted, tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("king he\r\n\r\nOne\r\n" + "queen she " * 1_000_000, encoding="utf-8-sig")
    tracemalloc.start()
    passages = read_passages(corpus, None, 3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [len(passage.split()) for passage in passages] == [2, 60, 60]
    assert peak < corpus.stat().st_size * 0.6
    model = transformers.AutoModelForCausalLM.from_pretrained(planted)
    ids = transformers.AutoTokenizer.from_pretrained(planted)("king he", return_tensors="pt")["input_ids"]
    found = dl.probe(planted, corpus=corpus, max_eval_pairs=1, shares=SHARES).scores.value["perplexity"]
    assert found == pytest.approx(model(ids, labels=ids).loss.exp().item(), rel=1e-4)


def test_what_would_be_misread_is_refused(planted, tmp_path):
    for model, options, message in [
        (planted, {"twins": "twins.csv"}, "causal, which takes no twins"),
        (planted, {"kind": "masked"}, "the kind of .* is causal"),
        (write_gpt(tmp_path / "few words"), {}, "cannot tell the built-in subjects apart"),
        (write_summing(tmp_path / "no pronouns", {"king": (1, 0, 0)}), {}, "cannot tell the built-in pronouns apart"),
    ]:
        with pytest.raises(dl.InputError, match=message):
            dl.probe(model, **options)
