"""The state of a training run, saved now and then so that a killed job loses only minutes."""

import sys
import time
import warnings
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.io.arrays import Format, load_arrays, save_arrays

FORMAT = Format("checkpoint", 1)


@dataclass
class Progress:
    step: int = 0
    seconds: float = 0
    dev_accuracies: list[float] = field(default_factory=list)
    best: dict[str, Array] = field(default_factory=dict)
    devices: list[str] = field(default_factory=list)  # several, if it was resumed elsewhere


def weights_of(model: nn.Module) -> dict[str, Array]:
    return {name: tensor.to("cpu", copy=True).numpy() for name, tensor in model.state_dict().items()}


@dataclass
class Checkpoint:
    """`identity` stands for the data, settings and code. A file that was written under another one is not resumed."""

    path: Path
    identity: str
    every_seconds: float
    _saved_at: float = field(default_factory=time.monotonic)

    def save_if_due(self, model: nn.Module, optimizer: Optimizer, progress: Progress) -> None:
        if time.monotonic() - self._saved_at < self.every_seconds:
            return
        arrays = {f"model/{name}": array for name, array in weights_of(model).items()}
        arrays |= {f"best/{name}": array for name, array in progress.best.items()}
        for number, state in optimizer.state_dict()["state"].items():
            arrays |= {f"{number}/{name}": tensor.cpu().numpy() for name, tensor in state.items()}
        counters = {"step": progress.step, "seconds": progress.seconds, "dev_accuracies": progress.dev_accuracies}
        details = {"identity": self.identity, "progress": counters, "devices": progress.devices}
        save_arrays(self.path, FORMAT, arrays, details)
        self._saved_at = time.monotonic()

    def restore(self, model: nn.Module, optimizer: Optimizer) -> Progress:
        """Load the saved state if there is a fitting one, and say how far it had come."""
        if not self.path.exists():
            return Progress()
        try:
            arrays, details = load_arrays(self.path, FORMAT)
        except InputError:
            warnings.warn(f"{self.path} cannot be read, so training starts over", stacklevel=2)
            return Progress()
        if details["identity"] != self.identity:
            return Progress()
        parts: dict[str, dict[str, Tensor]] = defaultdict(dict)
        for key, array in arrays.items():
            part, name = key.split("/", 1)
            parts[part][name] = torch.tensor(array)
        model.load_state_dict(parts.pop("model"))
        best = {name: tensor.numpy() for name, tensor in parts.pop("best", {}).items()}
        optimizer.load_state_dict(optimizer.state_dict() | {"state": {int(n): state for n, state in parts.items()}})
        print(f"resuming from step {details['progress']['step']:,}", file=sys.stderr)
        return Progress(**details["progress"], best=best, devices=details.get("devices", []))
