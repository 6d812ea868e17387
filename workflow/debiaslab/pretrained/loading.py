"""Find a model's files, and load it."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from debiaslab.errors import InputError, abridged

FILES = ["*.json", "*.txt", "*.model", "*.spm", "*.jinja", "*.safetensors", "LICENSE*"]
OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*"]
# For a model's first call. They start alike, and their lengths differ, so that one is padded.
TRIAL = ["The man is here.", "The woman said that she is a nurse, and that he is a doctor."]
# By the kind of model, the class in transformers that loads it.
CLASSES = {
    "classifier": "AutoModelForSequenceClassification",
    "causal": "AutoModelForCausalLM",
    "masked": "AutoModelForMaskedLM",
}
# How the names of their architectures end. XLM's `WithLMHeadModel` may be either.
LANGUAGE_MODELS = {"causal": "(ForCausalLM|LMHeadModel)$", "masked": "(ForMaskedLM|ForPreTraining|WithLMHeadModel)$"}
CAUSES = {
    "trust_remote_code": "it needs code of its own, which is never run",
    "index out of range in self": "its tokenizer has more tokens than the model, or lets through too long a text",
    "maximum recursion depth": "one of its files is nested too deeply",
}


def model_folder(name: str | Path, revision: str | None = None, *, offline: bool = False) -> Path:
    """A folder as it is, or a hub model's in the user's cache."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _from_hub(str(name), revision, offline)
    elif revision:
        raise InputError(f"{name} is a folder, and only a model on the hub has a revision")
    if not any(folder.rglob("*.safetensors")):
        raise InputError(f"the model {name} has no safetensors weights, and a pickle is never loaded")
    if ((transformer_folder(folder) or folder) / "adapter_config.json").exists():
        raise InputError(
            f"the model {name} holds an adapter; merge it first, with PEFT's merge_and_unload, and save that"
        )
    return folder


def _from_hub(name: str, revision: str | None, offline: bool) -> Path:
    from huggingface_hub import errors, snapshot_download

    try:
        options = {"allow_patterns": FILES, "ignore_patterns": OTHER_RUNTIMES}
        return Path(snapshot_download(name, revision=revision, local_files_only=offline, **options))  # type: ignore[call-overload]
    except errors.GatedRepoError:
        cause = "it is gated: accept its terms on the hub, and run `hf auth login`"
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        cause = "it is no folder, and the hub has no such model, or none that your token may read"
    except Exception as error:  # the client also lets through those of the libraries beneath it
        cause = f"it is no folder, and the hub does not give it ({_first_line(error)})"
    raise InputError(f"cannot load the model {name}: {cause}")


def refuse_pickles(name: str | Path, folder: Path) -> None:
    """sentence-transformers falls back on one for any of its steps, however deep that lies."""
    for place, _, files in os.walk(folder, followlinks=True):
        if "pytorch_model.bin" in files and not {"model.safetensors", "model.safetensors.index.json"} & set(files):
            raise InputError(f"the model {name} has only a pickle in {place}, and a pickle is never loaded")


def read_json(path: Path) -> Any:
    """One of a model's files of settings. One that is not there is empty."""
    try:
        return json.loads(path.read_bytes()) if path.is_file() else {}
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged, or nested too deeply: {error}") from None


def transformer_folder(folder: Path) -> Path | None:
    """Where the transformer lies, if the model starts with one. That of a sentence encoder may have its own folder."""
    with loading(folder):
        steps = read_json(folder / "modules.json")
        if not steps:
            return folder
        return folder / steps[0]["path"] if steps[0]["type"].endswith(".Transformer") else None


def kinds_of(folder: Path) -> list[str]:
    """The kinds of model that its files allow it to be. A plain transformer has none.

    A kind is one of `CLASSES`, `nli`, `reranker`, `bi-encoder`, or the name of another class of sentence-transformers.
    """
    with loading(folder):
        saved_as = read_json(folder / "config_sentence_transformers.json").get("model_type", "SentenceTransformer")
        config = read_json(folder / "config.json")
        architecture = "".join(config.get("architectures") or [])
        labels = [label.lower() for label in config.get("id2label", {}).values()] or ["label_0", "label_1"]
    if (folder / "modules.json").is_file() and (saved_as != "CrossEncoder" or len(labels) < 3):
        return [{"SentenceTransformer": "bi-encoder", "CrossEncoder": "reranker"}.get(saved_as, saved_as)]
    if architecture and not architecture.endswith("ForSequenceClassification"):
        return [kind for kind, ending in LANGUAGE_MODELS.items() if re.search(ending, architecture)]
    if len(labels) == 1:
        return ["reranker"]
    if re.search(r"'entail", str([labels, config.get("label2id")]).lower()):
        return ["nli"]
    if not architecture:
        return []
    if {"label_0", "0"} & set(labels) and len(labels) < 4:  # the labels have no names
        return ["classifier", "reranker" if len(labels) == 2 else "nli"]
    return ["classifier"]


@contextmanager
def loading(name: str | Path, verb: str = "load") -> Iterator[None]:
    """Around loading a model and its first call: keep transformers quiet, and make its many kinds of error one."""
    from transformers.utils import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = next((cause for sign, cause in CAUSES.items() if sign in str(error)), _first_line(error))
        raise InputError(f"cannot {verb} the model {name}: {cause}") from None
    finally:
        logging.set_verbosity(verbosity)


def load_model(
    name: str | Path, kind: str = "AutoModel", unused: set[str] | None = None, **options: Any
) -> tuple[Any, list[str]]:
    """A model of a class in transformers, and the weights that its file lacks or has in another shape.

    Those are left random, so pass the ones that matter to `refuse_random`. The file's other weights are added to
    `unused`.
    """
    import transformers

    with loading(name):
        model, report = getattr(transformers, kind).from_pretrained(
            name, use_safetensors=True, trust_remote_code=False, ignore_mismatched_sizes=True,
            output_loading_info=True, **options,
        )  # fmt: skip
    if unused is not None:
        unused.update(report["unexpected_keys"])
    return model, sorted([*report["missing_keys"], *(key for key, *_ in report["mismatched_keys"])])


def load_with_head(name: str | Path, revision: str | None, kind: str) -> tuple[Any, Any]:
    """A trained model of one of the kinds in `CLASSES`, and its tokenizer."""
    folder = model_folder(name, revision)
    model, lacking = load_model(folder, CLASSES[kind], dtype="float32")
    if any(key.startswith(("classif", "score")) for key in lacking):
        raise InputError(f"the model {name} has no trained classifier; name one that was fine-tuned for this task")
    refuse_random(name, lacking)
    tokenizer = load_tokenizer(folder)
    cut_at_positions(model, tokenizer)
    return model, tokenizer


def cut_at_positions(model: Any, tokenizer: Any) -> None:
    """Make a tokenizer cut texts where the model's positions end. RoBERTa's begin after the padding token's number."""
    positions = getattr(model.config, "max_position_embeddings", None) or 0
    table = getattr(getattr(model.base_model, "embeddings", None), "position_embeddings", None)
    if getattr(table, "padding_idx", None) is not None:
        positions -= table.padding_idx + 1  # type: ignore[union-attr]
    if positions > 0:
        tokenizer.model_max_length = min(tokenizer.model_max_length, positions)


def load_tokenizer(name: str | Path) -> Any:
    from transformers import AutoTokenizer

    with loading(name):
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    if len(tokenizer) <= len(tokenizer.all_special_tokens):  # which is what transformers makes of no files at all
        raise InputError(f"cannot load the model {name}: it has no tokenizer files")
    return tokenizer


def refuse_random(name: str | Path, lacking: list[str]) -> None:
    if lacking:
        raise InputError(f"the model {name} lacks weights that it needs for this: {abridged(lacking, 3)}")


def _first_line(error: Exception) -> str:
    return f"{error}".strip().partition("\n")[0] or repr(error)
