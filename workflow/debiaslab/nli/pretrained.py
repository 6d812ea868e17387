"""An NLI model that was trained elsewhere."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from debiaslab.embedding import Array
from debiaslab.methods.base import Method
from debiaslab.nli.device import chosen_device, claimed_device
from debiaslab.nli.labels import output_order
from debiaslab.pretrained.networks import Classifier


class PretrainedNli(Classifier):
    """`labels` names the model's outputs in their order, where its config does not."""

    kind = "an inference (NLI) model, scored by its probabilities in percent"

    def __init__(
        self, name: str | Path, labels: Sequence[str] | None = None, device: str = "auto", revision: str | None = None
    ) -> None:
        self._device = chosen_device(device)
        super().__init__(name, revision)
        self._order = output_order(name, self.model.config, labels)

    def answers(self, texts: Sequence[Any]) -> Array:
        """The probabilities of entailment, neutral and contradiction, for pairs of a premise and a hypothesis."""
        return super().answers(texts)[:, self._order]

    def __call__(self, premises: list[str], hypotheses: list[str], method: Method | None = None) -> Array:
        """The same on a device of its own, with a fitted method put into the input embeddings."""
        with claimed_device(self._device) as device:
            self.model.to(device)
            with self.edited(method) if method else nullcontext():
                return self.answers(list(zip(premises, hypotheses, strict=True)))
