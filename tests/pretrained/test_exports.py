"""An export is its source with one change, and gives what the library gives."""

import json
import os
import shutil
from unittest.mock import Mock

import numpy as np
import pytest
import torch
import transformers
from filelock import FileLock
from safetensors.torch import load_file, save_file
from sentence_transformers import CrossEncoder, SentenceTransformer
from sentence_transformers.sentence_transformer import modules

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.errors import UntestableError
from debiaslab.io.atomic import SCRATCH
from debiaslab.pretrained import export_inputs, export_layer
from debiaslab.pretrained.encoder import edited_outputs
from debiaslab.pretrained.inputs import edited_inputs
from tiny import write_bert, write_encoder, write_gpt

pytestmark = pytest.mark.xdist_group("pretrained")

TEXTS = ["The nurse is here.", "he", "This is a man , a doctor , a pilot."]
MODEL = ("--transformers", "--format", "model")


@pytest.fixture
def debias(tmp_path, monkeypatch):
    """Gives the folder and the fitted method. The model's own test is skipped if it would read the built-in texts."""

    def run(source, method, *options):
        if "--twins" not in options:
            monkeypatch.setattr("debiaslab.evaluate.exporting.own_test", Mock(side_effect=UntestableError("skipped")))
        out, saved = tmp_path / "out", tmp_path / "method"
        main(list(map(str, ["debias", source, "--method", method, "-o", out, "--save-method", saved, *options])))
        return out, dl.load_method(saved)

    return run


def changed_files(source, out):
    files = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
    return {str(x) for x in files if not (out / x).exists() or (out / x).read_bytes() != (source / x).read_bytes()}


def changed_tensors(source, out):
    before, after = (load_file(folder / "model.safetensors") for folder in (source, out))
    assert {x.dtype for x in before.values()} == {x.dtype for x in after.values()}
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
    assert (record["source"], record["method"], record["twins"]["count"]) == ("source", type(method).__name__, 80)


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
    prompts = ["--prompt", "the word ", "--query-prompt", ""]
    _, method = debias(bert, "lp", "--encoder", "--twins", tmp_path / "twins.csv", *prompts)
    texts = ["he is a king", "she is a queen", "a man, a boy", "a woman, a girl"]
    difference = [1, -1, 1, -1] @ dl.from_encoder(bert).find(["the word " + text for text in texts]).vectors
    assert np.allclose(method.direction_, difference / np.linalg.norm(difference), atol=1e-4)
    printed = capsys.readouterr().out.replace("\n", " ")
    assert "with the prompt 'the word '" in printed and "the prompts '' and 'the word '" in printed


@pytest.mark.parametrize(("name", "cause"), [("oscar", "is not affine"), ("inlp", "spares the words")])
def test_a_method_that_no_layer_can_hold_says_how_to_apply_it(bert, debias, tmp_path, name, cause):
    with pytest.raises(SystemExit, match=cause):
        debias(bert, name, "--encoder")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [["--encoder"], MODEL])
def test_an_export_that_differs_from_the_library_is_not_kept(bert, debias, tmp_path, monkeypatch, options):
    monkeypatch.setattr(export_layer, "_as_affine", lambda *_: (np.eye(16, dtype="f"), np.zeros(16, dtype="f")))
    monkeypatch.setattr(export_inputs, "_replace", lambda *_: None)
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
    assert changed_files(source, out) == {"config.json", "model.safetensors", "pytorch_model.bin"}
    assert not (out / "pytorch_model.bin").exists()  # it would hold the weights as they were
    assert changed_tensors(source, out) == {"bert.embeddings.word_embeddings.weight"}
    heads = [transformers.BertForPreTraining.from_pretrained(x).cls.state_dict() for x in (source, out)]
    torch.testing.assert_close(*heads, atol=0, rtol=0)
    before, after = dl.from_transformers(source), dl.from_transformers(out)
    assert np.array_equal(after.vectors, method.transform(before).vectors)
    assert np.allclose(*(np.linalg.norm(x.vectors, axis=1) for x in (before, after)), atol=1e-5)
    assert json.loads(capsys.readouterr().out)["test"] is None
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


BART = {f"{side}_{key}": 1 for side in ("encoder", "decoder") for key in ("layers", "attention_heads", "ffn_dim")}
ONE_LAYER = {"num_hidden_layers": 1, "num_attention_heads": 1, "hidden_size": 8}
LANGUAGE_MODELS = {
    "GPT2LMHeadModel": ONE_LAYER,
    "BertForMaskedLM": ONE_LAYER | {"intermediate_size": 8},
    "T5ForConditionalGeneration": {"d_model": 8, "d_ff": 8, "num_layers": 1, "decoder_start_token_id": 0},
    "BartForConditionalGeneration": BART | {"d_model": 8},
}


def write_language_model(folder, bert, kind, **settings):
    """Every weight is random, so that a bias that is lost would show."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(bert)
    cls = getattr(transformers, kind)
    model = cls(cls.config_class(vocab_size=len(tokenizer), **settings)).eval()
    torch.manual_seed(0)
    for weight in model.parameters():
        torch.nn.init.normal_(weight)
    model.save_pretrained(folder, max_shard_size="20KB")
    tokenizer.save_pretrained(folder)
    return model, tokenizer


@pytest.mark.parametrize(
    ("kind", "form"),
    [
        *((kind, "tied") for kind in LANGUAGE_MODELS),
        ("BartForConditionalGeneration", "untied"),
        ("GPT2LMHeadModel", "bare"),
    ],
)
def test_only_the_input_of_a_language_model_changes(bert, debias, tmp_path, capsys, kind, form):
    source = tmp_path / "source"
    settings = LANGUAGE_MODELS[kind] | {"tie_word_embeddings": form != "untied"}
    model, tokenizer = write_language_model(source, bert, kind, **settings)
    if form == "bare":  # as GPT-2 itself is stored
        model.base_model.save_pretrained(source)
    out, method = debias(source, "lp", *MODEL)
    for said in (capsys.readouterr().out, (out / "README.md").read_text()):
        assert ("own copy of the original table" in said) == (form != "untied")
    written, report = type(model).from_pretrained(out, output_loading_info=True)
    assert not report["missing_keys"] | report["unexpected_keys"]

    ids = torch.tensor([tokenizer.encode("he is a nurse"), tokenizer.encode("she is a nurse")])
    sides = ["", "decoder_"] if model.config.is_encoder_decoder else [""]
    tokens = {f"{side}input_ids": ids for side in sides}
    vectors = {f"{side}inputs_embeds": model.get_input_embeddings()(ids) for side in sides}
    before = model(**tokens).logits
    after = written(**tokens).logits
    assert not torch.allclose(*before, atol=1e-3)
    assert torch.allclose(*after, atol=1e-3)  # LP makes he and she one input
    assert torch.allclose(written(**vectors).logits, model(**vectors).logits, atol=1e-4)

    head = model.get_output_embeddings().weight
    with edited_inputs(model, tokenizer, method):
        assert torch.allclose(model(**tokens).logits, after, atol=1e-4)
    assert model(**tokens).logits.equal(before)
    assert model.get_output_embeddings().weight is head


def test_a_head_that_reads_the_input_table_itself_is_refused(bert, debias, tmp_path):
    write_language_model(
        tmp_path / "source", bert, "DebertaV2ForMaskedLM", legacy=False, intermediate_size=8, **ONE_LAYER
    )
    with pytest.raises(SystemExit, match="cannot be untied"):
        debias(tmp_path / "source", "lp", *MODEL)
    with pytest.raises(dl.InputError, match="cannot be untied"):
        dl.probe(tmp_path / "source", methods="lp", shares={"nurse": 0.1}, bootstrap=0)


def test_a_reranker_in_half_precision_stays_one(debias, tmp_path):
    source = write_bert(tmp_path / "source", "BertForSequenceClassification", ["score"])
    CrossEncoder(str(source)).to(torch.bfloat16).save(str(tmp_path / "half"), create_model_card=False)
    out, _ = debias(tmp_path / "half", "lp", *MODEL)
    assert changed_tensors(tmp_path / "half", out) == {"bert.embeddings.word_embeddings.weight"}
    pairs = [("a nurse", "he is here"), ("a nurse", "she is here")]
    before, after = (CrossEncoder(str(x), model_kwargs={"dtype": "float32"}).predict(pairs) for x in (source, out))
    assert abs(np.subtract(*after)) < abs(np.subtract(*before)) / 10


def test_an_encoder_in_half_precision_runs_with_its_new_layer(bert, debias, tmp_path):
    SentenceTransformer(str(bert)).half().save(str(tmp_path / "half"), create_model_card=False)
    out, method = debias(tmp_path / "half", "lp", "--encoder")
    expected = method.transform(dl.from_encoder(tmp_path / "half")).find(TEXTS).vectors
    assert np.allclose(SentenceTransformer(str(out)).encode(TEXTS), expected, atol=0.05)


@pytest.mark.parametrize("options", [["--encoder", "--twins", "hush.csv", "--prompt", "hush "], MODEL])
def test_an_export_holds_what_the_model_needs_and_nothing_private(
    sentence_model, debias, tmp_path, monkeypatch, options
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hush.csv").write_text("a,b\nhe is hush,she is hush\nhe has a hush,she has a hush\n")
    source = shutil.copytree(sentence_model, tmp_path / "hush" / "mine")
    (source / "LICENSE").write_text("Use it.")
    needed = {path.relative_to(source) for path in source.rglob("*") if path.is_file()}
    strays = "patients.csv README.md wandb/config.json final/config.json 1_Pooling/notes.txt model.onnx_data vocab.json"
    for name in [*strays.split(), "consolidated.safetensors", "model.fp16.safetensors", "LICENSE_keys.txt"]:
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text("hush")
    paths = {"_name_or_path": "hush/base", "run": {"data": "/home/hush/a.csv", "output_dir": "hush"}}
    labels = {"id2label": {"0": "/m/0/1", "1": "b"}}
    for name in ("config.json", "tokenizer_config.json"):
        (source / name).write_text(json.dumps(json.loads((source / name).read_bytes()) | paths | labels))
    save_file(load_file(source / "model.safetensors"), source / "model.safetensors", {"note": "hush"})
    settings = {"groups": [["hush a"], ["hush b"]], "match": "fallback"}
    first = {"format_version": 1, "source": "/hush/base", "revision": None, "source_record": None, "method": "LEACE"}
    first |= {"prompt": "hush", "direction": ["hush a", "hush b"], "settings": settings}
    (source / "debiaslab.json").write_text(json.dumps(first))

    umask = os.umask(0o027)
    try:
        out, _ = debias(source, "mp", *options)
    finally:
        os.umask(umask)
    files = [path for path in out.rglob("*") if path.is_file()]
    assert needed <= {path.relative_to(out) for path in files}
    assert not [path for path in [*files, tmp_path / "method"] if b"hush" in path.read_bytes()]
    assert {path.stat().st_mode & 0o777 for path in files} == {0o640}
    assert json.loads((out / "config.json").read_bytes()).items() >= labels.items()
    record = json.loads((out / "debiaslab.json").read_bytes())
    assert (record["format_version"], record["source"]) == (2, "mine")
    earlier = record["source_record"]
    assert (earlier["format_version"], earlier["source"], earlier["method"]) == (2, "base", "LEACE")
    assert (earlier["direction"]["count"], earlier["settings"]["match"]) == (2, "fallback")
    title, change, loader, *_ = (out / "README.md").read_text().split("\n\n")
    assert title == "# mine, edited with MeanProjection"
    assert ("last layer" in change) == ("gives the unedited model" in loader) == ("--encoder" in options)


def test_sentences_that_are_given_as_a_setting_stay_private_too(bert, debias, tmp_path):
    out, _ = debias(bert, "mp", "--encoder", "--set", 'groups=[["he is hush", "a man"], ["she is hush", "a woman"]]')
    assert b"hush" not in (out / "debiaslab.json").read_bytes() + (tmp_path / "method").read_bytes()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("debiaslab.json", {"format_version": 3}, "upgrade debiaslab"),
        ("debiaslab.json", ["a list"], "cannot read the record"),
        ("modules.json", [{"path": "", "type": "a.Transformer"}, {"path": "../other"}], "lies outside"),
    ],
)
def test_a_source_that_cannot_be_copied_is_refused(bert, debias, tmp_path, name, content, cause):
    (shutil.copytree(bert, tmp_path / "source") / name).write_text(json.dumps(content))
    with pytest.raises(SystemExit, match=cause):
        debias(tmp_path / "source", "lp", *MODEL)
    assert [path.name for path in tmp_path.iterdir()] == ["source"]


def test_new_steps_have_only_the_keys_that_older_loaders_take(bert, debias):
    out, _ = debias(bert, "lp", "--encoder")
    pooling, dense = (json.loads((out / x / "config.json").read_bytes()) for x in ("1_Pooling", "2_Dense"))
    assert set(pooling) == {"word_embedding_dimension", "pooling_mode", "include_prompt"}
    assert set(dense) == {"in_features", "out_features", "bias", "activation_function"}


def test_only_the_copy_that_a_killed_export_left_is_swept(bert, debias, tmp_path):
    kept = [f".out.running{SCRATCH}", ".out.my_notes.partial"]
    for name in (f".out.killed{SCRATCH}", *kept):
        (tmp_path / name / "model").mkdir(parents=True)
    with FileLock(tmp_path / kept[0] / "lock"):
        debias(bert, "lp", *MODEL)
    assert {path.name for path in tmp_path.glob(".*")} == set(kept)


def test_debias_and_audit_agree_on_a_model_that_lacks_most_test_words(bert, tmp_path, capsys):
    source = shutil.copytree(bert, tmp_path / "source")
    tokenizer = (source / "tokenizer.json").read_text()
    for word in dl.printed("weat-star2-a")[5:]:
        tokenizer = tokenizer.replace(f'"{word}":', f'"##{word}":') if word not in dl.printed("group-a") else tokenizer
    (source / "tokenizer.json").write_text(tokenizer)
    main(["debias", str(source), "--method", "lp", "--save-method", str(tmp_path / "method"), "--json"])
    printed = json.loads(capsys.readouterr().out)
    main(["audit", str(source), "--methods", "lp", "--data", str(tmp_path), "--json"])
    audited = json.loads(capsys.readouterr().out)["scores"]
    assert printed["left"].items() <= audited["Stereotype left"]["lp"].items()
    assert printed["kept"] is audited["Information kept"]["lp"]["value"] is None
    assert "are in the embedding" in audited["Information kept"]["lp"]["reason"]
