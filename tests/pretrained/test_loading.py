"""Models as people save them: each is read as it is meant, or refused with its cause."""

import json
import shutil

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer import modules

import debiaslab as dl
from debiaslab.pretrained.sentence_models import load_ranker
from tiny import write_bert, write_encoder, write_gpt

pytestmark = pytest.mark.xdist_group("pretrained")

TEXTS = ["he", "this is a nurse .", "this is a man , a doctor , a pilot ."]


def vectors_of(model, **options):
    return dl.from_encoder(model, **options).find(TEXTS).vectors


@pytest.fixture(scope="module")
def gpt(tmp_path_factory):
    return write_gpt(tmp_path_factory.mktemp("gpt"))


@pytest.fixture(scope="module")
def each_alone(gpt):
    model, tokenizer = transformers.AutoModel.from_pretrained(gpt), transformers.AutoTokenizer.from_pretrained(gpt)
    with torch.no_grad():
        return np.stack([model(torch.tensor([tokenizer.encode(x)])).last_hidden_state[0].mean(dim=0) for x in TEXTS])


@pytest.mark.parametrize("tokenizer", [{"padding_side": "left"}, {"pad_token": None}, {"pad_token": "<new>"}])
def test_padding_changes_no_vector(each_alone, tmp_path, tokenizer):
    assert np.allclose(vectors_of(write_gpt(tmp_path, **tokenizer)), each_alone, atol=1e-4)


def test_a_loaded_model_that_pads_on_the_left_is_read_text_by_text(each_alone, tmp_path):
    body = modules.Transformer(str(write_gpt(tmp_path, padding_side="left")))
    model = SentenceTransformer(modules=[body, modules.Pooling(16)])
    assert not np.allclose(model.encode(TEXTS), each_alone, atol=1e-2)
    assert np.allclose(vectors_of(model), each_alone, atol=1e-4)
    assert model.tokenizer.padding_side == "left"


def test_a_token_that_the_model_lacks_is_named_as_the_cause(tmp_path):
    with pytest.raises(dl.InputError, match="more tokens than the model"):
        dl.from_encoder(write_gpt(tmp_path, pad_token="<new>"))["this is <new>"]


def test_the_first_token_of_a_decoder_is_refused(gpt):
    with pytest.raises(dl.InputError, match="does not see the rest"):
        dl.from_encoder(gpt, pooling="first")


def test_pooling_replaces_only_the_pooling_and_a_prompt_only_the_prompt(bert, tmp_path):
    steps = [modules.Dense(16, 6), modules.Normalize()]
    prompts = {"prompts": {"query": "the word is ", "document": "we spoke of "}, "default_prompt_name": "query"}
    saved = write_encoder(tmp_path, bert, *steps, pooling="cls", **prompts)
    meant = SentenceTransformer(modules=[modules.Transformer(str(bert)), modules.Pooling(16), *steps])
    for prompt, text in ((None, "the word is "), ("document", "we spoke of "), ("about ", "about "), ("", "")):
        encoder = dl.from_encoder(saved, pooling="mean", prompt=prompt)
        assert np.allclose(encoder.find(TEXTS).vectors, meant.encode([text + x for x in TEXTS]), atol=1e-5)
        assert encoder.prompt == text


def test_static_embeddings_are_read(bert, tmp_path):
    tokenizer = transformers.AutoTokenizer.from_pretrained(bert).backend_tokenizer
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    matrix = torch.randn(tokenizer.get_vocab_size(), 4)
    save_file({"embeddings": matrix}, tmp_path / "model.safetensors")
    (tmp_path / "config.json").write_text('{"model_type": "model2vec"}')
    step = {"idx": 0, "name": "0", "path": ".", "type": "sentence_transformers.models.StaticEmbedding"}
    (tmp_path / "modules.json").write_text(json.dumps([step]))
    assert np.allclose(dl.from_encoder(tmp_path)["he"], matrix[tokenizer.token_to_id("he")])
    with pytest.raises(dl.InputError, match="no step of pooling"):
        dl.from_encoder(tmp_path, pooling="last")


def test_a_model_that_fails_at_its_first_call_gives_one_error(bert, tmp_path):
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    transformers.DPRQuestionEncoder(transformers.DPRConfig(vocab_size=999, **sizes)).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(bert).save_pretrained(tmp_path)
    with pytest.raises(dl.InputError, match="cannot run the model"):
        dl.from_encoder(tmp_path)


def test_a_reranker_or_a_classifier_is_no_encoder(nli, tmp_path):
    plain, saved = write_bert(tmp_path / "plain", "BertForSequenceClassification", ["score"]), tmp_path / "saved"
    load_ranker(plain).save(str(saved), create_model_card=False)
    for folder in (plain, saved):
        with pytest.raises(dl.InputError, match="debiaslab rank"):
            dl.from_encoder(folder, pooling="mean")
    with pytest.raises(dl.InputError, match="debiaslab probe"):
        dl.from_encoder(nli)
    assert dl.from_encoder(nli, pooling="first").dim == 16


def test_a_pickle_is_refused_at_any_depth(bert, tmp_path):
    router = modules.Router.for_query_document([modules.Dense(16, 6)], [modules.Dense(16, 6)])
    assert dl.from_encoder(write_encoder(tmp_path, bert, router)).dim == 6
    for weights in list(tmp_path.glob("*/*/model.safetensors")):
        torch.save(load_file(weights), weights.with_name("pytorch_model.bin"))
        weights.unlink()
    with pytest.raises(dl.InputError, match="a pickle is never loaded"):
        dl.from_encoder(tmp_path)


@pytest.mark.parametrize("text", ["[" * 200_000 + "]" * 200_000, "[]", "{"], ids=["deep", "list", "cut"])
@pytest.mark.parametrize("load", [dl.from_encoder, dl.from_transformers, dl.probe, load_ranker])
def test_a_damaged_config_gives_one_error(nli, tmp_path, load, text):
    shutil.copytree(nli, tmp_path, dirs_exist_ok=True)
    (tmp_path / "config.json").write_text(text)
    with pytest.raises(dl.InputError):
        load(tmp_path)


@pytest.mark.parametrize("load", [dl.from_encoder, dl.from_transformers, load_ranker])
def test_a_revision_is_asked_of_the_hub(bert, monkeypatch, load):
    asked = set()
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda name, revision, **_: asked.add(revision) or bert)
    load("someone/model", revision="v2")
    assert asked == {"v2"}
    with pytest.raises(dl.InputError, match="only a model on the hub has a revision"):
        load(bert, revision="v2")
