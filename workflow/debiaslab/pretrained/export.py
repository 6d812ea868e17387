"""Write a debiased model that loads without debiaslab: copy its folder, change what must change, and try the copy."""

import json
import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from debiaslab.embedding import Array, Embedding
from debiaslab.errors import InputError
from debiaslab.io.atomic import scratch, write_json
from debiaslab.methods.base import Method
from debiaslab.pretrained.encoder import Encoder
from debiaslab.pretrained.inputs import edited_matrices, input_matrices, load_transformer, names_of
from debiaslab.pretrained.loading import TRIAL, load_model, loading, model_folder, read_json, transformer_folder
from debiaslab.pretrained.sentence_models import SAFELY, batch_size
from debiaslab.wordlists import texts_in

RECORD = "debiaslab.json"
PLAIN_TEXT = (
    "The town lies at the mouth of a river, and most of the people who live there work in the port. In the summer the "
    "streets are full of visitors, but in the winter many of the shops are closed. A new bridge was opened last year, "
    "and the trip to the city now takes less than an hour."
)
# These would still hold the model as it was.
LEFT_BEHIND = shutil.ignore_patterns(
    ".*", "*.bin", "*.pt", "*.pth", "*.h5", "*.msgpack", "*.ot", "*.onnx", "*.gguf", "*.tflite", "*.bin.index.json",
    "onnx", "openvino", "coreml", "checkpoint-*",
)  # fmt: skip


def write(name: str, revision: str | None, original: Embedding, method: Method, folder: Path) -> None:
    """`original` is the encoder or the input embeddings of the model `name`, and `method` was fitted on it."""
    source = model_folder(name, revision)
    record = {
        "format_version": 1,
        "debiaslab": version("debiaslab"),
        "source": name,
        "revision": None if Path(name).expanduser().is_dir() else source.name,
        "source_record": read_json(source / RECORD) or None,  # of a source that is an export itself
        "changed": "output" if original.takes_any_text else "input embeddings",
        "prompt": getattr(original, "prompt", None),
        "method": type(method).__name__,
        "direction": method.direction_words(),
        "settings": json.loads(json.dumps(method.settings(), default=str)),
    }
    with scratch(folder) as temporary:
        copy = Path(shutil.copytree(source, temporary / "model", ignore=LEFT_BEHIND, copy_function=shutil.copyfile))
        if isinstance(original, Encoder):
            _add_layer(copy, original, method)
        else:
            _replace_inputs(copy, source, method)
        write_json(copy / RECORD, record)
        copy.replace(folder)


def _add_layer(copy: Path, encoder: Encoder, method: Method) -> None:
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, Normalize, Pooling

    model, (weight, bias) = encoder.model, map(torch.tensor, _as_affine(method, encoder))
    with model.truncate_embeddings(None):  # the layer comes before the cut
        width = len(model.encode(TRIAL[0]))
    weight = torch.nn.functional.pad(weight, (0, width - encoder.dim))
    steps = [*model, Dense(width, len(bias), activation_function=None, init_weight=weight, init_bias=bias)]
    if encoder.lengths == "unit":
        steps.append(Normalize())
    listed = read_json(copy / "modules.json") or [_entry(0, "", model[0])]
    for number, step in enumerate(steps):
        if number >= len(listed) or isinstance(step, Pooling):
            path = f"{number}_{type(step).__name__}"
            listed[number : number + 1] = [_entry(number, path, step)]
            (copy / path).mkdir(exist_ok=True)
            step.save(str(copy / path))
    write_json(copy / "modules.json", listed)
    if body := transformer_folder(copy):
        padding = {"padding_side": "right", "pad_token": model.tokenizer.pad_token}
        write_json(body / "tokenizer_config.json", read_json(body / "tokenizer_config.json") | padding)
    with loading("that was exported"):
        written = SentenceTransformer(str(copy), device=str(model.device), model_kwargs=dict(SAFELY))
        vectors = written.encode(TRIAL, prompt=encoder.prompt, batch_size=batch_size(model))
    expected = method.transform(encoder).find(TRIAL).vectors
    _require_same(vectors, expected, atol=1e-3 * np.abs(expected).max())


def _replace_inputs(copy: Path, source: Path, method: Method) -> None:
    """An output layer that is tied to the input embeddings stays so."""
    model, tokenizer = load_transformer(source)
    edited, body = edited_matrices(model, tokenizer, method), transformer_folder(copy) or copy
    ids = tokenizer(PLAIN_TEXT, return_tensors="pt")["input_ids"]
    before = _perplexity(body, ids)
    for path in list(body.glob("*.safetensors")):
        _replace_in(path, edited, model)
    for matrix, expected in zip(input_matrices(load_transformer(copy)[0]), edited.values(), strict=False):
        _require_same(matrix.detach().numpy(), expected.numpy(), rtol=2**-8, atol=1e-7)  # bfloat16's rounding
    after = _perplexity(body, ids)
    if after > 2 * before and before < len(tokenizer) / 10:  # an untrained model has nothing to lose
        raise InputError(
            f"{type(method).__name__} ruins this language model: on a plain text its perplexity goes from "
            f"{before:,.0f} to {after:,.0f}, so nothing is written. Try lp, oscar or hd"
        )


def _perplexity(folder: Path, ids: Any) -> float:
    """NaN, unless the model predicts tokens. Then even a small edit can ruin it, through its tied output layer."""
    kind, *_ = read_json(folder / "config.json").get("architectures") or [""]
    if not kind.endswith(("LMHeadModel", "CausalLM", "MaskedLM", "ConditionalGeneration")):
        return np.nan
    model, _ = load_model(folder, kind, dtype="float32")
    with loading(folder, "run"), torch.no_grad():
        ids = ids[:, : getattr(model.config, "max_position_embeddings", 512) - 2]
        return float(model(input_ids=ids, labels=ids).loss.exp())


def _replace_in(path: Path, edited: dict[Any, Any], model: Any) -> None:
    """Names in a file are not those in a loaded model, and a tied matrix may be there twice, so go by the values."""
    tensors, is_tied = load_file(path), getattr(model.config, "tie_word_embeddings", False)
    found = {
        key: new.to(stored.dtype, copy=True)
        for key, stored in tensors.items()
        for old, new in edited.items()
        if stored.shape == old.shape and stored.float().equal(old)
        if is_tied or key.endswith(tuple(names_of(old, model)))
    }
    if found:
        with safe_open(path, "pt") as file:
            save_file(tensors | found, path.with_suffix(".new"), file.metadata())
        path.with_suffix(".new").replace(path)


def _entry(number: int, path: str, step: Any) -> dict[str, Any]:
    """A step as modules.json lists it, under the name that every version of sentence-transformers knows."""
    kind = f"sentence_transformers.models.{type(step).__name__}"
    return {"idx": number, "name": str(number), "path": path, "type": kind}


def _as_affine(method: Method, encoder: Encoder) -> tuple[Array, Array]:
    """W and b with apply(x) = Wx + b, read off the axes and tried on other vectors."""
    axes = np.eye(encoder.dim + 1, encoder.dim, k=-1, dtype=np.float32)  # the origin comes first
    images = np.asarray(method.apply([""] * len(axes), axes), dtype=np.float32)
    weight, bias = np.ascontiguousarray((images[1:] - images[0]).T), images[0]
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


def _require_same(written: Array, expected: Array, **tolerances: Any) -> None:
    if written.shape != expected.shape or not np.allclose(written, expected, **tolerances):
        raise InputError("once loaded, the export does not give the debiased model's vectors, so it is not kept")
