"""A sentence encoder as an embedding whose words are any texts."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.directions import Pairs
from debiaslab.embedding import Array, Embedding, Match
from debiaslab.errors import InputError
from debiaslab.methods.base import Method
from debiaslab.methods.checks import checked
from debiaslab.methods.for_models import keeping_lengths
from debiaslab.nli.device import chosen_device
from debiaslab.pretrained.loading import TRIAL, loading
from debiaslab.pretrained.sentence_models import Pooling, batch_size, load_encoder
from debiaslab.pretrained.twins import read_twins, require_told_apart

Encode = Callable[[list[str]], Array]

# Left to itself, sentence-transformers takes an empty `document` prompt before a model's `passage` or default one.
PROMPT_NAMES: dict[str | None, list[str]] = {"query": ["query"], "document": ["document", "passage", "corpus"]}


class Encoder(Embedding):
    """Encodes each text once, when it is first looked up. Its `words` are the `vocabulary`, if it was given one.

    >>> encoder = Encoder(lambda texts: np.array([[len(text), 1] for text in texts]))
    >>> encoder["Any text."]
    array([9., 1.], dtype=float32)
    """

    takes_any_text = True
    is_lowercase = False
    model: Any = None  # the SentenceTransformer, for exports
    pooling: Pooling | None = None  # if it is not the model's own
    prompt = ""

    def __init__(self, encode: Encode, vocabulary: Iterable[str] | None = None, twins: Pairs = ()) -> None:
        if isinstance(vocabulary, str):
            raise InputError(f"the vocabulary must be a list of texts, not the single text {vocabulary!r}")
        self.twins = twins
        self._encode = encode
        self._keys: list[str] = []
        self.index: dict[str, int] = {}
        self._vocabulary = tuple(dict.fromkeys(text for text in vocabulary or () if text in self))
        self._rows(list(self._vocabulary or TRIAL), "exact")  # some texts, to learn the dimensions and lengths
        self.lengths = "unit" if np.allclose(np.linalg.norm(self._matrix, axis=1), 1, atol=5e-3) else "any"
        self.dim = self._matrix.shape[1]
        self.has_vocabulary = bool(self._vocabulary)

    @property
    def words(self) -> Sequence[str]:  # type: ignore[override]
        if not self.has_vocabulary:
            raise InputError(
                "this needs a whole vocabulary, and an encoder has none (only `audit`, `debias --save-method`, "
                "dl.from_encoder and a study can give it a list of texts as its `vocabulary`)"
            )
        return self._vocabulary

    @property
    def row_keys(self) -> Sequence[str]:
        return self._keys

    @property
    def vectors(self) -> Array:
        return self.take(slice(len(self)))

    def _rows(self, words: list[str], match: Match) -> list[int]:
        if new := [text for text in dict.fromkeys(words) if text in self and text not in self.index]:
            vectors = Embedding(new, self._encode(new)).vectors
            self._matrix = np.concatenate([self._matrix, vectors]) if self._keys else vectors
            self._matrix.flags.writeable = False
            self.index |= {text: row for row, text in enumerate(new, len(self._keys))}
            self._keys += new
        return [self.index.get(text, -1) for text in words]

    def __contains__(self, text: object) -> bool:
        return isinstance(text, str) and bool(text.strip())

    def __repr__(self) -> str:
        return f"<Encoder in {self.dim} dimensions, which has encoded {len(self._keys):,} texts>"


def from_encoder(
    model: Any,
    *,
    pooling: Pooling | None = None,
    prompt: str | None = None,
    twins: Any = None,
    vocabulary: Iterable[str] | None = None,
    revision: str | None = None,
    device: str = "auto",
) -> Encoder:
    """A sentence encoder as an embedding whose words are any texts. Give a hub name, a folder or a SentenceTransformer.

    A plain transformer is mean-pooled, unless `pooling` is `first` or `last`. `prompt` goes before each text, in place
    of the model's default one. Methods take their groups from `twins`: pairs of texts, or a file or DataFrame of them
    in the columns `a` and `b`; by default, the package's. Double-Hard also needs a `vocabulary` of texts.
    """
    pairs = read_twins(twins)
    if isinstance(model, str | Path):
        model = load_encoder(model, revision, chosen_device(device), pooling)
    elif pooling or revision or not (hasattr(model, "encode") and hasattr(model, "prompts")):
        raise InputError("expected a hub name, a folder, or a SentenceTransformer, which keeps its own pooling")
    encoder = Encoder(encoding_with(model, prompt), vocabulary, pairs)
    encoder.model = model
    encoder.pooling = pooling
    encoder.prompt = prompt_of(model, prompt)
    if twins is not None:
        placed = [(f"the pair {a[:40]!r}", a, b) for a, b in pairs]
        require_told_apart(partial(tokens_of, model, encoder.prompt, "document"), placed, "twins")
    return encoder


def prompt_of(model: Any, prompt: str | None) -> str:
    """The text that goes before each of the model's. `prompt` may be the name of one of its own."""
    if prompt is None or prompt in PROMPT_NAMES:
        names = [*PROMPT_NAMES.get(prompt, ()), model.default_prompt_name]
        return next(filter(None, map(model.prompts.get, names)), "")
    return model.prompts.get(prompt, prompt) or ""


def tokens_of(model: Any, prompt: str, task: str | None, text: Any) -> tuple[int, ...]:
    """What an encoder reads of a query or a document, or a reranker of a pair."""
    return tuple(model.preprocess([text], prompt, task=task)["input_ids"].flatten().tolist())


def encoding_with(model: Any, prompt: str | None, call: str = "encode") -> Encode:
    """The model's method of the name `call`, with this prompt."""
    options = {"prompt": prompt_of(model, prompt), "batch_size": batch_size(model)}

    def encode(texts: list[str]) -> Array:
        with loading("that was given", "run"):
            return getattr(model, call)(texts, show_progress_bar=len(texts) > 2000, **options)

    return encode


def edited_outputs(encoder: Embedding, method: Method, vectors: Array) -> Array:
    """What the export of `method`, fitted on `encoder`, gives for texts to which the model itself gives `vectors`."""
    return keeping_lengths(method, encoder, checked(type(method).__name__, method.apply))([""] * len(vectors), vectors)
