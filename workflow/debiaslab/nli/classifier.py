"""What the training loop and the probe need from a model, and the probe itself."""

from contextlib import AbstractContextManager
from typing import Literal, Self

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from debiaslab.embedding import Array
from debiaslab.nli.pairs import Pairs

Precision = Literal["auto", "fp32", "bf16"]


class Classifier(nn.Module):
    """`forward(pairs, batch)` gives the logits of entailment, neutral and contradiction for a batch of pair numbers."""

    precision: Precision = "fp32"

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def on_device(self, array: Array) -> Tensor:
        """An array where the model is. On CUDA the copy is only queued, so that the next step need not wait."""
        return torch.as_tensor(array).to(self.device, non_blocking=self.device.type == "cuda")

    def autocast(self) -> AbstractContextManager[None]:
        """`auto` is bf16 on a GPU that has it."""
        on_gpu = self.device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        enabled = self.precision == "bf16" or (self.precision == "auto" and on_gpu)
        return torch.autocast(self.device.type, torch.bfloat16, enabled)

    def with_weights(self, weights: dict[str, Array]) -> Self:
        self.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
        return self

    def prediction_batches(self, pairs: Pairs) -> list[Array]:
        return pairs.batches(512)

    def infer(self, pairs: Pairs, batch: Array) -> Tensor:
        """The logits of `forward` without dropout. A model may know a quicker way."""
        return self(pairs, batch)


def predict(model: Classifier, pairs: Pairs, description: str = "predicting") -> Array:
    """The three probabilities of every pair."""
    model.eval()
    probabilities = np.empty((len(pairs), 3), dtype=np.float32)
    with torch.no_grad(), model.autocast():
        for batch in tqdm(model.prediction_batches(pairs), description, disable=None, leave=False):
            probabilities[batch] = model.infer(pairs, batch).float().softmax(dim=1).cpu().numpy()
    return probabilities
