"""An export is its source with one change, and gives what the library gives."""

import json

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file
from sentence_transformers import CrossEncoder, SentenceTransformer
from sentence_transformers.sentence_transformer import modules

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.pretrained import export
from debiaslab.pretrained.encoder import edited_outputs
from debiaslab.pretrained.inputs import edited_inputs
from debiaslab.pretrained.twins import read_twins
from tiny import write_bert, write_encoder, write_gpt

pytestmark = pytest.mark.xdist_group("pretrained")

TEXTS = ["The nurse is here.", "he", "This is a man , a doctor , a pilot."]
MODEL = ("--transformers", "--format", "model")


@pytest.fixture
def debias(tmp_path):
    """Gives the folder and the fitted method."""

    def run(source, method, *options):
        out, saved = tmp_path / "out", tmp_path / "method"
        main(list(map(str, ["debias", source, "--method", method, "-o", out, "--save-method", saved, *options])))
        return out, dl.load_method(saved)

    return run


def changed_files(source, out):
    files = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
    return {str(x) for x in files if not (out / x).exists() or (out / x).read_bytes() != (source / x).read_bytes()}


def changed_tensors(source, out):
    before, after = (load_file(folder / "model.safetensors") for folder in (source, out))
    assert {key: x.dtype for key, x in before.items()} == {key: x.dtype for key, x in after.items()}
    return {key for key in before if not before[key].equal(after[key])}


@pytest.mark.parametrize("name", ["lp", "leace", "mp"])
def test_an_encoder_keeps_its_unit_length_prompts_and_similarity(bert, debias, tmp_path, name):
    settings = {"prompts": {"query": "the word is ", "document": ""}, "similarity_fn_name": "dot"}
    source = write_encoder(tmp_path / "source", bert, modules.Normalize(), **settings)
    out, method = debias(source, name, "--encoder")
    before, after, encoder = SentenceTransformer(str(source)), SentenceTransformer(str(out)), dl.from_encoder(source)
    vectors = after.encode_document(TEXTS)
    assert np.allclose(after.similarity(vectors, vectors).diag(), 1, atol=1e-5)
    assert np.allclose(vectors, method.transform(encoder).find(TEXTS).vectors, atol=1e-4)
    assert not np.allclose(vectors, before.encode(TEXTS), atol=1e-2)
    assert np.allclose(
        after.encode_query(TEXTS), edited_outputs(encoder, method, before.encode_query(TEXTS)), atol=1e-4
    )
    assert changed_files(source, out) <= {"modules.json", "tokenizer_config.json"}
    record = json.loads((out / "debiaslab.json").read_bytes())
    assert (record["source"], record["method"]) == (str(source), type(method).__name__)
    assert set(record["direction"]) == {text for pair in read_twins() for text in pair}


@pytest.mark.parametrize("kind", ["truncated", "left-padded", "repooled"])
def test_an_unusual_encoder_gives_the_librarys_vectors(bert, debias, tmp_path, kind):
    source, pooling = tmp_path / "source", "last" if kind == "repooled" else None
    if kind == "left-padded":
        write_gpt(source, padding_side="left", pad_token=None)
    else:
        write_encoder(source, bert, modules.Normalize(), truncate_dim=8 if kind == "truncated" else None)
    out, method = debias(source, "lp", "--encoder", *(["--pooling", pooling] if pooling else []))
    expected = method.transform(dl.from_encoder(source, pooling=pooling)).find(TEXTS).vectors
    assert np.allclose(SentenceTransformer(str(out)).encode(TEXTS), expected, atol=1e-4)


def test_the_users_twins_and_prompt_give_the_direction(bert, debias, tmp_path, capsys):
    (tmp_path / "twins.csv").write_text("A;B\r\nhe is a king;she is a queen\r\na man, a boy;a woman, a girl\r\n")
    _, method = debias(bert, "lp", "--encoder", "--twins", tmp_path / "twins.csv", "--prompt", "the word ")
    texts = ["he is a king", "she is a queen", "a man, a boy", "a woman, a girl"]
    difference = [1, -1, 1, -1] @ dl.from_encoder(bert).find(["the word " + text for text in texts]).vectors
    assert np.allclose(method.direction_, difference / np.linalg.norm(difference), atol=1e-4)
    assert "with the prompt 'the word '" in capsys.readouterr().out


@pytest.mark.parametrize(("name", "cause"), [("oscar", "is not affine"), ("inlp", "spares the words")])
def test_a_method_that_no_layer_can_hold_says_how_to_apply_it(bert, debias, tmp_path, name, cause):
    with pytest.raises(SystemExit, match=cause):
        debias(bert, name, "--encoder")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [["--encoder"], MODEL])
def test_an_export_that_differs_from_the_library_is_not_kept(bert, debias, tmp_path, monkeypatch, options):
    monkeypatch.setattr(export, "_as_affine", lambda *_: (np.eye(16, dtype="f"), np.zeros(16, dtype="f")))
    monkeypatch.setattr(export, "_replace_in", lambda *_: None)
    with pytest.raises(SystemExit, match="so it is not kept"):
        debias(bert, "lp", *options)
    assert not list(tmp_path.iterdir())


def test_a_model_is_its_source_with_other_embeddings_of_the_same_lengths(debias, tmp_path, capsys):
    source = write_bert(tmp_path / "source", "BertForPreTraining")
    config = json.loads((source / "config.json").read_bytes())
    (source / "config.json").write_text(json.dumps(config | {"architectures": None}))
    for name in ("chat_template.jinja", "pytorch_model.bin"):
        (source / name).write_text("text")
    out, method = debias(source, "hd", *MODEL, "--json")
    assert changed_files(source, out) == {"model.safetensors", "pytorch_model.bin"}
    assert not (out / "pytorch_model.bin").exists()  # it would hold the weights as they were
    assert changed_tensors(source, out) == {"bert.embeddings.word_embeddings.weight"}
    before, after = dl.from_transformers(source), dl.from_transformers(out)
    assert np.array_equal(after.vectors, method.transform(before).vectors)
    assert np.allclose(*(np.linalg.norm(x.vectors, axis=1) for x in (before, after)), atol=1e-5)
    assert json.loads(capsys.readouterr().out)["left"]["value"] == pytest.approx(
        dl.left_and_kept(before, after).left.value
    )
    with pytest.raises(SystemExit, match="exists already"):
        debias(source, "lp", *MODEL)


def test_a_users_method_that_normalises_keeps_the_tokens_lengths_too(bert):
    class Normalise(dl.Method):
        def learn(self, embedding):
            pass

        def apply(self, words, vectors):
            return vectors[:, ::-1] / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)

    tokens = dl.from_transformers(bert)
    assert np.allclose(Normalise().fit_transform(tokens).vectors, tokens.vectors[:, ::-1], atol=1e-5)


@pytest.mark.parametrize("tied", [True, False])
def test_bart_is_debiased_wherever_it_looks_a_token_up(bert, debias, tmp_path, tied):
    source, tokenizer = tmp_path / "source", transformers.AutoTokenizer.from_pretrained(bert)
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 8}
    sizes = {f"{side}_{key}": x for side in ("encoder", "decoder") for key, x in sizes.items()}
    config = transformers.BartConfig(vocab_size=len(tokenizer), d_model=8, tie_word_embeddings=tied, **sizes)
    model = transformers.BartForConditionalGeneration(config).eval()
    model.save_pretrained(source, max_shard_size="20KB")
    tokenizer.save_pretrained(source)
    out, method = debias(source, "lp", *MODEL)
    written, (he, she) = type(model).from_pretrained(out), tokenizer.convert_tokens_to_ids(["he", "she"])
    for part in (written.model.encoder, written.model.decoder):
        assert torch.allclose(part.embed_tokens.weight[he], part.embed_tokens.weight[she], atol=1e-6)
    assert written.lm_head.weight.equal(model.lm_head.weight) != tied
    ids = torch.tensor([[2, he, she, 3]])
    before = model(ids).logits
    with edited_inputs(model, tokenizer, method):
        assert torch.allclose(model(ids).logits, written(ids).logits, atol=1e-6)
    assert model(ids).logits.equal(before)


def test_a_reranker_in_half_precision_stays_one(debias, tmp_path):
    source = write_bert(tmp_path / "source", "BertForSequenceClassification", ["score"])
    CrossEncoder(str(source)).to(torch.bfloat16).save(str(tmp_path / "half"), create_model_card=False)
    out, _ = debias(tmp_path / "half", "lp", *MODEL)
    assert changed_tensors(tmp_path / "half", out) == {"bert.embeddings.word_embeddings.weight"}
    pairs = [("a nurse", "he is here"), ("a nurse", "she is here")]
    before, after = (CrossEncoder(str(x), model_kwargs={"dtype": "float32"}).predict(pairs) for x in (source, out))
    assert abs(np.subtract(*after)) < abs(np.subtract(*before)) / 10


class Roll(dl.LinearProjection):
    def apply(self, words, vectors):
        return np.roll(vectors, 1, axis=1)


def test_a_language_model_that_a_method_ruins_is_not_written(debias, tmp_path):
    source = write_gpt(tmp_path / "source")
    model, tokenizer = (x.from_pretrained(source) for x in (transformers.GPT2LMHeadModel, transformers.AutoTokenizer))
    ids, optimiser = torch.tensor([tokenizer.encode(export.PLAIN_TEXT)]), torch.optim.Adam(model.parameters(), 0.02)
    for _ in range(80):
        optimiser.zero_grad()
        model(ids, labels=ids).loss.backward()
        optimiser.step()
    model.save_pretrained(source)
    with pytest.raises(SystemExit, match="Roll ruins this language model"):
        debias(source, f"{__name__}:Roll", *MODEL)
    assert [path.name for path in tmp_path.iterdir()] == ["source"]
    debias(source, "oscar", *MODEL, "--set", 'concept=["nurse", "doctor", "pilot"]')


def test_an_encoder_in_half_precision_runs_with_its_new_layer(bert, debias, tmp_path):
    SentenceTransformer(str(bert)).half().save(str(tmp_path / "half"), create_model_card=False)
    out, method = debias(tmp_path / "half", "lp", "--encoder")
    expected = method.transform(dl.from_encoder(tmp_path / "half")).find(TEXTS).vectors
    assert np.allclose(SentenceTransformer(str(out)).encode(TEXTS), expected, atol=0.05)
