"""The state of an NLI model's training, in a checkpoint."""

import sys
from collections import defaultdict
from dataclasses import dataclass, field

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from debiaslab.embedding import Array
from debiaslab.io.arrays import Format
from debiaslab.io.checkpoints import CheckpointFile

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


class Checkpoint(CheckpointFile):
    """The weights, the best weights so far, the optimiser's state and the counters."""

    def save_if_due(self, model: nn.Module, optimizer: Optimizer, progress: Progress) -> None:
        if not self.is_due:
            return
        arrays = {f"model/{name}": array for name, array in weights_of(model).items()}
        arrays |= {f"best/{name}": array for name, array in progress.best.items()}
        for number, state in optimizer.state_dict()["state"].items():
            arrays |= {f"{number}/{name}": tensor.cpu().numpy() for name, tensor in state.items()}
        counters = {"step": progress.step, "seconds": progress.seconds, "dev_accuracies": progress.dev_accuracies}
        self.save(FORMAT, arrays, {"progress": counters, "devices": progress.devices})

    def restore(self, model: nn.Module, optimizer: Optimizer) -> Progress:
        """Load the saved state if there is a fitting one, and say how far it had come."""
        saved = self.load(FORMAT)
        if saved is None:
            return Progress()
        arrays, details = saved
        parts: dict[str, dict[str, Tensor]] = defaultdict(dict)
        for key, array in arrays.items():
            part, name = key.split("/", 1)
            parts[part][name] = torch.tensor(array)
        model.load_state_dict(parts.pop("model"))
        best = {name: tensor.numpy() for name, tensor in parts.pop("best", {}).items()}
        optimizer.load_state_dict(optimizer.state_dict() | {"state": {int(n): state for n, state in parts.items()}})
        print(f"resuming from step {details['progress']['step']:,}", file=sys.stderr)
        return Progress(**details["progress"], best=best, devices=details.get("devices", []))
