"""Sentence encoders as embeddings, and exports that load without debiaslab."""

import json

import numpy as np
import pytest
import torch
import transformers
from sklearn.base import clone

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.pretrained.encoder import Encoder
from debiaslab.pretrained.tokens import token_embedding
from debiaslab.pretrained.twins import read_twins
from debiaslab.wordlists import all_printed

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


@pytest.mark.parametrize("method", [dl.LEACE(groups=(["he"], ["she"])), dl.HardDebias()])
def test_a_fit_on_a_vocabulary_does_not_depend_on_what_else_was_looked_up(bert, method):
    fresh, used = (dl.from_encoder(bert, vocabulary=VOCABULARY) for _ in range(2))
    used.find([*all_printed()["weat-star3-a"], "queen", "king"])
    assert np.allclose(*(vectors_of(method.fit_transform(x)) for x in (fresh, used)), atol=1e-3)


@pytest.mark.parametrize("method", [dl.LEACE(groups=(["he"], ["she"])), dl.DoubleHard()])
def test_a_method_that_needs_a_vocabulary_says_so(bert, method):
    with pytest.raises(dl.InputError, match="give it a list of texts as its `vocabulary`"):
        method.fit(dl.from_encoder(bert))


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


@pytest.mark.parametrize("cls", [dl.LinearProjection, dl.MeanProjection, dl.LEACE, dl.INLP])
def test_by_default_the_twins_end_with_one_mean(bert, cls):
    encoder, sides = dl.from_encoder(bert), list(zip(*read_twins(), strict=True))

    def gap(embedding):
        return np.linalg.norm(np.subtract(*(embedding.find(side).vectors.mean(axis=0) for side in sides)))

    assert gap(clone(cls()).fit_transform(encoder)) < gap(encoder) / 100
    assert gap(dl.LinearProjection(groups=(["he"], ["she"])).fit_transform(encoder)) > gap(encoder) / 10


def test_twins_do_not_outlast_their_encoder(bert):
    method, words = dl.LinearProjection(), dl.Embedding(["he", "she"], [[1, 1], [-1, 1]])
    assert method.fit(dl.from_encoder(bert)).direction_words()[0] == read_twins()[0][0]
    assert method.fit(words).direction_words() == ["he", "she"]


def test_leace_takes_given_texts_as_its_classes(bert):
    groups = [[f"{who} is a {job} ." for job in VOCABULARY[:20]] for who in ("he", "she")]
    encoder = dl.from_encoder(bert, vocabulary=VOCABULARY)
    on_arrays = dl.LEACE().fit(encoder.find(groups[0] + groups[1]).vectors, [0] * 20 + [1] * 20)
    debiased = dl.LEACE(groups=groups).fit_transform(encoder)
    assert np.allclose(vectors_of(debiased), on_arrays.transform(vectors_of(encoder)), atol=1e-4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\nHe came.,She came.\n,She left.\n", "line 3: .*missing"),
        ("a,b\nHe came.,She came.\nIt left.,It left. \n", "line 3: the twins are identical"),
        ("a,b\nHe came.,She came.\n", "at least two pairs"),
        ("cv\nHe came.\n", "expected the columns a, b"),
    ],
)
def test_bad_twins_are_refused_before_the_model_is_looked_for(tmp_path, text, cause):
    (tmp_path / "twins.csv").write_text(text)
    with pytest.raises(dl.InputError, match=cause):
        dl.from_encoder(tmp_path, twins=tmp_path / "twins.csv")


def test_twins_that_differ_only_beyond_what_the_model_reads_are_refused(bert):
    twins = [("he is here", "she is here"), ("word " * 600 + "he", "word " * 600 + "she")]
    with pytest.raises(dl.InputError, match="short before they differ"):
        dl.from_encoder(bert, twins=twins)


def noisy_twins(noise, words=("a{}", "b{}")):
    """An encoder of 40 twins, which differ by 1 along the first axis and by `noise` along each of 30."""
    twins = [(f"{words[0].format(number)} {number}", f"{words[1].format(number)} {number}") for number in range(40)]

    def encode(texts):
        vectors = np.array([np.random.default_rng(list(text.encode())).normal(0, noise / 2**0.5, 30) for text in texts])
        vectors[:, 0] += [text in dict(twins) for text in texts]
        return vectors

    return Encoder(encode, twins=twins)


@pytest.mark.parametrize("words", [("a{}", "b{}"), ("he", "she")])
@pytest.mark.parametrize("method", [dl.LinearProjection(), dl.LEACE()])
def test_twins_whose_differences_cancel_are_refused_and_noisy_ones_are_not(method, words):
    encoder = noisy_twins(0.5, words)  # the noise is nearly three times as long as the signal
    method.fit(encoder)
    encoder.twins = [pair[::-1] if number % 2 else pair for number, pair in enumerate(encoder.twins)]
    with pytest.raises(dl.InputError, match="differences cancel"):
        method.fit(encoder)
    dl.LinearProjection(groups=(["he 0"], ["she 0"])).fit(encoder)  # which does not take the twins


def test_twins_whose_words_keep_their_sides_pass_however_little_the_model_sees():
    assert dl.LinearProjection().fit(noisy_twins(100, ("he", "she"))).direction_words()[0] == "he 0"


def test_a_saved_method_does_not_hold_its_twins(tmp_path):
    encoder = noisy_twins(0.1, ("secret", "hidden"))
    method = dl.LEACE().fit(encoder)
    dl.save_method(method, tmp_path / "method")
    assert b"secret" not in (tmp_path / "method").read_bytes()
    assert np.array_equal(dl.load_method(tmp_path / "method").transform(encoder)["a"], method.transform(encoder)["a"])
    assert method.direction_words()[0] == "secret 0"


def test_a_prompt_that_the_model_names_and_leaves_empty_is_no_prompt(sentence_model):
    assert dl.from_encoder(sentence_model, prompt="document").prompt == ""


def test_a_word_finds_the_token_that_ends_it_and_not_a_piece():
    tokens = token_embedding({"he": 0, "he</w>": 1, "nur": 2}, [[1.0], [2.0], [3.0]])
    assert tokens.words == ("he…", "he", "nur…")
