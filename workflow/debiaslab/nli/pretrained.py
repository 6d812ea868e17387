"""An NLI model that was trained elsewhere."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from debiaslab.embedding import Array, Embedding
from debiaslab.errors import InputError
from debiaslab.methods.base import Method
from debiaslab.nli.device import chosen_device, claimed_device
from debiaslab.nli.labels import output_order
from debiaslab.nli.pairs import unpadded_batches
from debiaslab.pretrained.inputs import edited_inputs, from_transformers
from debiaslab.pretrained.loading import load_classifier, loading


class PretrainedNli:
    """`labels` names the model's outputs in their order, where its config does not."""

    def __init__(
        self, name: str | Path, labels: Sequence[str] | None = None, device: str = "auto", revision: str | None = None
    ) -> None:
        self._name, self._device = name, chosen_device(device)
        self._model, self._tokenizer = load_classifier(name, revision)
        if getattr(self._model.config, "pad_token_id", None) is None:
            self._model.config.pad_token_id = -1  # a decoder takes no batch without one, though nothing is padded
        self._order = output_order(name, self._model.config, labels)

    def input_embeddings(self) -> Embedding:
        return from_transformers(self._model, self._tokenizer)

    def __call__(self, premises: list[str], hypotheses: list[str], method: Method | None = None) -> Array:
        """Each pair's probabilities of entailment, neutral and contradiction."""
        [(_, probabilities)] = self.rows(premises, hypotheses, {"predicting": method})
        return probabilities

    def rows(
        self, premises: list[str], hypotheses: list[str], methods: Mapping[str, Method | None]
    ) -> Iterator[tuple[str, Array]]:
        """The same with each fitted method in turn put into the input embeddings. None leaves them as they are."""
        tokens = self._tokenizer(premises, hypotheses, truncation=True)
        lengths = np.array(list(map(len, tokens["input_ids"])))
        bar = tqdm(total=len(methods) * len(premises), unit=" pairs", smoothing=0, disable=None, leave=False)
        with claimed_device(self._device) as device, bar:
            self._model.to(device)
            batches = unpadded_batches(lengths, 32 if device.type == "cpu" else 256)
            for name, method in methods.items():
                bar.set_description(name)
                probabilities = np.empty((len(premises), 3), np.float32)
                with edited_inputs(self._model, self._tokenizer, method) if method else nullcontext():
                    for batch in batches:
                        inputs = {key: torch.tensor([x[i] for i in batch], device=device) for key, x in tokens.items()}
                        with loading(self._name, "run"), torch.inference_mode():
                            logits = self._model(**inputs).logits
                        probabilities[batch] = logits.softmax(dim=1)[:, self._order].cpu().numpy()
                        bar.update(len(batch))
                if not (method or np.isfinite(probabilities).all()):
                    raise InputError(f"the model {self._name} gives NaN, so its weights are damaged")
                yield name, probabilities
