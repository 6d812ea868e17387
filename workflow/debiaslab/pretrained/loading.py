"""Find a model's files, and load it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from debiaslab.errors import InputError, abridged

FILES = ["*.json", "*.txt", "*.model", "*.safetensors"]
OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*"]


def model_folder(name: str | Path, revision: str | None = None, *, offline: bool = False) -> Path:
    """A folder as it is, or a hub model's in the user's cache."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _from_hub(str(name), revision, offline)
    if not any(folder.rglob("*.safetensors")):
        raise InputError(f"the model {name} has no safetensors weights, and a pickle is never loaded")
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


@contextmanager
def loading(name: str | Path) -> Iterator[None]:
    """Keep transformers quiet about unused heads, and make its many kinds of error one."""
    from transformers.utils import logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        own_code = "custom code" in str(error) or "trust_remote_code" in str(error)
        cause = "it needs code of its own, which is never run" if own_code else _first_line(error)
        raise InputError(f"cannot load the model {name}: {cause}") from None
    finally:
        logging.set_verbosity(verbosity)


def load_model(name: str | Path, kind: str = "AutoModel", **options: Any) -> tuple[Any, list[str]]:
    """A model of a class in transformers, and the weights that its file lacks or has in another shape.

    Those are left random, so pass the ones that matter to `refuse_random`.
    """
    import transformers

    with loading(name):
        model, report = getattr(transformers, kind).from_pretrained(
            name, use_safetensors=True, trust_remote_code=False, ignore_mismatched_sizes=True,
            output_loading_info=True, **options,
        )  # fmt: skip
    return model, sorted([*report["missing_keys"], *(key for key, *_ in report["mismatched_keys"])])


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
