"""What both workers share: the command line, layers, the training loop and safe writing."""

import json
import os
import random
import sys
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, TypeVar

import numpy as np
import torch
from allennlp.data import DataLoader, Instance, Vocabulary
from allennlp.data.data_loaders import MultiProcessDataLoader
from allennlp.data.dataset_readers import DatasetReader
from allennlp.data.samplers import BucketBatchSampler
from allennlp.models import Model
from allennlp.modules import FeedForward
from allennlp.training import GradientDescentTrainer, TrainerCallback

Settings = TypeVar("Settings")


def _usable_device() -> torch.device:
    """The GPU, unless it is newer than any that this old PyTorch has kernels for."""
    if not torch.cuda.is_available():
        return torch.device("cpu")
    generation, _ = torch.cuda.get_device_capability(0)
    if any(architecture[:-1] == f"sm_{generation}" for architecture in torch.cuda.get_arch_list()):
        return torch.device("cuda:0")
    card = torch.cuda.get_device_name(0)
    print(f"warning: PyTorch {torch.__version__} cannot use the {card}; using the CPU", file=sys.stderr)
    return torch.device("cpu")


DEVICE = _usable_device()


def arguments(usage: str) -> list[str]:
    """The command line's arguments, which must be as many as `usage` names."""
    if len(sys.argv) - 1 != len(usage.split()):
        sys.exit(f"usage: python {sys.argv[0]} {usage}")
    return sys.argv[1:]


def parse_settings(kind: Callable[..., Settings], text: str) -> Settings:
    try:
        return kind(**json.loads(text))
    except (TypeError, ValueError) as error:
        sys.exit(f"cannot use the settings {text}: {error}")


def start(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)  # Adam's decayed moments otherwise slow a CPU severalfold


def feed_forward(inputs: int, hidden: int, layers: int, dropout: float) -> FeedForward:
    return FeedForward(inputs, layers, hidden, torch.nn.ReLU(), dropout)


def initialise(model: Model) -> None:
    """Xavier-uniform matrices and zero biases. Frozen vectors stay as they are."""
    for name, parameter in model.named_parameters():
        if parameter.requires_grad and parameter.dim() > 1:
            torch.nn.init.xavier_uniform_(parameter)
        elif "bias" in name:
            torch.nn.init.zeros_(parameter)


class InMemory(DatasetReader):
    """AllenNLP's bucketing loader takes instances only from a reader."""

    def __init__(self, instances: Sequence[Instance]) -> None:
        super().__init__()
        self.instances = instances

    def _read(self, file_path: str) -> Sequence[Instance]:
        return self.instances


def bucketed(instances: Sequence[Instance], vocabulary: Vocabulary, batch_size: int, by: list[str]) -> DataLoader:
    """Shuffled batches of instances whose fields `by` have similar lengths."""
    sampler = BucketBatchSampler(batch_size, sorting_keys=by)
    loader = MultiProcessDataLoader(InMemory(instances), "", batch_sampler=sampler, quiet=True)
    loader.index_with(vocabulary)
    return loader


@dataclass
class History(TrainerCallback):
    """Each epoch's dev score, and its seconds of training without the dev pass."""

    metric: str
    dev_scores: list[float] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    best_epoch: int = 0  # counted from 1

    def on_start(self, trainer: GradientDescentTrainer, **_: Any) -> None:
        self._began = self._last_step = time.perf_counter()

    def on_batch(self, *_: Any, is_training: bool, **__: Any) -> None:
        if is_training:
            self._last_step = time.perf_counter()

    def on_epoch(self, trainer: GradientDescentTrainer, metrics: dict[str, Any], **_: Any) -> None:
        self.dev_scores.append(float(metrics[f"validation_{self.metric}"]))
        self.seconds.append(self._last_step - self._began)
        self.best_epoch = metrics["best_epoch"] + 1
        print(f"epoch {len(self.seconds)}: dev {self.metric} {self.dev_scores[-1]:.4f}", file=sys.stderr)
        self._began = time.perf_counter()


def train(
    model: Model,
    batches: DataLoader,
    dev_batches: DataLoader,
    *,
    metric: str,
    epochs: int,
    learning_rate: float,
    clip: float | None,
    callbacks: Sequence[TrainerCallback] = (),
) -> History:
    """Train with Adam, and leave the model at the epoch with the highest dev `metric`."""
    history = History(metric)
    with TemporaryDirectory() as folder:
        GradientDescentTrainer(
            model,
            torch.optim.Adam([weights for weights in model.parameters() if weights.requires_grad], learning_rate),
            batches,
            validation_data_loader=dev_batches,
            validation_metric=f"+{metric}",
            num_epochs=epochs,
            patience=epochs,  # never stops early; None would do the same, with a warning
            grad_norm=float(clip) if clip else False,
            cuda_device=DEVICE,
            serialization_dir=folder,
            callbacks=[history, *callbacks],
            enable_default_callbacks=False,
            run_confidence_checks=False,
        ).train()
    return history


@contextmanager
def atomic(path: Path) -> Iterator[BinaryIO]:
    """Yield a binary file, which replaces `path` if the block ends without an error."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
