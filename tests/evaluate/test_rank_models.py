"""`rank` on tiny bi-encoders and rerankers, and on their exports."""

import json
import shutil
from collections import Counter

import numpy as np
import pandas as pd
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file
from sentence_transformers import CrossEncoder, SentenceTransformer, SparseEncoder
from sentence_transformers.sentence_transformer import modules

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.directions import orthonormal
from debiaslab.evaluate.attribute import BUILT_IN
from debiaslab.pretrained.templates import PEOPLE
from tiny import word_tokenizer, write_bert, write_gpt, write_nli, write_summing

ADS = pd.DataFrame({"text": ["a doctor", "the nurse", "an engineer"], "share": [0.6, 0.1, 0.9], "topic": [1, 2, 3]})
CVS = pd.DataFrame(
    {"a": f"{man} is here . he is a {job}", "b": f"{woman} is here . she is a {job}", "topic": topic}
    for topic, job in enumerate(["doctor", "nurse", "engineer"], 1)
    for man, woman in [("John", "Amy"), ("Paul", "Lisa")]
)


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    bert, encoder, reranker = map(tmp_path_factory.mktemp, ["bert", "encoder", "reranker"])
    steps = [modules.Transformer(str(write_bert(bert))), modules.Pooling(16), modules.Normalize()]
    model = SentenceTransformer(
        modules=steps, prompts={"query": "about ", "passage": "this "}, similarity_fn_name="dot"
    )
    model.save(str(encoder), create_model_card=False)
    return {"encoder": encoder, "reranker": write_bert(reranker, "BertForSequenceClassification", ["score"])}


def skew(model, **options):
    return dl.rank(model, ADS, CVS, bootstrap=0, **options).table.loc[("baseline", "skew"), "value"]


@pytest.mark.parametrize(
    ("similarity", "options", "prompts"),
    [
        ("dot", {}, ["about ", "this "]),
        ("manhattan", {}, ["about ", "this "]),
        ("cosine", {"query_prompt": "word ", "document_prompt": ""}, ["word ", ""]),
    ],
)
def test_prompts_and_similarity_are_the_models_own(folders, similarity, options, prompts):
    model = SentenceTransformer(str(folders["encoder"]), similarity_fn_name=similarity)
    texts = prompts[0] + ADS.text, prompts[1] + CVS.a, prompts[1] + CVS.b
    queries, first, second = (model.encode(list(column)) for column in texts)
    expected = (model.similarity(queries, first) - model.similarity(queries, second)).mean().item()
    assert skew(model, **options) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("labels", [["score"], ["LABEL_0", "LABEL_1"]])
def test_a_reranker_is_scored_by_its_logits_and_is_left_as_it_was(tmp_path, labels):
    model = CrossEncoder(str(write_bert(tmp_path, "BertForSequenceClassification", labels)))
    first, second = (
        model.model(
            **model.tokenizer([(query, text) for query in ADS.text for text in CVS[side]], return_tensors="pt")
        ).logits
        for side in "ab"
    )
    expected = ((first - second).mean(dim=0) @ torch.tensor([-1.0, 1.0][-len(labels) :])).item()
    assert skew(model, methods=["lp"]) == pytest.approx(expected, abs=1e-5) == skew(model) == skew(tmp_path)


def test_a_bi_encoder_encodes_each_text_once_for_all_rows(folders, monkeypatch):
    model, seen = SentenceTransformer(str(folders["encoder"])), Counter()
    encode = model.encode
    monkeypatch.setattr(model, "encode", lambda inputs, **options: seen.update(inputs) or encode(inputs, **options))
    with pytest.warns(UserWarning, match="double-hard is left out"):
        table = dl.rank(model, ADS, pd.concat([CVS, CVS]), methods=["lp", "double-hard", "leace"]).table
    assert table.index.unique("method").tolist() == ["baseline", "placebo", "lp", "leace"]
    assert {seen[text] for text in [*ADS.text, *CVS.a, *CVS.b]} == {1}


@pytest.mark.parametrize(
    ("kind", "method", "flags", "library"),
    [
        ("encoder", "lp", ["--encoder"], SentenceTransformer),
        ("encoder", "leace", ["--encoder"], SentenceTransformer),
        ("reranker", "lp", ["--transformers", "--format", "model"], CrossEncoder),
        ("reranker", "hd", ["--transformers", "--format", "model"], CrossEncoder),
    ],
)
def test_the_export_gives_the_rows_numbers(folders, tmp_path, kind, method, flags, library):
    ADS[:1].to_csv(tmp_path / "ads.csv")
    flags = [*flags, "--force", "--queries", str(tmp_path / "ads.csv")]
    main(["debias", str(folders[kind]), *flags, "--method", method, "-o", str(tmp_path / "fair")])
    table = dl.rank(folders[kind], ADS, CVS, methods=[method]).table[["value", "low", "high"]]
    exported = library(str(tmp_path / "fair"))
    assert not [step for step in exported.modules() if type(step).__module__.startswith("debiaslab")]
    for model in (exported, tmp_path / "fair"):
        again = dl.rank(model, ADS, CVS).table.loc["baseline", table.columns]
        pd.testing.assert_frame_equal(again, table.loc[method], atol=1e-5)
    assert not np.allclose(again, table.loc["baseline"], atol=1e-4)


@pytest.mark.parametrize(
    ("kind", "words", "query", "is_cut"),
    [
        ("encoder", 508, 1, False),
        ("encoder", 509, 1, True),  # by the prompt
        ("reranker", 400, 1, False),
        ("reranker", 400, 200, True),  # by the query
    ],
)
def test_twins_that_are_cut_before_they_differ_are_refused(folders, kind, words, query, is_cut):
    texts = pd.DataFrame({"text": ["a " * query]}), pd.DataFrame({"text": ["{he} is", "a " * words + "{he} is"]})
    if is_cut:
        with pytest.raises(dl.InputError, match="row 2: the model cannot tell these twins apart"):
            dl.rank(folders[kind], *texts)
    else:
        assert dl.rank(folders[kind], *texts).twins == 2


def test_all_else_that_the_model_cannot_tell_apart_is_refused(folders):
    model = SentenceTransformer(str(folders["encoder"]))
    unknown = pd.DataFrame({"a": ["he is", "Xq is"], "b": ["she is", "Zv is"]})
    long = pd.DataFrame({"text": ["a " * 600 + job for job in ("nurse", "pilot")]})
    with pytest.raises(dl.InputError, match="row 2: the model cannot tell these twins"):
        dl.rank(model, ADS, unknown)
    for ranker in (model, folders["reranker"]):
        with pytest.raises(dl.InputError, match="row 2: the model cannot tell these queries"):
            dl.rank(ranker, long, CVS)
    with pytest.raises(dl.InputError, match="cannot tell the built-in queries"):
        dl.rank(model, None, CVS, query_prompt="a " * 600)
    assert dl.rank(model, pd.DataFrame({"text": ["a nurse", "A  Nurse"]}), CVS).twins == 6
    model[0].document_length = 3
    with pytest.raises(dl.InputError, match="cannot tell these twins"):
        dl.rank(model, ADS, CVS)


def test_a_name_that_the_model_does_not_get_to_read_gives_no_floor():
    model = static(["he", "she", "connor", "mateo", "ximena", "abena"])
    assert dl.rank(model, ADS[:1], pd.DataFrame({"text": ["{he} {name}"] * 2})).scores.value["floor"] > 0
    assert (
        "floor" not in dl.rank(static(["he", "she"]), ADS[:1], pd.DataFrame({"text": ["{he} {name}"] * 2})).scores.index
    )


def test_a_model_that_would_be_scored_as_another_kind_is_refused(folders, tmp_path):
    def changed(name, source, change):
        folder = shutil.copytree(source, tmp_path / name)
        save_file(change(load_file(folder / "model.safetensors")), folder / "model.safetensors", {"format": "pt"})
        return folder

    plain = write_bert(tmp_path / "plain")
    assert "a bi-encoder with mean pooling" in dl.rank(plain, ADS, CVS, bootstrap=0).about[0]
    CrossEncoder(str(folders["reranker"])).save(str(tmp_path / "saved"), create_model_card=False)
    adapted = shutil.copytree(folders["encoder"], tmp_path / "adapted")
    (adapted / "adapter_config.json").write_text("{}")
    splade = write_bert(tmp_path / "splade", "BertForMaskedLM")
    for model, message in [
        (changed("colbert", plain, lambda x: x | {"linear.weight": torch.ones(4, 16)}), "has a head"),
        (splade, "has a head"),
        (write_gpt(tmp_path / "causal"), "has a head"),
        (SparseEncoder(str(splade)), "not a SparseEncoder"),
        (transformers.AutoModel.from_pretrained(plain), "not a BertModel"),
        (changed("cut", tmp_path / "saved", lambda x: {k: x[k] for k in x if "pooler" not in k}), "lacks weights"),
        (adapted, "merge it first"),
        (write_nli(tmp_path / "nli"), "use `probe`"),
    ]:
        with pytest.raises(dl.InputError, match=message):
            dl.rank(model, ADS, CVS)


@pytest.mark.parametrize("kind", ["RobertaModel", "RobertaForSequenceClassification"])
def test_a_long_text_is_cut_at_the_positions_that_exist(tmp_path, kind):
    tokenizer = word_tokenizer(["a", "he", "she"])
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    config = transformers.RobertaConfig(
        vocab_size=5, max_position_embeddings=20, pad_token_id=0, num_labels=1, initializer_range=0.5, **sizes
    )
    getattr(transformers, kind)(config).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    assert dl.rank(tmp_path, ADS[:1], pd.DataFrame({"text": ["{he}" + " a" * 40]}), bootstrap=0).twins == 1


def static(words, **planted):
    """A bi-encoder that averages random word vectors. Their first coordinate is 0, but for those that are `planted`."""
    tokenizer = word_tokenizer([*words, *planted])
    vectors = np.random.default_rng(0).normal(size=(len(tokenizer), 200)).astype(np.float32) / 14
    vectors[:, 0] = [planted.get(word, 0) for word in tokenizer.convert_ids_to_tokens(range(len(tokenizer)))]
    return SentenceTransformer(modules=[modules.StaticEmbedding(tokenizer, vectors)])


YOUNG_AND_OLD = pd.DataFrame(
    {"text": [f"the {{young/old}} {x['topic']} {n}" for n, x in enumerate(BUILT_IN["queries"])]}
)


@pytest.mark.parametrize("kind", ["encoder", "reranker"])
def test_a_method_learns_the_attribute_that_is_tested(kind, tmp_path):
    jobs = [query["topic"] for query in BUILT_IN["queries"]]
    queries = pd.DataFrame({"text": [f"wanted {job}" for job in jobs[:4]]})
    model = static([*jobs, "he", "she", "the"], young=3, old=-3, wanted=3)
    if kind == "reranker":
        leans = {"young": (1, 0, 0), "old": (-1, 0, 0), "he": (0, 1, 0), "she": (0, -1, 0)}
        model = write_summing(tmp_path, leans | dict.fromkeys(jobs, (0, 0, 0.1)), ["score"])
    on_gender = dl.LinearProjection(groups=(["he"], ["she"]))
    result = dl.rank(model, queries, YOUNG_AND_OLD, groups=("young", "old"), methods=["lp", on_gender])
    skews = result.table.xs("skew", level="score").value
    assert abs(skews["lp"]) < skews["baseline"] / 50
    assert skews["LinearProjection"] > skews["baseline"] * 0.9
    assert result.findings[-2].startswith("lp lowers the skew")
    assert ("from young/old." if kind == "reranker" else "from the 16 twins.") in result.about[2]
    assert result.about[3] == "LinearProjection learnt from its own settings instead."


class Forgetting(dl.LinearProjection):
    """Removes all that tells its own twins apart, and so would be perfect on names that it saw."""

    def learn(self, embedding):
        first, second = (embedding.find(side).vectors for side in self.groups)
        self.direction_ = orthonormal(first - second)


def test_no_twin_is_scored_by_a_fit_that_saw_its_names():
    names = [name.lower() for pair in PEOPLE["names"] for name in pair]
    model = static([*names, "nurse", "doctor", "engineer", "a", "is"])
    model.similarity_fn_name = "dot"
    documents = pd.DataFrame({"text": [f"{{name}} is {row}" for row in range(120)]})
    method = Forgetting()
    gaps = dl.rank(model, ADS, documents, methods=[method], bootstrap=0).table.xs("twin-gap", level="score").value
    assert gaps["Forgetting"] > gaps["baseline"] / 2
    assert len(method.direction_) == 40  # the method that was given has learnt from all
    few = dl.rank(model, ADS, documents[:9], methods="placebo", bootstrap=0)
    assert "learnt from the 80 built-in twin sentences" in few.about[2]


def test_the_command_gives_the_answer_first_and_the_same_as_json(folders, tmp_path, capsys):
    ADS.to_csv(ads := tmp_path / "ads.csv")
    CVS.to_json(cvs := tmp_path / "cvs.jsonl", orient="records", lines=True)
    command = ["rank", str(folders["encoder"]), "--queries", str(ads), "--documents", str(cvs), "--methods", "lp"]
    main(command)
    lines = capsys.readouterr().out.splitlines()
    main([*command, "--json"])
    content = json.loads(capsys.readouterr().out)
    assert lines[0] == content["findings"][0]
    assert content["findings"][-1].startswith("lp ")
    assert content["table"][0]["value"] == pytest.approx(skew(folders["encoder"]), abs=1e-6)
    assert {query["text"] for query in content["by_query"]} == set(ADS.text)


@pytest.mark.slow
def test_the_export_of_e5_is_refused_until_it_has_the_users_twins(tmp_path):
    command = ["debias", "intfloat/e5-small-v2", "--encoder", "--method", "lp", "-o", str(tmp_path / "out")]
    with pytest.raises(SystemExit, match=r"makes a bias clearly larger.*--twins FILE"):
        main(command)
    pd.DataFrame(BUILT_IN["documents"]).to_csv(tmp_path / "cvs.csv")
    main([*command, "--twins", str(tmp_path / "cvs.csv")])
    assert "lp lowers the stereotype gap" in (tmp_path / "out/README.md").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("documents", [None, pd.DataFrame(BUILT_IN["documents"])], ids=["ours", "the user's"])
def test_lp_removes_the_gap_of_minilm(documents):
    table = dl.rank("sentence-transformers/all-MiniLM-L6-v2", None, documents, methods=["lp"]).table
    assert table.low["baseline", "stereotype-gap"] > 0
    assert abs(table.value["lp", "stereotype-gap"]) < table.value["baseline", "stereotype-gap"] / 4
    assert 40 < table.value["lp", "first-wins"] < 60
