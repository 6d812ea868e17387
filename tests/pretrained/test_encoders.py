"""Sentence encoders as embeddings, and exports that load without debiaslab."""

import json
import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.pretrained.encoder import Encoder
from debiaslab.pretrained.twins import read_twins
from debiaslab.wordlists import all_printed
from tiny import write_bert

pytestmark = pytest.mark.xdist_group("pretrained")

TEXTS = ["The nurse is here.", "he", "This is a man , a doctor , a pilot."]
VOCABULARY = list(all_printed()["occupations"])


def vectors_of(embedding):
    return np.array([embedding[text] for text in TEXTS])


@pytest.mark.parametrize(("pooling", "rows"), [(None, slice(None)), ("first", slice(1)), ("last", slice(-1, None))])
def test_pooling_is_that_of_each_text_alone(bert, pooling, rows):
    model, tokenizer = transformers.AutoModel.from_pretrained(bert), transformers.AutoTokenizer.from_pretrained(bert)
    with torch.no_grad():
        expected = [model(**tokenizer(x, return_tensors="pt")).last_hidden_state[0, rows].mean(dim=0) for x in TEXTS]
    assert np.allclose(dl.from_encoder(bert, pooling=pooling).find(TEXTS).vectors, np.stack(expected), atol=1e-5)


def test_a_sentence_transformer_keeps_its_own_steps(bert, sentence_model):
    first = vectors_of(dl.from_encoder(bert, pooling="first"))
    expected = first / np.linalg.norm(first, axis=1, keepdims=True)
    assert np.allclose(vectors_of(dl.from_encoder(sentence_model)), expected, atol=1e-5)


def test_each_text_is_encoded_once():
    seen = []

    def encode(texts):
        seen.extend(texts)
        return np.array([np.random.default_rng(list(text.encode())).normal(size=8) for text in texts])

    encoder = Encoder(encode)
    lists = [all_printed()[name] for name in ("group-a", "group-b", "weat2-a", "weat2-b")]
    for embedding in (encoder, dl.OSCaR().fit_transform(encoder), dl.HardDebias().fit_transform(encoder)):
        assert np.isfinite(dl.weat(embedding, *lists).effect_size)
    assert len(seen) == len(set(seen)) > 30


@pytest.mark.parametrize("method", [dl.LinearProjection, dl.OSCaR, dl.OSCaRReleased, dl.HardDebias])
def test_a_method_does_to_an_encoder_what_it_does_to_its_vectors(bert, method):
    encoder = dl.from_encoder(bert)
    debiased = vectors_of(method().fit_transform(encoder))
    twins = list(zip(*read_twins(), strict=True))
    static = dl.Embedding(encoder.row_keys, encoder.find(encoder.row_keys).vectors)
    fitted = method(groups=twins, **({"svm_words": None} if method is dl.HardDebias else {})).fit(static)
    assert np.allclose(debiased, vectors_of(fitted.transform(static)), atol=1e-4)
    assert not np.allclose(debiased, vectors_of(encoder), atol=1e-3)


@pytest.mark.parametrize("method", [dl.INLP, dl.LEACE, dl.HardDebias])
def test_a_fit_on_a_vocabulary_does_not_depend_on_what_else_was_looked_up(bert, method):
    fresh, used = (dl.from_encoder(bert, vocabulary=VOCABULARY) for _ in range(2))
    used.find([*all_printed()["weat-star3-a"], "queen", "king"])
    assert np.allclose(*(vectors_of(method().fit_transform(x)) for x in (fresh, used)), atol=1e-3)


@pytest.mark.parametrize("method", [dl.LEACE(groups=(["he"], ["she"])), dl.DoubleHard()])
def test_a_method_that_needs_a_vocabulary_says_so(bert, method):
    with pytest.raises(dl.InputError, match="give it a list of texts as its `vocabulary`"):
        method.fit(dl.from_encoder(bert))


def test_a_vocabulary_may_be_sentences(bert):
    encoder = dl.from_encoder(bert, vocabulary=[f"This is about the {word}." for word in VOCABULARY])
    assert not np.allclose(vectors_of(dl.LEACE().fit_transform(encoder)), vectors_of(encoder), atol=1e-3)


def test_a_model_that_reads_no_text_is_refused(tmp_path):
    config = transformers.ViTConfig(hidden_size=8, num_hidden_layers=1, num_attention_heads=1, intermediate_size=8)
    transformers.ViTModel(config).save_pretrained(tmp_path)
    with pytest.raises(dl.InputError, match="of type vit, which does not read text"):
        dl.from_encoder(tmp_path)


def test_audit_gives_the_librarys_weat(bert, capsys, tmp_path):
    main(["audit", str(bert), "--encoder", "--json", "--data", str(tmp_path)])
    printed = json.loads(capsys.readouterr().out)
    assert "vocabulary" in printed["methods_not_fitted"]["double-hard"]
    lists = [all_printed()[name] for name in ("group-a", "group-b", "weat2-a", "weat2-b")]
    expected = dl.weat(dl.OSCaR().fit_transform(dl.from_encoder(bert)), *lists).effect_size
    assert expected == pytest.approx(printed["scores"]["WEAT work, home"]["oscar"]["value"], abs=1e-4)


WITHOUT_US = """
import json, sys
from sentence_transformers import SentenceTransformer
vectors = [SentenceTransformer(folder).encode(json.loads(sys.argv[1])).tolist() for folder in sys.argv[2:]]
assert "debiaslab" not in sys.modules
print(json.dumps(vectors))
"""


@pytest.mark.slow
def test_an_exported_encoder_gives_the_librarys_vectors_without_the_library(bert, sentence_model, tmp_path):
    (tmp_path / "texts").write_text("\n".join(VOCABULARY))
    exports = {"lp": bert, "leace": sentence_model}
    expected = []
    for name, model in exports.items():
        options = ["--vocabulary", tmp_path / "texts", "-o", tmp_path / name, "--save-method", tmp_path / "method"]
        main(list(map(str, ["debias", model, "--encoder", "--method", name, *options])))
        expected.append(vectors_of(dl.load_method(tmp_path / "method").transform(dl.from_encoder(model))))
        assert not np.allclose(expected[-1], vectors_of(dl.from_encoder(model)), atol=1e-3)
        assert not list((tmp_path / name).rglob("*.bin"))
    command = [sys.executable, "-c", WITHOUT_US, json.dumps(TEXTS), *exports]
    assert np.allclose(json.loads(subprocess.check_output(command, cwd=tmp_path)), expected, atol=1e-4)


@pytest.mark.parametrize("method", ["oscar", "hd"])
def test_a_method_that_no_layer_can_hold_says_how_to_apply_it(bert, tmp_path, capsys, method):
    with pytest.raises(SystemExit) as stop:
        main(["debias", str(bert), "--encoder", "--method", method, "-o", str(tmp_path / "out")])
    assert "is not affine" in f"{stop.value}{capsys.readouterr().err}"
    assert not list(tmp_path.iterdir())


def test_a_whole_model_is_written_with_its_tied_weights_tied(tmp_path):
    source, out = write_bert(tmp_path / "masked", "BertForMaskedLM"), tmp_path / "out"
    arguments = ["debias", str(source), "--transformers", "--method", "lp", "--format", "model", "-o", str(out)]
    main(arguments)
    before, after = map(transformers.AutoModelForMaskedLM.from_pretrained, (source, out))
    assert after.get_output_embeddings().weight is after.get_input_embeddings().weight
    expected = dl.LinearProjection().fit_transform(dl.from_transformers(source))
    assert np.array_equal(dl.from_transformers(out).vectors, expected.vectors)
    changed = {name for name, weight in after.named_parameters() if not weight.equal(before.get_parameter(name))}
    assert changed == {"bert.embeddings.word_embeddings.weight"}
    with pytest.raises(SystemExit):  # it would replace the first
        main(arguments)
