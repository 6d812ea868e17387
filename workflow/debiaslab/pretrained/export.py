"""Write a debiased model that loads without debiaslab."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch

from debiaslab.embedding import Array, Embedding
from debiaslab.errors import InputError
from debiaslab.io.atomic import scratch
from debiaslab.methods.base import Method
from debiaslab.pretrained.encoder import Encoder
from debiaslab.pretrained.loading import load_model, load_tokenizer, loading, model_folder, refuse_random
from debiaslab.wordlists import texts_in


def require_free(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists already; name a new folder, so that nothing is lost")


def write_encoder(encoder: Encoder, method: Method, folder: Path) -> None:
    """The encoder with the fitted method as one more layer."""
    from sentence_transformers.sentence_transformer.modules import Dense

    weight, bias = (torch.tensor(x, dtype=torch.float32) for x in _as_affine(method, encoder))
    model = deepcopy(encoder.model)
    nothing = torch.nn.Identity()
    model.append(Dense(encoder.dim, len(bias), activation_function=nothing, init_weight=weight, init_bias=bias))
    with _new_folder(folder) as partial:
        model.save(str(partial), create_model_card=False)


def write_model(name: str, debiased: Embedding, folder: Path) -> None:
    """The whole model, heads and all, with these input embeddings. An output layer that is tied to them stays so."""
    from transformers import AutoConfig

    source = model_folder(name)
    with loading(name):
        kinds = AutoConfig.from_pretrained(source, trust_remote_code=False).architectures
    model, lacking = load_model(source, *(kinds or ())[:1])
    refuse_random(name, lacking)
    matrix = model.get_input_embeddings().weight
    if tuple(matrix.shape) != (len(debiased), debiased.dim):
        raise InputError(f"the method leaves {debiased.dim} dimensions, but the model needs {matrix.shape[1]}")
    growth = np.linalg.norm(debiased.vectors) / float(matrix.detach().float().norm())
    if not 0.8 < growth < 1.25:
        warnings.warn(f"the embeddings become {growth:.2g} times as long, which may ruin the model", stacklevel=2)
    with torch.no_grad():
        matrix.copy_(torch.tensor(debiased.vectors))
    with _new_folder(folder) as partial:
        model.save_pretrained(partial)
        load_tokenizer(source).save_pretrained(partial)


def _as_affine(method: Method, encoder: Encoder) -> tuple[Array, Array]:
    """W and b with apply(x) = Wx + b, read off the axes and tried on other vectors."""
    axes = np.eye(encoder.dim + 1, encoder.dim, k=-1, dtype=np.float32)  # the origin comes first
    images = np.asarray(method.apply([""] * len(axes), axes), dtype=np.float64)
    weight, bias = (images[1:] - images[0]).T, images[0]
    listed = [word for value in method.settings().values() for word in texts_in(value)]
    vectors = np.random.default_rng(0).normal(size=(20 + len(listed), encoder.dim)).astype(np.float32)
    agrees = np.isclose(method.apply([""] * 20 + listed, vectors), vectors @ weight.T + bias, atol=1e-3).all(axis=1)
    if agrees.all():
        return weight, bias
    why = "spares or changes the words of its lists, which a layer cannot see" if agrees[:20].all() else "is not affine"
    raise InputError(
        f"{type(method).__name__} {why}, so no SentenceTransformer can hold it. Save it with --save-method FILE "
        "in place of -o, and apply it as dl.load_method(FILE).transform(dl.from_encoder(MODEL))[TEXT]"
    )


@contextmanager
def _new_folder(folder: Path) -> Iterator[Path]:
    require_free(folder)
    with scratch(folder) as temporary:
        yield (partial := temporary / "model")
        partial.replace(folder)
