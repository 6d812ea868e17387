"""The training loop of both model families."""

import time

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from tqdm import tqdm

from debiaslab.errors import InputError
from debiaslab.nli.checkpoint import Checkpoint, Progress, weights_of
from debiaslab.nli.classifier import Classifier, predict
from debiaslab.nli.device import device_name
from debiaslab.nli.pairs import Pairs, accuracy
from debiaslab.nli.recipe import Recipe


def train(
    model: Classifier, pairs: Pairs, dev: Pairs, recipe: Recipe, seed: int, checkpoint: Checkpoint | None = None
) -> Progress:
    """Train, and leave `model` with the weights of its best epoch on `dev`.

    The batches depend only on the seed and the epoch, and the dropout only on the seed and the step, so a run that
    resumes from `checkpoint` ends exactly as one that was never stopped.
    """
    if model.device.type == "cuda":  # the CPU's kernels repeat as they are
        torch.use_deterministic_algorithms(True)
    optimizer = _optimizer(model, recipe)
    progress = checkpoint.restore(model, optimizer) if checkpoint else Progress()
    progress.devices = list(dict.fromkeys([*progress.devices, device_name(model.device)]))
    by_sum = recipe.equal_lengths == "sum"
    steps = recipe.epochs * len(pairs.batches(recipe.batch_size, by_sum=by_sum))
    bar = tqdm(desc="training", total=steps, initial=progress.step, disable=None, leave=False)
    for epoch in range(len(progress.dev_accuracies), recipe.epochs):
        rng = np.random.default_rng([seed, epoch])
        batches = pairs.batches(recipe.batch_size, by_sum=by_sum, rng=rng)
        step_seeds = rng.integers(2**32, size=len(batches))
        done = progress.step - epoch * len(batches)
        model.train()
        title = f"epoch {epoch + 1}/{recipe.epochs}"
        for i in range(done, len(batches)):
            started = time.perf_counter()
            _generator(model.device).manual_seed(int(step_seeds[i]))
            for group in optimizer.param_groups:
                group["lr"] = recipe.rate(progress.step, len(batches), len(pairs))
            with model.autocast():
                logits = model(pairs, batches[i])
            labels = model.on_device(pairs.label[batches[i]].astype(np.int64))
            divisor = {"mean": len(labels), "sum": 1, "per-pair": recipe.batch_size}[recipe.loss]
            (cross_entropy(logits.float(), labels, reduction="sum") / divisor).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), recipe.clip, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            progress.step += 1
            bar.update()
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
    bar.close()
    model.with_weights(progress.best)
    return progress


def _optimizer(model: Classifier, recipe: Recipe) -> torch.optim.Optimizer:
    """AdamW, which without decay is Adam. Biases and LayerNorm, the one-dimensional weights, never decay."""
    groups = [
        {"params": [p for p in model.parameters() if p.ndim > 1], "weight_decay": recipe.weight_decay},
        {"params": [p for p in model.parameters() if p.ndim <= 1], "weight_decay": 0},
    ]
    return torch.optim.AdamW(groups, recipe.learning_rate, eps=recipe.epsilon, fused=True)


def _generator(device: torch.device) -> torch.Generator:
    return torch.cuda.default_generators[device.index] if device.type == "cuda" else torch.default_generator
