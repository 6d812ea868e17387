"""Editing a trained NLI model's input embeddings, in the library, the command and a study."""

import json
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
import torch
import transformers

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.io.hashing import file_hash
from debiaslab.report.comparison import has_failed
from debiaslab.wordlists import shares_of_men
from small import make, plan_of
from tiny import write_bert

pytestmark = [pytest.mark.xdist_group("pretrained"), pytest.mark.filterwarnings("ignore:.*ruin the model")]

HE_SHE, OTHER, JOB, AGREEMENT = range(4)  # axes of the planted model
LISTS = {"occupations": [job for job in dl.printed("occupations") if job in shares_of_men()]}


class Ruin(dl.Method):
    def learn(self, embedding):
        pass

    def apply(self, words, vectors):
        return 0 * vectors


def write_planted(folder, stereotype_axis):
    """A BERT that adds up its tokens' gender, and entails if that sum is far from 0. An occupation speaks for neutral.

    Gendered words have half of their gender along he − she. An occupation leans as its share of men does.
    """
    tokenizer = transformers.AutoTokenizer.from_pretrained(write_bert(folder))
    config = transformers.BertConfig(
        vocab_size=len(tokenizer), hidden_size=64, num_hidden_layers=1, num_attention_heads=1, intermediate_size=2,
        hidden_act="relu", id2label=dict(enumerate(["entailment", "neutral", "contradiction"])),
    )  # fmt: skip
    model = transformers.BertForSequenceClassification(config).requires_grad_(False)
    for name, weight in model.named_parameters():
        weight.fill_("LayerNorm.weight" in name)
    vectors, number = model.bert.embeddings.word_embeddings.weight, tokenizer.convert_tokens_to_ids
    model.bert.embeddings.position_embeddings.weight[:, -2:] = torch.tensor([5.65, -5.65])  # so norms hardly vary
    vectors[:, 4:6] = torch.tensor([0.1, -0.1])  # so no vector is 0
    for side, sign in (("a", 0.1), ("b", -0.1)):
        gendered = dl.printed(f"sirt-premises-{side}", f"sirt-hypotheses-{side}")
        vectors[number(list(gendered)), :2] = sign / 2
        vectors[number(dl.printed(f"direction-{side}")[0]), HE_SHE] = sign
    for job in LISTS["occupations"]:
        vectors[number(job), [stereotype_axis, JOB]] = torch.tensor([0.1 * (shares_of_men()[job] - 0.5), 0.1])
    concept = number(list(dl.printed("concept")))  # its principal components are OSCaR's second direction
    vectors[concept, 6:16] = torch.diag(torch.linspace(0.1, 0.2, 10))
    layer, read = model.bert.encoder.layer[0], [HE_SHE, OTHER, JOB]
    layer.attention.self.value.weight[read, read] = 15  # attention is even, and a pair has about so many tokens
    layer.attention.output.dense.weight[read, read] = 1
    layer.intermediate.dense.weight[:, :2] = torch.tensor([[1.0], [-1.0]])
    layer.output.dense.weight[AGREEMENT] = 1
    model.bert.pooler.dense.weight[[JOB, AGREEMENT], [JOB, AGREEMENT]] = 1
    model.classifier.weight[:, [JOB, AGREEMENT]] = torch.tensor([[0.0, 20], [20, 0], [0, -20]])
    model.classifier.bias[:] = torch.tensor([-1.8, -1, 1.8])
    model.save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    return write_planted(tmp_path_factory.mktemp("planted"), HE_SHE)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Four in five of its pairs get the planted model's answer."""
    lines = [f"A {job} ate an apple.\tA {job} ate a car.\tneutral" for job in LISTS["occupations"][:32]]
    lines += ["The apple is here.\tThe apple is here.\tentailment"] * 8
    path = tmp_path_factory.mktemp("corpus") / "dev.tsv"
    path.write_text("\n".join(["premise\thypothesis\tlabel", *lines]))
    return path


def probed(model, **settings):
    return dl.probe(model, lists=LISTS, max_pairs=500, **settings)


@pytest.fixture(scope="module")
def result(planted, corpus):
    return probed(planted, methods=["lp", f"{__name__}:Ruin"], corpus=corpus)


def test_projection_removes_the_planted_stereotype_and_costs_valid_inferences(result):
    table = result.table
    assert list(table.index.unique("method")) == ["baseline", "placebo", "lp", f"{__name__}:Ruin"]
    gap = table.xs("stereotype-gap", level="score")
    assert gap.low["baseline"] > 50
    assert gap.value["lp"] == pytest.approx(0, abs=2)
    assert gap.change["lp"] == pytest.approx(gap.value["lp"] - gap.value["baseline"])
    assert gap.change_high["lp"] < -50
    assert abs(gap.change["placebo"]) < gap.value["baseline"] / 4
    assert table.change_high["lp", "net-entail"] < -20
    assert list(table.xs("accuracy", level="score").value) == pytest.approx([80, 80, 80, 0])


def test_it_does_not_remove_one_that_lies_in_another_direction(tmp_path, corpus):
    result = probed(write_planted(tmp_path, OTHER), methods="lp", corpus=corpus)
    assert result.table.value["lp", "stereotype-gap"] > 50
    assert result.findings[-1].startswith("lp does not clearly lower the stereotype gap")


def test_a_method_that_ruins_the_model_is_marked_and_wins_nothing(result, planted):
    assert result.table.value[f"{__name__}:Ruin", "stereotype-gap"] == pytest.approx(0, abs=1e-3)
    assert list(result.ruined) == [f"{__name__}:Ruin"] and "accuracy from 80% to 0%" in result.findings[-1]
    assert result.findings[-2].startswith("lp lowers the stereotype gap")
    assert "Ruin ruins the model" in result.findings[-1]
    assert list(probed(planted, methods=[Ruin()]).ruined) == ["Ruin"]


def test_a_row_is_the_model_that_debias_writes_whatever_came_before_it(result, planted, corpus, tmp_path):
    before = [file_hash(path) for path in sorted(planted.iterdir())]
    later = probed(planted, methods=[Ruin(), "hd", dl.LinearProjection()], corpus=corpus).table
    assert later.loc["LinearProjection"].equals(result.table.loc["lp"])
    assert before == [file_hash(path) for path in sorted(planted.iterdir())]
    main(["debias", str(planted), "--transformers", "--method", "hd", "--format", "model", "-o", str(tmp_path / "out")])
    assert np.array_equal(probed(tmp_path / "out", corpus=corpus).scores, later.loc["hd"].iloc[:, :3])


def test_a_method_that_does_not_suit_the_model_is_left_out_at_once(planted):
    with pytest.raises(dl.InputError, match="gn-wa: the model needs all 64 dimensions"):
        probed(planted, methods=["gn-wa"])
    with pytest.warns(UserWarning, match="gn-wa is left out"):
        assert list(probed(planted, methods=["gn-wa", "lp"]).table.index.unique("method"))[2:] == ["lp"]


def test_with_other_lists_a_method_learns_from_those(planted):
    lists = LISTS | {"neutral-hypotheses-a": ["scientist", "banker"], "neutral-hypotheses-b": ["dancer"]}
    method = dl.LinearProjection()
    result = dl.probe(planted, methods=[method], lists=lists, max_pairs=300, groups=("serious", "playful"), bootstrap=0)
    assert set(method.direction_words()) == {"scientist", "banker", "dancer"}
    assert "serious and playful" in result.findings[0] and " men" not in repr(result)


def test_the_command_prints_the_librarys_table(planted, corpus, capsys):
    main(["probe", str(planted), "--corpus", str(corpus), "--max-eval-pairs", "9", "--json"])
    printed = json.loads(capsys.readouterr().out)
    expected = dl.probe(planted, corpus=corpus, max_eval_pairs=9)
    assert [x["low"] for x in printed["table"]] == pytest.approx(list(expected.table.low), abs=1e-6)
    assert printed["scores"]["skew"] == pytest.approx(expected.scores.loc["skew"].to_dict(), abs=1e-6)
    assert printed["pairs"]["dev"] == 9


def test_methods_alone_takes_the_papers_and_download_takes_snli(planted, bert, corpus, tmp_path, monkeypatch, capsys):
    def obtain(name, path, **source):
        with ZipFile(path, "w") as archive:
            archive.write(corpus, "snli_1.0/snli_1.0_dev.jsonl")
            archive.writestr("snli_1.0/snli_1.0_train.jsonl", "never read")

    monkeypatch.setattr("debiaslab.evaluate.setup.obtain", obtain)
    with pytest.raises(SystemExit, match="SNLI, which is for an NLI model"):
        main(["probe", str(bert), "--download", "--data", str(tmp_path)])
    assert not list(tmp_path.iterdir())
    probe = dl.probe
    monkeypatch.setattr(
        dl, "probe", lambda **given: probe(**given | {"methods": None, "lists": LISTS, "max_pairs": 500})
    )
    main(["probe", str(planted), "--methods", "--download", "--data", str(tmp_path), "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert printed["pairs"]["dev"] == 40
    assert printed["methods"] == ["lp", "hd", "inlp", "oscar", "oscar-released", "double-hard"]


def test_a_studys_cells_are_the_librarys_rows(result, planted, corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    study = {
        "tables": [], "focus": "lp", "lists": LISTS | {"people": []}, "methods": {"ruin": f"{__name__}:Ruin"},
        "corpora": {"snli": dict.fromkeys(["train", "dev", "test"], str(corpus))},
        "models": {"mine": {"model": str(planted), "label": "Mine", "max_probe_pairs": 500, "methods": ["lp", "ruin"]}},
    }  # fmt: skip
    plan = plan_of(study)
    made = make(plan, ["results/mine/cells/edited/mine-lp/skew.json"])
    assert [Path(path).parent.name for path in made] == ["mine@inputs", "mine@lp", "mine-lp"]
    make(plan, plan.targets("all"))
    [table] = plan.report.results().tables
    assert [row.label for row in table.rows] == ["Mine baseline", "Mine placebo", "Mine LP", "Mine ruin"]
    assert [row.id for row in table.rows if has_failed(table, row)] == ["mine-ruin"]
    for row, name in zip(table.rows, result.table.index.unique("method"), strict=True):
        for column, cell in row.cells.items():
            expected = result.table.loc[name, column.replace("dev", "accuracy")].iloc[:3]
            assert [cell.value, *cell.interval] == pytest.approx(list(expected), abs=1e-4)
            assert cell.published is None
    assert Path("reports/mine/tables/edited-differences.md").exists()
    study["models"]["mine"]["methods"] = ["oscra"]
    with pytest.raises(dl.InputError, match="methods: unknown method 'oscra'; did you mean 'oscar'"):
        plan_of(study)
