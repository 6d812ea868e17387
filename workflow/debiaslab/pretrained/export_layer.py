"""Add a method to the copy of a sentence encoder, as one more layer."""

from pathlib import Path
from typing import Any

import numpy as np
import torch

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.methods.base import Method
from debiaslab.pretrained.encoder import Encoder
from debiaslab.pretrained.loading import TRIAL, loading, read_json, transformer_folder
from debiaslab.pretrained.model_files import write_settings, write_weights
from debiaslab.pretrained.sentence_models import SAFELY, batch_size
from debiaslab.wordlists import texts_in


def add_layer(copy: Path, encoder: Encoder, method: Method) -> None:
    """Edit `copy`, and try it. Its new steps have only names and keys that old versions of the loader know too."""
    from sentence_transformers import SentenceTransformer

    model = encoder.model
    weight, bias = map(torch.tensor, _as_affine(method, encoder))
    with model.truncate_embeddings(None):  # the layer comes before the cut
        width = len(model.encode(TRIAL[0]))
    steps = read_json(copy / "modules.json") or [_step(copy, 0, "Transformer") | {"path": ""}]
    if len(steps) < len(model) or encoder.pooling:
        pooling = model[1].get_config_dict()
        pooling["word_embedding_dimension"] = pooling.pop("embedding_dimension")
        steps[1:2] = [_step(copy, 1, "Pooling", **pooling)]
    identity = "torch.nn.modules.linear.Identity"
    dense = _step(
        copy, len(steps), "Dense", in_features=width, out_features=len(bias), bias=True, activation_function=identity
    )
    weight = torch.nn.functional.pad(weight, (0, width - encoder.dim))
    write_weights(copy / dense["path"], {"linear.weight": weight, "linear.bias": bias})
    steps.append(dense)
    if encoder.lengths == "unit":
        steps.append(_step(copy, len(steps), "Normalize"))
    write_settings(copy / "modules.json", steps)
    if body := transformer_folder(copy):
        padding = {"padding_side": "right", "pad_token": model.tokenizer.pad_token}
        write_settings(body / "tokenizer_config.json", read_json(body / "tokenizer_config.json") | padding)
    with loading("that was exported"):
        written = SentenceTransformer(str(copy), device=str(model.device), model_kwargs=dict(SAFELY))
        vectors = written.encode(TRIAL, prompt=encoder.prompt, batch_size=batch_size(model))
    expected = method.transform(encoder).find(TRIAL).vectors
    if vectors.shape != expected.shape or not np.allclose(vectors, expected, atol=1e-3 * np.abs(expected).max()):
        raise InputError("once loaded, the export does not give the debiased model's vectors, so it is not kept")


def _step(copy: Path, number: int, kind: str, **settings: Any) -> dict[str, Any]:
    """Write a step's settings, if it has any, and return its entry in modules.json."""
    path = f"{number}_{kind}"
    if settings:
        write_settings(copy / path / "config.json", settings)
    return {"idx": number, "name": str(number), "path": path, "type": f"sentence_transformers.models.{kind}"}


def _as_affine(method: Method, encoder: Encoder) -> tuple[Array, Array]:
    """W and b with apply(x) = Wx + b, read off the axes and tried on other vectors."""
    axes = np.eye(encoder.dim + 1, encoder.dim, k=-1, dtype=np.float32)  # the origin comes first
    images = np.asarray(method.apply([""] * len(axes), axes), dtype=np.float32)
    bias = images[0]
    weight = np.ascontiguousarray((images[1:] - bias).T)
    listed = texts_in(list(method.settings().values()))
    vectors = np.random.default_rng(0).normal(size=(20 + len(listed), encoder.dim)).astype(np.float32)
    agrees = np.isclose(method.apply([""] * 20 + listed, vectors), vectors @ weight.T + bias, atol=1e-3).all(axis=1)
    if agrees.all():
        return weight, bias
    why = "spares the words of its lists (for INLP, --set 'protected=[]')" if agrees[:20].all() else "is not affine"
    raise InputError(
        f"{type(method).__name__} {why}, so no SentenceTransformer can hold it. Save it with --save-method FILE "
        "in place of -o, and apply it as dl.load_method(FILE).transform(dl.from_encoder(MODEL))[TEXT]"
    )
