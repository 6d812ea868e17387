"""Put a method's input embeddings into the copy of a model, and leave its output layer as it was."""

from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from debiaslab.errors import InputError
from debiaslab.methods.base import Method
from debiaslab.pretrained.inputs import edited_inputs, input_matrices, load_transformer, predictions, tied_output
from debiaslab.pretrained.loading import load_model, load_tokenizer, read_json
from debiaslab.pretrained.model_files import read_weights, write_settings, write_weights

LANGUAGE_MODELS = ("AutoModelForSeq2SeqLM", "AutoModelForMaskedLM", "AutoModelForCausalLM")


def replace_inputs(source: Path, copy: Path, method: Method) -> list[str]:
    """Edit `copy`, a copy of the transformer in `source`, and try it. Returns what its users should be told."""
    model = _load(source)
    tokenizer = load_tokenizer(source)
    is_tied = tied_output(model)
    tensors = read_weights(source)
    with edited_inputs(model, tokenizer, method) as originals:
        _replace(tensors, originals, model)
        notes = [_untie(tensors, copy, model)] if is_tied else []
        write_weights(copy, tensors)
        written = _load(copy)
        for matrix, expected in zip(input_matrices(written), cycle(originals)):  # untied, one may be three
            if not torch.allclose(matrix, expected, rtol=2**-8, atol=1e-7):  # bfloat16's rounding
                raise InputError("once loaded, the export does not have the debiased embeddings, so it is not kept")
    vectors = input_matrices(model)[0]
    expected = predictions(model, vectors)
    if not torch.allclose(predictions(written, vectors), expected, atol=2**-7 * float(expected.abs().max())):
        raise InputError("once loaded, the export does not have the source's output layer, so it is not kept")
    return notes


def _load(folder: Path) -> Any:
    """The language model that a folder can be opened as, even if it was saved as a bare one. Or else its body."""
    saved_as = str(read_json(folder / "config.json").get("architectures"))
    for kind in () if "Classification" in saved_as or "QuestionAnswering" in saved_as else LANGUAGE_MODELS:
        with suppress(InputError):  # there is no such class for this type of model
            model, lacking = load_model(folder, kind, dtype="float32")
            if not lacking:
                return model
    return load_transformer(folder)[0]


def _replace(tensors: dict[str, Any], originals: dict[Any, Any], model: Any) -> None:
    """Names in a file are not always those in a loaded model, and a matrix may be there twice, so go by the values."""
    parameters = dict(model.named_parameters(remove_duplicate=False))
    for key, stored in tensors.items():
        for matrix, old in originals.items():
            if stored.shape == old.shape and stored.float().equal(old) and parameters.get(key, matrix) is matrix:
                tensors[key] = matrix.data.to(stored.dtype, copy=True)


def _untie(tensors: dict[str, Any], copy: Path, model: Any) -> str:
    """Store each weight that was tied under its own name, since the switch for the output layer unties them all."""
    for key in model.state_dict():
        if (bare := key.removeprefix(f"{model.base_model_prefix}.")) in tensors:
            tensors[key] = tensors.pop(bare)  # transformers 4 reads no head from a file with a bare model's names
    output = model.get_output_embeddings().weight
    dtype = next(x.dtype for x in tensors.values() if x.shape == output.shape)
    tied = model.get_expanded_tied_weights_keys(all_submodels=True)
    config = read_json(copy / "config.json")
    for part in (config, config.get("text_config", {}), config.get("decoder", {})):
        part["tie_word_embeddings"] = False
    scale = 1.0
    if getattr(model.config, "scale_decoder_outputs", False):  # T5 does so only while it is tied
        config["scale_decoder_outputs"] = False
        scale = model.config.d_model**-0.5
    write_settings(copy / "config.json", config)
    before = sum(x.nbytes for x in tensors.values())
    for name in {*tied, *tied.values()}:
        weight = model.get_parameter(name)
        tensors[name] = (weight.data * scale if weight is output else weight.data).to(dtype, copy=True)
    growth = tqdm.format_sizeof(sum(x.nbytes for x in tensors.values()) - before, "B")
    return (
        "The output layer was tied to the input embeddings. It now has its own copy of the original table, so the "
        f"weights are {growth} larger. Do not tie them again."
    )
