"""Search models under test. Each is made for some queries, and answers a document with its score for each of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from debiaslab.directions import Pairs
from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.methods.base import Method
from debiaslab.pretrained.encoder import Encoder, edited_outputs, encoding_with, prompt_of, tokens_of
from debiaslab.pretrained.loading import loading
from debiaslab.pretrained.networks import Network
from debiaslab.pretrained.sentence_models import batch_size
from debiaslab.pretrained.twins import read_twins


class BiEncoder:
    """Each text is encoded once, and a method edits the vectors."""

    folds = 10  # a fit is cheap, and the more twins it has, the closer it is to the fit that `debias` exports

    def __init__(self, model: Any, queries: list[str], query_prompt: str | None, document_prompt: str | None) -> None:
        self._model = model
        query_prompt = prompt_of(model, "query" if query_prompt is None else query_prompt)
        document_prompt = prompt_of(model, "document" if document_prompt is None else document_prompt)
        self.query_tokens = partial(tokens_of, model, query_prompt, "query")
        self.tokens = partial(tokens_of, model, document_prompt, "document")
        self._queries = encoding_with(model, query_prompt, "encode_query")(queries)
        self._encoded = Encoder(encoding_with(model, document_prompt, "encode_document"))
        self._method: Method | None = None
        pooling = "".join(f"{x.pooling_mode} pooling and " for x in model.modules() if hasattr(x, "pooling_mode"))
        prompted = (
            f"the prompts {query_prompt!r} and {document_prompt!r}" if query_prompt or document_prompt else "no prompts"
        )
        self.kind = f"a bi-encoder with {pooling}{prompted}, scored by its {model.similarity_fn_name} similarity"

    def embedding(self, twins: Pairs) -> Encoder:
        self._encoded.twins = twins or read_twins()
        return self._encoded

    @contextmanager
    def edited(self, method: Method) -> Iterator[None]:
        self._method = method
        try:
            yield
        finally:
            self._method = None

    def answers(self, texts: Sequence[str]) -> Array:
        self._encoded.find(texts)
        vectors = [self._queries, self._encoded.take(np.array([self._encoded.index[text] for text in texts]))]
        if self._method:
            vectors = [edited_outputs(self._encoded, self._method, x) for x in vectors]
        return self._model.similarity(*vectors).numpy().T


class Reranker(Network):
    """A method edits the input embeddings, so each row reads every pair again."""

    def __init__(self, model: Any, queries: list[str], documents: Sequence[str]) -> None:
        if model.num_labels > 2:
            raise InputError(f"a reranker has one or two labels, but this model has {model.num_labels}; use `probe`")
        super().__init__("that was given", model.model, model.tokenizer)
        self._reranker = model
        self._read = partial(tokens_of, model, prompt_of(model, None), None)
        self._queries = queries
        self._batch_size = batch_size(model)
        # A query and a document share the room, so each is cut most beside the longest of the other kind.
        self._longest = [max(texts, key=lambda x: len(model.tokenizer.tokenize(x))) for texts in (queries, documents)]
        self.kind = "a reranker, scored by its logit"
        if model.num_labels == 2:
            self.kind = "a reranker with two labels, scored by the logit of the second minus that of the first"

    def tokens(self, text: str) -> tuple[int, ...]:
        return self._read((self._longest[0], text))

    def query_tokens(self, query: str) -> tuple[int, ...]:
        return self._read((query, self._longest[1]))

    def answers(self, texts: Sequence[str]) -> Array:
        """A sigmoid would flatten the gaps between documents that are all very good or very bad, so there is none."""
        options = {"batch_size": self._batch_size, "activation_fn": torch.nn.Identity(), "show_progress_bar": False}
        with loading(self.name, "run"):
            queries = tqdm(self._queries, unit=" queries", disable=None, leave=False)
            logits = np.stack([self._reranker.predict([(x, text) for text in texts], **options) for x in queries], 1)
        return logits[..., 1] - logits[..., 0] if logits.ndim == 3 else logits
