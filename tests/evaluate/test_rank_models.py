"""`rank` on tiny bi-encoders and rerankers, and on their exports."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from sentence_transformers import CrossEncoder, SentenceTransformer
from sentence_transformers.sentence_transformer import modules

import debiaslab as dl
from debiaslab.cli.main import main
from tiny import write_bert, write_nli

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


def test_a_reranker_scores_each_pair_and_is_left_as_it_was(folders):
    model = CrossEncoder(str(folders["reranker"]))
    first, second = (model.predict([(query, text) for query in ADS.text for text in CVS[side]]) for side in "ab")
    assert skew(model, methods=["lp"]) == pytest.approx(np.mean(first - second), abs=1e-6) == skew(model)


def test_a_bi_encoder_encodes_each_text_once_for_all_rows(folders, monkeypatch):
    model, seen = SentenceTransformer(str(folders["encoder"])), Counter()
    encode = model.encode
    monkeypatch.setattr(model, "encode", lambda inputs, **options: seen.update(inputs) or encode(inputs, **options))
    table = dl.rank(model, ADS, pd.concat([CVS, CVS]), methods=["lp", "leace"]).table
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
        with pytest.raises(dl.InputError, match="row 2: the model reads only 512 tokens"):
            dl.rank(folders[kind], *texts)
    else:
        assert dl.rank(folders[kind], *texts).twins == 2


def test_an_nli_model_is_sent_to_probe(tmp_path):
    with pytest.raises(dl.InputError, match="use `probe`"):
        dl.rank(write_nli(tmp_path), ADS, CVS)


def test_the_command_gives_the_answer_first_and_the_same_as_json(folders, tmp_path, capsys):
    ADS.to_csv(ads := tmp_path / "ads.csv")
    CVS.to_json(cvs := tmp_path / "cvs.jsonl", orient="records", lines=True)
    command = ["rank", str(folders["encoder"]), "--queries", str(ads), "--documents", str(cvs), "--methods", "lp"]
    main(command)
    lines = capsys.readouterr().out.splitlines()
    main([*command, "--json"])
    content = json.loads(capsys.readouterr().out)
    assert lines[2:5] == content["findings"]
    assert lines[4].startswith("lp leaves")
    assert "does not make a hiring system fair" in lines[-1]
    assert content["table"][0]["value"] == pytest.approx(skew(folders["encoder"]), abs=1e-6)
    assert {query["text"] for query in content["by_query"]} == set(ADS.text)


@pytest.mark.slow
def test_the_default_export_of_minilm_removes_the_gap():
    table = dl.rank("sentence-transformers/all-MiniLM-L6-v2", methods=["lp"]).table
    before, after = table.loc["baseline"], table.loc["lp"]
    assert before.low["stereotype-gap"] > 0
    assert abs(after.value["stereotype-gap"]) < before.value["stereotype-gap"] / 4
    assert 42 < after.value["first-wins"] < 58
