"""Fit vectors to the counts. A run that resumes from its checkpoint ends exactly as one that was never stopped."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from tqdm import tqdm

from debiaslab.embedding import Array
from debiaslab.errors import InputError, abridged
from debiaslab.glove.counting import RECORD, read_blocks
from debiaslab.glove.parameters import Fitting
from debiaslab.glove.schedule import rounds
from debiaslab.glove.steps import gender_neutral_steps, glove_steps
from debiaslab.io.arrays import Format
from debiaslab.io.checkpoints import CheckpointFile

RECORDS_AT_ONCE = 2**22
CHECKPOINT = Format("GloVe checkpoint", 1)


@dataclass
class State:
    table: Array  # see steps.py
    squares: Array  # AdaGrad's, which GN-GloVe lacks
    direction: Array  # GN-GloVe's, for the present epoch
    blocks_done: int = 0
    losses: list[float] = field(default_factory=list)  # the mean of each epoch that has begun

    @property
    def vectors(self) -> Array:
        words, contexts = np.split(self.table[:, :-1], 2)
        return words + contexts


def sides_of(words: Sequence[str], male: Sequence[str], female: Sequence[str]) -> Array:
    """For each word, 1 if it is a male seed word, −1 if it is a female one, and otherwise 0."""
    if both := sorted(set(male) & set(female)):
        raise InputError(f"the lists of seed words, gn-a and gn-b, both hold {abridged(both)}")
    known, sides = set(words), dict.fromkeys(male, 1) | dict.fromkeys(female, -1)
    for name, seeds in (("gn-a", male), ("gn-b", female)):
        if not seeds:
            raise InputError(f"the list of seed words {name} is empty")
        missing = [word for word in dict.fromkeys(seeds) if word not in known]
        if 2 * len(missing) > len(set(seeds)):
            raise InputError(
                f"the text lacks {len(missing)} of the {len(set(seeds))} seed words in the list {name}, or has them "
                f"too rarely: {abridged(missing)}. Give more text, a lower `min_count`, or a list that suits the text"
            )
    return np.array([sides.get(word, 0) for word in words], np.float32)


def train(
    counts: Path,
    words: int,
    fitting: Fitting,
    sides: Array | None = None,
    *,
    threads: int = 1,
    checkpoint: CheckpointFile | None = None,
) -> State:
    """GloVe, or with the seed words' `sides` GN-GloVe."""
    if saved := checkpoint and checkpoint.load(CHECKPOINT):
        arrays, details = saved
        state = State(arrays["table"], arrays["squares"], arrays["direction"], **details)
        print(f"resuming in epoch {len(state.losses)}", file=sys.stderr)
    else:
        state = _first_state(words, fitting, sides)
    records = counts.stat().st_size // RECORD.itemsize
    blocks = -(-records // RECORDS_AT_ONCE)  # in an epoch
    bar = tqdm(desc="training", total=fitting.epochs * blocks, initial=state.blocks_done, disable=None, leave=False)
    with bar, ThreadPoolExecutor(threads) as pool:
        for epoch in range(state.blocks_done // blocks, fitting.epochs):
            if len(state.losses) == epoch:
                _begin_epoch(state, sides)
            steps = _steps(state, fitting, sides)
            for block in read_blocks(counts, RECORD, RECORDS_AT_ONCE, first=state.blocks_done % blocks):
                state.losses[epoch] += sum(sum(pool.map(steps, shares)) for shares in rounds(block, threads)) / records
                if not np.isfinite(state.losses[epoch]):
                    raise InputError(f"training diverged in epoch {epoch + 1}: lower the `learning_rate`")
                state.blocks_done += 1
                bar.update()
                if checkpoint and checkpoint.is_due:
                    arrays = {"table": state.table, "squares": state.squares, "direction": state.direction}
                    checkpoint.save(CHECKPOINT, arrays, {"blocks_done": state.blocks_done, "losses": state.losses})
            tqdm.write(f"epoch {epoch + 1}/{fitting.epochs}: mean loss {state.losses[epoch]:.4f}")
    return state


def _first_state(words: int, fitting: Fitting, sides: Array | None) -> State:
    uniform = np.random.default_rng(fitting.seed).random((2 * words, fitting.dimensions + 1), np.float32)
    table, nothing = (uniform - 0.5) / fitting.dimensions, np.zeros(0, np.float32)
    if sides is None:
        return State(table, np.ones_like(table), nothing)
    of_rows = np.tile(sides, 2)
    table[:, -2] = np.where(of_rows, of_rows, table[:, -2])
    return State(table, nothing, nothing)


def _begin_epoch(state: State, sides: Array | None) -> None:
    state.losses.append(0.0)
    if sides is not None:
        first_coordinates = state.table[: len(sides), :-2]
        state.direction = first_coordinates[sides > 0].mean(axis=0) - first_coordinates[sides < 0].mean(axis=0)


def _steps(state: State, fitting: Fitting, sides: Array | None) -> Callable[[Array], float]:
    x_max, rate = np.float32(fitting.x_max), np.float32(fitting.learning_rate)
    if sides is None:
        return lambda records: glove_steps(records, state.table, state.squares, x_max, rate)
    pull = np.float32(fitting.learning_rate * fitting.gender_weight)
    return lambda records: gender_neutral_steps(records, state.table, sides, state.direction, x_max, rate, pull)
