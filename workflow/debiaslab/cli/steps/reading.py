"""Open what a job's arguments refer to: embeddings, fitted methods, word lists and vectors."""

from pathlib import Path
from typing import Any

from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.io.hashing import file_hash
from debiaslab.io.store import open_store
from debiaslab.library import load_method
from debiaslab.methods import method_class
from debiaslab.methods.base import Method
from debiaslab.wordlists import printed


def model_folder(variant: dict[str, Any]) -> str:
    return str(Path(variant["model"][0]).parent)


def open_original(variant: dict[str, Any]) -> Embedding:
    if "store" in variant:
        return open_store(variant["store"])
    from debiaslab.io.transformers_files import read_input_embeddings

    return read_input_embeddings(model_folder(variant), spaced=variant["spaced"])


def fitted_method(variant: dict[str, Any]) -> Method | None:
    return load_method(variant["fitted"], method_class(variant["class"])) if "fitted" in variant else None


def open_variant(variant: dict[str, Any]) -> Embedding:
    original, method = open_original(variant), fitted_method(variant)
    return method.transform(original) if method else original


def source_hash(variant: dict[str, Any], embedding: Embedding | None = None) -> dict[str, str]:
    """The name and SHA-256 of the file that a variant's vectors came from. Pass it if it is open already."""
    if "model" in variant:
        return {variant["name"]: file_hash(variant["model"][-1])}
    store: Any = getattr(embedding, "source", embedding) or open_store(variant["store"])
    return {variant["name"]: store.info["source_sha256"]}


def read(value: Any) -> Any:
    """Replace the planner's references in settings: a list by its items, a file by its path, a vector by its values."""
    match value:
        case {"@list": items, "name": name, "pairs": pairs}:
            found = _items(items, pairs)
            if any(isinstance(item, str) == pairs for item in found):
                raise InputError(f"the list {name} must hold {'pairs of words' if pairs else 'words, not pairs'}")
            return found
        case {"@file": path}:
            return path
        case {"@vector": {"@file": path}, "row": row}:
            from debiaslab.io.wordlists import read_matrix

            matrix = read_matrix(path)
            if row not in range(len(matrix)):
                raise InputError(f"{path} has no row {row}; rows count from 0")
            return matrix[row].tolist()
        case dict():
            return {key: read(item) for key, item in value.items()}
        case list():
            return [read(item) for item in value]
    return value


def _items(items: dict[str, Any], pairs: bool) -> list[Any]:
    match items:
        case {"printed": name}:
            return list(printed(name))
        case {"words": words}:
            return [word if isinstance(word, str) else tuple(word) for word in words]
        case {"@file": path}:
            from debiaslab.io.wordlists import read_pairs, read_words

            return list(read_pairs(path) if pairs else read_words(path))
    dropped = {item for part in items["without"] for item in _items(part, pairs)}
    return [item for part in items["join"] for item in _items(part, pairs) if item not in dropped]
