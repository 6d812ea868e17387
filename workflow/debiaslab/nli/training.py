"""The training loop of both model families."""

import time
from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from tqdm import tqdm

from debiaslab.errors import InputError
from debiaslab.nli.checkpoint import Checkpoint, Progress, weights_of
from debiaslab.nli.classifier import Classifier, predict
from debiaslab.nli.pairs import Pairs, accuracy


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """With `warmup`, the rate rises linearly over that share of the steps and then falls linearly; else it is constant.

    `schedule_batch_size` counts the schedule's steps as if batches had that size, as the authors' RoBERTa code does.
    `equal_lengths` says what agrees within a batch: each sentence's length, or only their sum.
    Rare lengths make tiny batches. The `mean` loss gives them a full batch's weight, which upsets a short training at a
    high rate; `per-pair` divides the sum by `batch_size`, so that every pair weighs the same.
    """

    epochs: int
    batch_size: int
    learning_rate: float
    clip: float
    weight_decay: float = 0
    warmup: float | None = None
    schedule_batch_size: int | None = None
    loss: Literal["mean", "sum", "per-pair"] = "mean"
    equal_lengths: Literal["each", "sum"] = "each"

    def rate(self, step: int, steps_per_epoch: int, pairs: int) -> float:
        if self.warmup is None:
            return self.learning_rate
        total = self.epochs * (pairs / self.schedule_batch_size if self.schedule_batch_size else steps_per_epoch)
        rising, falling = (step + 1) / max(self.warmup * total, 1), (total - step) / ((1 - self.warmup) * total)
        return self.learning_rate * max(0, min(rising, falling, 1))


def train(
    model: Classifier, pairs: Pairs, dev: Pairs, recipe: Recipe, seed: int, checkpoint: Checkpoint | None = None
) -> Progress:
    """Train, and leave `model` with the weights of its best epoch on `dev`.

    The batches depend only on the seed and the epoch, and the dropout only on the seed and the step, so a run that
    resumes from `checkpoint` ends exactly as one that was never stopped.
    """
    optimizer = _optimizer(model, recipe)
    progress = checkpoint.restore(model, optimizer) if checkpoint else Progress()
    for epoch in range(len(progress.dev_accuracies), recipe.epochs):
        rng = np.random.default_rng([seed, epoch])
        batches = pairs.batches(recipe.batch_size, by_sum=recipe.equal_lengths == "sum", rng=rng)
        step_seeds = rng.integers(2**32, size=len(batches))
        done = progress.step - epoch * len(batches)
        model.train()
        title = f"epoch {epoch + 1}/{recipe.epochs}"
        for i in tqdm(range(done, len(batches)), title, len(batches), initial=done, disable=None, leave=False):
            started = time.perf_counter()
            _generator(model.device).manual_seed(int(step_seeds[i]))
            for group in optimizer.param_groups:
                group["lr"] = recipe.rate(progress.step, len(batches), len(pairs))
            with model.autocast():
                logits = model(pairs, batches[i])
            labels = torch.as_tensor(pairs.label[batches[i]], dtype=torch.long, device=model.device)
            divisor = {"mean": len(labels), "sum": 1, "per-pair": recipe.batch_size}[recipe.loss]
            (cross_entropy(logits.float(), labels, reduction="sum") / divisor).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), recipe.clip, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            progress.step += 1
            progress.seconds += time.perf_counter() - started
            if checkpoint:
                checkpoint.save_if_due(model, optimizer, progress)
        probabilities = predict(model, dev, "dev")
        if not np.isfinite(probabilities).all():
            raise InputError(f"training diverged in {title}: lower the learning rate")
        score = accuracy(probabilities, dev)
        if score > max(progress.dev_accuracies, default=-1):
            progress.best = weights_of(model)
        progress.dev_accuracies.append(score)
        tqdm.write(f"{title}: dev accuracy {score:.2%}")
    model.load_state_dict({name: torch.from_numpy(array) for name, array in progress.best.items()})
    return progress


def _optimizer(model: Classifier, recipe: Recipe) -> torch.optim.Optimizer:
    """AdamW, which without decay is Adam. Biases and LayerNorm, the one-dimensional weights, never decay."""
    groups = [
        {"params": [p for p in model.parameters() if p.ndim > 1], "weight_decay": recipe.weight_decay},
        {"params": [p for p in model.parameters() if p.ndim <= 1], "weight_decay": 0},
    ]
    return torch.optim.AdamW(groups, recipe.learning_rate, fused=True)


def _generator(device: torch.device) -> torch.Generator:
    return torch.cuda.default_generators[device.index] if device.type == "cuda" else torch.default_generator
