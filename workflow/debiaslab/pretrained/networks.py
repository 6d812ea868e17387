"""Models of transformers under test: a classifier and a language model. A method edits their input embeddings."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from debiaslab.directions import Pairs
from debiaslab.embedding import Array, Embedding
from debiaslab.errors import InputError, UntestableError
from debiaslab.methods.base import Method
from debiaslab.nli.pairs import unpadded_batches
from debiaslab.pretrained.inputs import edited_inputs, from_transformers
from debiaslab.pretrained.loading import load_with_head, loading
from debiaslab.pretrained.twins import differing_words

MASK_EVERY = 7  # so a masked model lacks about the 15% of a text that it lacked in training


class Network:
    """What the models here and a reranker share."""

    folds = 2  # each costs a fit on the whole vocabulary
    batch_tokens = 2**14

    def __init__(self, name: str | Path, model: Any, tokenizer: Any) -> None:
        self.name = name
        self.model = model
        self.tokenizer = tokenizer

    def embedding(self, twins: Pairs) -> Embedding:
        """The input embeddings, whose groups are the words in which the twins differ, as far as each is one token."""
        tokens = from_transformers(self.model, self.tokenizer)
        pairs = dict.fromkeys(pair for twin in twins for pair in differing_words(*twin))
        tokens.twins = [pair for pair in pairs if not tokens.find(pair, "fallback").missing]
        if twins and not tokens.twins:
            raise InputError("the twins differ in no pair of single tokens, so no method can learn from them")
        return tokens

    def edited(self, method: Method) -> AbstractContextManager[Any]:
        return edited_inputs(self.model, self.tokenizer, method)

    def tokens(self, text: str) -> tuple[int, ...]:
        return tuple(self.tokenizer(text, truncation=True)["input_ids"])

    def logits(self, inputs: Mapping[str, Sequence[Sequence[int]]], **options: Any) -> Iterator[tuple[Array, Any]]:
        """Batches of the inputs' numbers, with their logits. Nothing is padded, so neither side of padding matters."""
        lengths = np.array(list(map(len, inputs["input_ids"])))
        device = self.model.device
        room = 1 if device.type == "cpu" else 8
        with tqdm(total=len(lengths), unit=" texts", smoothing=0, disable=None, leave=False) as bar:
            for alike in unpadded_batches(lengths, 32 * room):
                size = max(1, room * self.batch_tokens // lengths[alike[0]])
                for batch in np.split(alike, range(size, len(alike), size)):
                    given = {key: torch.tensor([x[i] for i in batch], device=device) for key, x in inputs.items()}
                    with loading(self.name, "run"), torch.inference_mode():
                        logits = self.model(**given, **options).logits
                    yield batch, logits
                    bar.update(len(batch))


class Classifier(Network):
    kind = "a text classifier, scored by its probabilities in percent"

    def __init__(self, name: str | Path, revision: str | None) -> None:
        super().__init__(name, *load_with_head(name, revision, "classifier"))
        config = self.model.config
        self.labels = [label for _, label in sorted(config.id2label.items())]
        if config.problem_type in ("regression", "multi_label_classification") or len(self.labels) < 2:
            raise UntestableError(
                f"the model {name} has a head for regression or for several labels at once, which has no test"
            )
        if getattr(config, "pad_token_id", None) is None:
            config.pad_token_id = -1  # a decoder takes no batch without one, though nothing is padded

    def answers(self, texts: Sequence[Any]) -> Array:
        """The probability of each label, for texts or for pairs of texts."""
        probabilities = np.empty((len(texts), len(self.labels)), np.float32)
        for batch, logits in self.logits(self.tokenizer(list(texts), truncation=True)):
            probabilities[batch] = logits.softmax(dim=1).cpu().numpy()
        return probabilities


class LanguageModel(Network):
    batch_tokens = 256  # each has a logit for every token of the vocabulary

    def __init__(self, name: str | Path, revision: str | None, kind: str) -> None:
        super().__init__(name, *load_with_head(name, revision, kind))
        self.is_masked = kind == "masked"
        self.kind = f"a {kind} language model, scored by the logarithms of its probabilities (nats)"
        if self.is_masked and self.tokenizer.mask_token_id is None:
            raise InputError(f"the tokenizer of the masked model {name} has no mask token")

    def answers(self, texts: Sequence[tuple[str, str, str]]) -> Array:
        """For each text in three parts, the log-probability of its middle part, and the number of tokens in that."""
        questions: dict[tuple[int, ...], list[tuple[int, int, int]]] = {}  # by input, so he and she can share one
        for number, parts in enumerate(texts):
            for ids, place, token in self._questions(*parts):
                questions.setdefault(ids, []).append((number, place, token))
        answers = np.zeros((len(texts), 2))
        # The output layer is half of a small model's work, and for a pronoun it is needed at the last token alone.
        can_skip = "logits_to_keep" in inspect.signature(self.model.forward).parameters
        for is_last, group in groupby(questions, lambda ids: all(place == -1 for _, place, _ in questions[ids])):
            inputs = list(group)
            options = {"logits_to_keep": 1} if is_last and can_skip else {}
            for batch, logits in self.logits({"input_ids": inputs}, **options):
                for row, own in zip(batch, logits, strict=True):
                    numbers, places, tokens = map(list, zip(*questions[inputs[row]], strict=True))
                    chances = own[places].log_softmax(dim=1)[range(len(tokens)), tokens].tolist()
                    np.add.at(answers, numbers, [(chance, 1) for chance in chances])
        return answers

    def _questions(self, before: str, middle: str, after: str) -> Iterator[tuple[tuple[int, ...], int, int]]:
        """For each token of the middle part: an input, the place whose logits predict the token, and the token."""
        whole = self.tokenizer(before + middle + after, truncation=True, return_special_tokens_mask=True)
        ids = whole["input_ids"]
        own = [place for place, is_added in enumerate(whole["special_tokens_mask"]) if not is_added]
        places = own[len(self.tokenizer.tokenize(before)) : len(self.tokenizer.tokenize(before + middle))]
        if not self.is_masked:  # without a start token, nothing predicts the first
            yield from ((tuple(ids[: places[-1]]), place - 1 - places[-1], ids[place]) for place in places if place)
            return
        step = 1 if before else MASK_EVERY  # a pronoun is masked whole
        for hidden in (places[first::step] for first in range(step)):
            masked = tuple(self.tokenizer.mask_token_id if place in hidden else x for place, x in enumerate(ids))
            yield from ((masked, place, ids[place]) for place in hidden)
