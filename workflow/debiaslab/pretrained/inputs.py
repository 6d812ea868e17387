"""A model's input embeddings: read them, and replace them by a method's."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch

from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.methods.base import Method
from debiaslab.methods.for_models import Twins
from debiaslab.pretrained.loading import (
    load_model,
    load_tokenizer,
    loading,
    model_folder,
    refuse_random,
    transformer_folder,
)
from debiaslab.pretrained.tokens import token_embedding


def from_transformers(
    model: Any, tokenizer: Any = None, *, spaced: bool = True, revision: str | None = None
) -> Embedding:
    """A Hugging Face model's input embeddings. Give a model and its tokenizer, or one hub name or folder.

    Row i is token i, so the `vectors` of a debiased result can be copied back into the model. A word finds its
    leading-space token, or with `spaced=False` its bare one.
    """
    if isinstance(model, str | Path):
        model, own = load_transformer(model, revision)
        tokenizer = tokenizer or own
    if tokenizer is None:
        raise InputError("a loaded model needs its tokenizer too")
    return _embedding(input_matrices(model)[0], tokenizer, spaced)


def load_transformer(name: str | Path, revision: str | None = None) -> tuple[Any, Any]:
    """A model without its heads, and its tokenizer."""
    folder = transformer_folder(model_folder(name, revision))
    if not folder:
        raise InputError(f"the model {name} does not start with a transformer; read it as a sentence encoder")
    model, lacking = load_model(folder, dtype="float32")
    parameters = dict(model.named_parameters(remove_duplicate=False))
    refuse_random(name, [key for key in lacking if parameters.get(key) is input_matrices(model)[0]])
    return model, load_tokenizer(folder)


def input_matrices(model: Any) -> list[Any]:
    """The matrices in which a model looks its tokens up, the encoder's first. An untied BART has three."""
    with loading(type(model).__name__, "read the input embeddings of"):
        parts = [model.get_encoder(), model.get_decoder(), model] if model.config.is_encoder_decoder else [model]
        matrices = [part.get_input_embeddings().weight for part in parts]
    return [matrix for matrix in dict.fromkeys(matrices) if matrix.shape == matrices[-1].shape]  # of one vocabulary


def tied_output(model: Any) -> Any:
    """The layer that predicts tokens, if its weight is an input matrix. Otherwise None."""
    output = model.get_output_embeddings()
    return output if any(getattr(output, "weight", None) is matrix for matrix in input_matrices(model)) else None


def predictions(model: Any, vectors: Any) -> Any:
    """A language model's logits for the first few input vectors, which go past its own table. Others have just a 0."""
    if model.get_output_embeddings() is None:
        return torch.zeros(1)
    sides = ["inputs_embeds", "decoder_inputs_embeds"] if model.config.is_encoder_decoder else ["inputs_embeds"]
    with loading(type(model).__name__, "run"), torch.no_grad():
        return model(**dict.fromkeys(sides, vectors[None, :4])).logits


@contextmanager
def edited_inputs(model: Any, tokenizer: Any, method: Method) -> Iterator[dict[Any, Any]]:
    """Within this block, the model is the one that `debias` writes: a tied output layer keeps the original table.

    `method` was fitted on `from_transformers(model, tokenizer)`. The block is given each matrix's original values.
    """
    originals = {matrix: matrix.data.clone() for matrix in input_matrices(model)}
    vectors = next(iter(originals.values()))
    before = predictions(model, vectors)
    if output := tied_output(model):
        tied = output.weight
        output.weight = torch.nn.Parameter(originals[tied])
    try:
        for number, matrix in enumerate(originals):
            tokens = _embedding(matrix, tokenizer)
            if isinstance(groups := getattr(method, "groups", None), Twins):
                tokens.twins = list(zip(*groups, strict=True))
            # A matrix that is not tied to the first has directions of its own.
            debiased = deepcopy(method).fit_transform(tokens) if number else method.transform(tokens)
            if debiased.dim != tokens.dim:
                raise InputError(f"the method leaves {debiased.dim} dimensions, but the model needs {tokens.dim}")
            matrix.data.copy_(torch.tensor(debiased.vectors))
        if not torch.allclose(predictions(model, vectors), before, atol=1e-4):
            raise InputError("this model's output layer cannot be untied from its input, so no method can edit it")
        yield originals
    finally:
        for matrix, values in originals.items():
            matrix.data.copy_(values)
        if output:
            output.weight = tied


def _embedding(matrix: Any, tokenizer: Any, spaced: bool = True) -> Embedding:
    tokens = token_embedding(tokenizer.get_vocab(), matrix.detach().float().cpu().numpy().copy(), spaced=spaced)
    tokens.lengths = "own"
    return tokens
