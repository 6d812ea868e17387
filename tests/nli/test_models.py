import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from safetensors.torch import load_file, save_file
from transformers import AutoConfig, AutoModel

import debiaslab as dl
from debiaslab.nli import checkpoint
from debiaslab.nli.attention import DecomposableAttention, quick_dropout
from debiaslab.nli.classifier import predict
from debiaslab.nli.layers import as_layer
from debiaslab.nli.pairs import Pairs, accuracy
from debiaslab.nli.roberta import Roberta
from debiaslab.nli.training import Recipe, train
from debiaslab.pretrained.tokens import read_input_embeddings, read_tokenizer
from debiaslab.toy.tiny_roberta import write_roberta
from geometry import angles, dims, fitted_oscar, frame, random_embedding, seeds

torch.set_num_threads(1)
TABLE = np.random.default_rng(0).normal(size=(20, 8)).astype(np.float32)
oscars = st.sampled_from([dl.OSCaR, dl.OSCaRReleased])


def task(size, seed):
    """The label is the hypothesis's first token."""
    rng = np.random.default_rng(seed)
    sentences = [[i % 3, *rng.integers(3, 20, rng.integers(2, 4))] for i in range(size // 2)]
    premise, hypothesis = rng.integers(len(sentences), size=(2, size))
    return Pairs.of(sentences, premise, hypothesis, hypothesis % 3)


@pytest.fixture(scope="module")
def tiny_roberta(toy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("roberta")
    write_roberta(toy, folder)
    return str(folder)


@pytest.fixture(params=["cpu", "cuda"])
def hardware(request):
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    return request.param


def attention(encoder="bilstm"):
    torch.manual_seed(0)
    return DecomposableAttention(TABLE, encoder=encoder, hidden=16, dropout=0.1)


@pytest.mark.parametrize("rate", [0.1, 0.7])
def test_dropout_drops_its_share_anew_each_time_and_keeps_the_mean(rate):
    torch.manual_seed(0)
    first, second = (quick_dropout(torch.ones(333, 301), rate) for _ in range(2))
    assert (first == 0).float().mean() == pytest.approx(rate, abs=0.005)
    assert ((first == 0) & (second == 0)).float().mean() == pytest.approx(rate**2, abs=0.005)
    assert first.unique().tolist() == pytest.approx([0, 1 / (1 - rate)])


@pytest.mark.parametrize("encoder", ["bilstm", "plain"])
def test_attention_learns_keeps_its_best_epoch_and_its_shortcut_changes_nothing(encoder, hardware):
    model, dev = attention(encoder).to(hardware), task(200, 1)
    assert accuracy(predict(model, dev), dev) < 0.6
    progress = train(model, task(1000, 0), dev, Recipe(epochs=4, batch_size=32, learning_rate=0.01, clip=5), seed=0)
    probabilities = predict(model, dev)
    assert accuracy(probabilities, dev) == max(progress.dev_accuracies) > 0.9
    assert (model.table.cpu().numpy() == TABLE).all()
    one_by_one = torch.cat([model(dev, np.array([i])).softmax(dim=1) for i in range(len(dev))])
    assert_allclose(probabilities, one_by_one.detach().cpu(), atol=1e-5)
    assert_allclose(probabilities, predict(model.cpu(), dev), atol=1e-5)


@pytest.mark.parametrize("family", ["attention", "roberta"])
def test_an_interrupted_training_ends_with_the_same_weights(family, hardware, tiny_roberta, tmp_path):
    recipe = Recipe(epochs=2, batch_size=32, learning_rate=0.003, clip=1, warmup=0.1, weight_decay=0.01)

    def run(saved=None, seed=0):
        torch.manual_seed(0)
        model = attention() if family == "attention" else Roberta(tiny_roberta)
        model.precision = "fp32" if family == "attention" else "auto"
        train(model.to(hardware), task(200, 0), task(50, 1), recipe, seed, saved)
        return torch.cat([weight.flatten() for weight in model.parameters()])

    class Interrupted(checkpoint.Checkpoint):
        def save_if_due(self, model, optimizer, progress):
            super().save_if_due(model, optimizer, progress)
            if progress.step in (3, 12):  # within each epoch
                raise KeyboardInterrupt

    saved = Interrupted(tmp_path / "checkpoint", "same", 0)
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            run(saved)
    untouched = run()
    assert torch.equal(run(saved), untouched)
    assert not torch.equal(run(seed=1), untouched)

    run(checkpoint.Checkpoint(saved.path, "other data", 0), seed=1)
    assert torch.equal(run(checkpoint.Checkpoint(saved.path, "same", 1e9)), untouched)
    saved.path.write_bytes(saved.path.read_bytes()[:-9] + b"damaged!!")
    with pytest.warns(UserWarning, match="starts over"):
        assert torch.equal(run(checkpoint.Checkpoint(saved.path, "other data", 1e9)), untouched)


def test_the_authors_schedule_stops_short_because_it_counts_small_batches():
    def rates(**settings):
        recipe = Recipe(epochs=5, batch_size=36, learning_rate=1, clip=1, warmup=0.1, **settings)
        return np.array([recipe.rate(step, 100, 3600) for step in range(500)])

    assert (rates().argmax(), rates()[-1]) == (49, pytest.approx(0, abs=0.01))
    authors = rates(schedule_batch_size=10)
    assert (authors.argmax(), authors[-1]) == (179, pytest.approx(0.8, abs=0.01))


@given(seeds, dims, angles, oscars)
def test_layers_agree_with_the_numpy_methods(seed, dim, angle, cls):
    embedding = random_embedding(seed, dim, size=20)
    for method in (fitted_oscar(frame(seed + 1, dim), angle, cls)[0], dl.LinearProjection().fit(embedding)):
        output = as_layer(method)(torch.tensor(embedding.vectors).reshape(2, 11, dim))
        assert_allclose(output.reshape(22, dim), method.transform(embedding).vectors, atol=2e-3)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("cls", [dl.OSCaR, dl.OSCaRReleased])
@pytest.mark.parametrize("angle", [1.0, np.pi / 2, 2.0])
def test_gradients_are_finite_on_the_axes_and_at_zero(dtype, cls, angle, hardware):
    method, second = fitted_oscar(np.eye(4), angle, cls)
    points = np.vstack([np.eye(4), -np.eye(4), second, np.zeros(4), 1e-25 * np.ones(4), 1e-38 * np.ones(4)])
    projection = dl.LinearProjection().fit(random_embedding(0, 4))
    for layer in (as_layer(method), as_layer(method).to(dtype), as_layer(projection)):
        x = torch.tensor(points, dtype=dtype, device=hardware, requires_grad=True)
        with torch.autocast(hardware, torch.bfloat16, enabled=dtype == torch.bfloat16):
            output = layer.to(hardware)(x)
        output.sum().backward()
        assert output.dtype == dtype
        assert x.grad.isfinite().all()
    naive = torch.tensor(points, dtype=dtype, requires_grad=True)  # control: the printed formula's arccos
    torch.acos(naive[:, 0] / naive[:, :2].norm(dim=1)).sum().backward()
    assert not naive.grad.isfinite().all()


@pytest.mark.parametrize("parent", [dl.LinearProjection, dl.OSCaR])
def test_a_subclass_has_its_parents_layer_only_if_it_maps_as_its_parent_does(toy, parent):
    class Renamed(parent):
        pass

    class Halved(parent):
        def apply(self, words, vectors):
            return (vectors + super().apply(words, vectors)) / 2

    assert type(as_layer(Renamed().fit(toy))) is type(as_layer(parent().fit(toy)))
    with pytest.raises(dl.InputError, match="Halved has no torch layer"):
        as_layer(Halved().fit(toy))


@pytest.mark.parametrize("cls", [dl.ISR, dl.LEACE, dl.SPLINCE, dl.MeanProjection, dl.RandomProjection])
def test_the_later_methods_layers_agree_and_have_finite_gradients(toy, cls):
    method = cls().fit(toy)
    x = torch.tensor(np.vstack([toy.vectors[:200], np.zeros(toy.dim, np.float32)]), requires_grad=True)
    output = as_layer(method)(x)
    assert_allclose(output[:200].detach(), method.transform(toy).take(slice(200)), atol=1e-4)
    output.sum().backward()
    assert x.grad.isfinite().all()
    assert as_layer(method)(x.bfloat16()).dtype == torch.bfloat16


def test_the_layers_gradient_is_right():
    layer = as_layer(fitted_oscar(frame(0, 5), 1.0)[0])
    assert torch.autograd.gradcheck(
        layer, torch.tensor(np.random.default_rng(1).normal(size=(6, 5)), requires_grad=True)
    )


def test_roberta_has_one_separator_and_a_layer_equals_debiased_vectors(tiny_roberta, toy):
    embedding = read_input_embeddings(tiny_roberta)
    assert (embedding["nurse"] == toy["nurse"]).all()
    sentences = read_tokenizer(tiny_roberta)(["A nurse ate", "A man ate"])
    assert sentences[0][1] == embedding.index["nurse"]
    pairs, method = Pairs.of(sentences, np.array([0]), np.array([1]), np.zeros(1)), dl.OSCaRReleased().fit(embedding)

    def probabilities(**debiasing):
        torch.manual_seed(0)
        return predict(Roberta(tiny_roberta, **debiasing), pairs)

    assert Roberta(tiny_roberta).joined(*sentences).tolist() == [0, *sentences[0], 2, *sentences[1], 2]
    with_layer = probabilities(layer=as_layer(method))
    assert_allclose(with_layer, probabilities(vectors=method.transform(embedding).vectors), atol=1e-5)
    assert np.abs(with_layer - probabilities()).max() > 1e-3


def test_a_word_that_is_not_one_token_is_reported(tiny_roberta):
    assert dl.from_transformers(tiny_roberta).find(["nurse", "nurseling"]).missing == ["nurseling"]
    with pytest.raises(dl.InputError, match="direction: he"):
        dl.OSCaR().fit(dl.from_transformers(tiny_roberta, spaced=False))


def other_encoder(tiny_roberta, folder, kind):
    """The tiny RoBERTa's tokenizer and sizes, in another architecture."""
    sizes = {"vocab_size", "hidden_size", "num_hidden_layers", "num_attention_heads", "intermediate_size"}
    config = json.loads(Path(tiny_roberta, "config.json").read_text())
    AutoModel.from_config(AutoConfig.for_model(kind, **{key: config[key] for key in sizes})).save_pretrained(folder)
    shutil.copy(Path(tiny_roberta, "tokenizer.json"), folder)
    return str(folder)


@pytest.mark.parametrize("kind", ["bert", "mpnet"])
def test_another_architecture_is_refused_by_name(tiny_roberta, tmp_path, kind):
    with pytest.raises(dl.InputError, match=f"of type {kind}"):
        Roberta(other_encoder(tiny_roberta, tmp_path, kind))


def test_a_relative_of_roberta_keeps_its_own_weights(tiny_roberta, tmp_path):
    loaded = Roberta(other_encoder(tiny_roberta, tmp_path, "xlm-roberta")).encoder.state_dict()
    saved = load_file(tmp_path / "model.safetensors")
    assert all(torch.equal(weight, saved[name]) for name, weight in loaded.items())


@pytest.mark.parametrize("damage", ["missing", "another shape"])
@pytest.mark.parametrize(
    ("part", "load"), [("query.weight", Roberta), ("word_embeddings.weight", dl.from_transformers)]
)
def test_weights_are_never_left_random(tiny_roberta, tmp_path, damage, part, load):
    shutil.copytree(tiny_roberta, tmp_path, dirs_exist_ok=True)
    weights = load_file(Path(tiny_roberta, "model.safetensors"))
    (name,) = (name for name in weights if name.endswith(part))
    cut = weights.pop(name)[:-1]
    save_file(weights | ({} if damage == "missing" else {name: cut}), tmp_path / "model.safetensors")
    with pytest.raises(dl.InputError, match=r"lacks (the )?weights"):
        load(str(tmp_path))
