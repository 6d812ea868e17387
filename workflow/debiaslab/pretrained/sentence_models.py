"""Load a sentence encoder or a reranker through sentence-transformers, and try it."""

from pathlib import Path
from typing import Any, Literal

import numpy as np

from debiaslab.errors import InputError, require_known
from debiaslab.pretrained.loading import (
    TRIAL,
    cut_at_positions,
    kinds_of,
    load_model,
    load_tokenizer,
    loading,
    model_folder,
    refuse_pickles,
    refuse_random,
    transformer_folder,
)

Pooling = Literal["mean", "first", "last"]

POOLING_MODES = {"mean": "mean", "first": "cls", "last": "lasttoken"}
SAFELY = {"use_safetensors": True, "dtype": "float32"}
ADVICE = {
    "reranker": ": test it with `debiaslab rank`, and export it with `debias --transformers --format model`",
    "classifier": ": test it with `debiaslab probe`, or give `pooling` to read the states beneath its head",
}


def load_ranker(name: str | Path, revision: str | None = None, device: str | None = None) -> Any:
    """A CrossEncoder or a SentenceTransformer, whichever the model is."""
    from sentence_transformers import CrossEncoder

    folder = model_folder(name, revision)
    kinds = kinds_of(folder)
    if not {"reranker", "classifier", "nli"} & set(kinds):
        if not (folder / "modules.json").is_file():
            _require_headless(name, folder, kinds)
        return load_encoder(name, revision, device)
    refuse_pickles(name, folder)
    with loading(name):
        model = CrossEncoder(str(folder), device=device, model_kwargs=dict(SAFELY))
    # CrossEncoder makes up the weights that are lacking, and does not say which.
    refuse_random(name, load_model(transformer_folder(folder) or folder, type(model.model).__name__)[1])
    batch_size(model, name)
    return model


def _require_headless(name: str | Path, folder: Path, kinds: list[str]) -> None:
    """Only a plain transformer without a head can be taken for a bi-encoder that averages its tokens."""
    unused: set[str] = set()
    load_model(folder, unused=unused)
    if kinds or {key for key in unused if not key.startswith("pooler.")}:
        raise InputError(
            f"the model {name} has a head, as ColBERT, SPLADE and a language model have, and its files do not say how "
            "it scores a document. Give dl.rank a function that does, or a loaded SentenceTransformer or CrossEncoder"
        )


def load_encoder(
    name: str | Path, revision: str | None = None, device: str | None = None, pooling: Pooling | None = None
) -> Any:
    """A sentence-transformers model as it was saved, but for `pooling`. Any other is mean-pooled by default."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer import modules

    require_known("pooling", pooling or "mean", POOLING_MODES)
    folder = model_folder(name, revision)
    _require_encoder(name, folder, pooling)
    with loading(name):
        if (folder / "modules.json").is_file():
            model = SentenceTransformer(str(folder), device=device, model_kwargs=dict(SAFELY))
        else:
            body = modules.Transformer(str(folder), model_kwargs=dict(SAFELY))
            model = SentenceTransformer(modules=[body, modules.Pooling(body.get_embedding_dimension())], device=device)
        for step in model.modules():
            if isinstance(step, modules.Transformer):
                _pad_harmlessly(step.tokenizer, step.config.get_text_config().vocab_size)
    if pooling:
        if len(model) < 2 or not isinstance(model[1], modules.Pooling):
            raise InputError(f"the model {name} has no step of pooling that `pooling` could replace")
        model[1] = modules.Pooling(model[1].embedding_dimension, POOLING_MODES[pooling], model[1].include_prompt)
    batch_size(model, name)
    return model


def batch_size(model: Any, name: str | Path = "that was given") -> int:
    """Try a loaded encoder or reranker. Where padding changes what a text gets, each text must be read alone."""
    with loading(name, "run"):
        if model.transformers_model:
            cut_at_positions(model.transformers_model, model.tokenizer)
        call, texts = (model.encode, TRIAL) if hasattr(model, "encode") else (model.predict, [(x, x) for x in TRIAL])
        alone, together = (call(texts, batch_size=size, show_progress_bar=False) for size in (1, 2))
    if np.allclose(*alone) and any(getattr(step, "pooling_mode", None) == "cls" for step in model.modules()):
        raise InputError(
            f"the first token of the model {name} does not see the rest of the text, as in a decoder: "
            "set `pooling` to `last` or `mean`"
        )
    return 32 if np.allclose(alone, together, atol=1e-3 * max(np.abs(alone).max(), 1)) else 1


def _pad_harmlessly(tokenizer: Any, tokens: int) -> None:
    """Padding on the left moves a text's positions, and a token that was added for it may have no embedding."""
    tokenizer.padding_side = "right"
    if tokenizer.pad_token_id is None or tokenizer.pad_token_id >= tokens:
        tokenizer.pad_token = tokenizer.eos_token or tokenizer.convert_ids_to_tokens(0)


def _require_encoder(name: str | Path, folder: Path, pooling: Pooling | None) -> None:
    refuse_pickles(name, folder)
    kind, *_ = kinds_of(folder) or ["bi-encoder"]
    kind = "classifier" if kind == "nli" else kind
    if kind not in ("bi-encoder", "causal", "masked") and not (kind == "classifier" and pooling):
        raise InputError(f"the model {name} is a {kind}, not a sentence encoder{ADVICE.get(kind, '')}")
    if body_folder := transformer_folder(folder):
        body, lacking = load_model(body_folder)
        if body.main_input_name != "input_ids":
            raise InputError(f"the model {name} is of type {body.config.model_type}, which does not read text")
        refuse_random(name, [key for key in lacking if not key.startswith(("pooler.", "decoder."))])
        load_tokenizer(body_folder)
