"""A sentence encoder as an embedding whose words are any texts."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np

from debiaslab.embedding import Array, Embedding, Match, Rows
from debiaslab.errors import InputError, unknown
from debiaslab.pretrained.loading import load_model, load_tokenizer, loading, model_folder, refuse_random

Pooling = Literal["mean", "first", "last"]
Encode = Callable[[list[str]], Array]

_POOLING_MODES = {"mean": "mean", "first": "cls", "last": "lasttoken"}


class Encoder(Embedding):
    """Encodes each text once, when it is first looked up. Its `words` are the `vocabulary`, if it was given one.

    >>> encoder = Encoder(lambda texts: np.array([[len(text), 1] for text in texts]))
    >>> encoder["Any text."]
    array([9., 1.], dtype=float32)
    """

    takes_any_text = True

    def __init__(self, encode: Encode, vocabulary: Iterable[str] | None = None, model: Any = None) -> None:
        if isinstance(vocabulary, str):
            raise InputError(f"the vocabulary must be a list of texts, not the single text {vocabulary!r}")
        self.model = model  # the SentenceTransformer, for exports
        self._encode, self._keys, self._index = encode, list[str](), dict[str, int]()
        self._vocabulary = tuple(dict.fromkeys(text for text in vocabulary or () if text in self))
        self._rows(list(self._vocabulary or ["the"]), "exact")  # some text, to learn the dimensions
        self.dim, self.has_vocabulary = self._matrix.shape[1], bool(self._vocabulary)

    @property
    def words(self) -> Sequence[str]:  # type: ignore[override]
        if not self.has_vocabulary:
            raise InputError(
                "this needs a whole vocabulary, and an encoder has none: give it a list of texts as its `vocabulary` "
                "(an argument, an option or a study's key)"
            )
        return self._vocabulary

    @property
    def row_keys(self) -> Sequence[str]:
        return self._keys

    @property
    def index(self) -> Mapping[str, int]:
        return self._index

    @property
    def vectors(self) -> Array:
        return self.take(slice(len(self)))

    @property
    def is_lowercase(self) -> bool:
        return False

    def take(self, rows: Rows) -> Array:
        return self._matrix[rows]

    def _rows(self, words: list[str], match: Match) -> list[int]:
        if new := [text for text in dict.fromkeys(words) if text in self and text not in self._index]:
            vectors = Embedding(new, self._encode(new)).vectors
            self._matrix = np.concatenate([self._matrix, vectors]) if self._keys else vectors
            self._matrix.flags.writeable = False
            self._index |= {text: row for row, text in enumerate(new, len(self._keys))}
            self._keys += new
        return [self._index.get(text, -1) for text in words]

    def __contains__(self, text: object) -> bool:
        return isinstance(text, str) and bool(text.strip())

    def __repr__(self) -> str:
        return f"<Encoder in {self.dim} dimensions, which has encoded {len(self._keys):,} texts>"


def from_encoder(model: Any, *, pooling: Pooling | None = None, vocabulary: Iterable[str] | None = None) -> Encoder:
    if isinstance(model, str | Path):
        model = load_encoder(model, pooling)
    elif pooling or not hasattr(model, "encode"):
        raise InputError("expected a hub name, a folder, or a SentenceTransformer, which keeps its own pooling")
    return Encoder(encoding_with(model), vocabulary, model)


def encoding_with(model: Any) -> Encode:
    return lambda texts: model.encode(texts, show_progress_bar=len(texts) > 2000)


def load_encoder(name: str | Path, pooling: Pooling | None = None, device: str | None = None) -> Any:
    """A sentence-transformers model as it was saved, unless `pooling` is given. Any other is mean-pooled."""
    if pooling not in (None, *get_args(Pooling)):
        raise InputError(unknown("pooling", pooling, get_args(Pooling)))
    folder = model_folder(name)
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer import modules

    with loading(name):
        listed = json.loads((folder / "modules.json").read_bytes()) if (folder / "modules.json").is_file() else []
        for module in listed:
            files = {path.suffix for path in (folder / module["path"]).glob("*")}
            if not module["type"].startswith("sentence_transformers.") or files & {".bin", ".safetensors"} == {".bin"}:
                raise InputError(f"the model {name} needs code of its own or a pickle, which are never loaded")
        if (folder / "config.json").is_file():
            _require_text_encoder(name, folder)
        safely = {"use_safetensors": True, "dtype": "float32"}
        if listed and not pooling:
            model = SentenceTransformer(str(folder), device=device, model_kwargs=safely)
        else:
            body = modules.Transformer(str(folder), model_kwargs=safely)
            body.tokenizer.pad_token = body.tokenizer.pad_token or body.tokenizer.eos_token
            pool = modules.Pooling(body.get_embedding_dimension(), _POOLING_MODES[pooling or "mean"])
            model = SentenceTransformer(modules=[body, pool], device=device)
    return model


def _require_text_encoder(name: str | Path, folder: Path) -> None:
    body, lacking = load_model(folder)
    if body.main_input_name != "input_ids":
        raise InputError(f"the model {name} is of type {body.config.model_type}, which does not read text")
    refuse_random(name, [key for key in lacking if not key.startswith(("pooler.", "decoder."))])
    load_tokenizer(folder)
