"""What is asked of every method, whoever wrote it and whoever calls it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from debiaslab.embedding import Array, Embedding
from debiaslab.errors import InputError

Apply = Callable[[Sequence[str], Array], Array]


class Trial(NamedTuple):
    """Some rows, and what a method made of them."""

    words: Sequence[str]
    before: Array
    after: Array


def checked(name: str, apply: Apply) -> Apply:
    """`apply`, refusing a result of the wrong shape, or one that is not finite."""
    widths: set[int] = set()

    def checked_apply(words: Sequence[str], vectors: Array) -> Array:
        result = np.asarray(apply(words, vectors))
        if result.ndim != 2 or len(result) != len(words) or result.dtype.kind not in "fiu" or not result.shape[1]:
            found = f"{result.dtype} values of shape {result.shape}"
            raise InputError(f"{name}.apply must give a row of numbers for each of {len(words)} words, not {found}")
        widths.add(result.shape[1])
        if len(widths) > 1:
            raise InputError(f"{name}.apply gives rows of different lengths: {sorted(widths)}")
        with np.errstate(over="ignore", invalid="ignore"):
            result = result.astype(np.float32, copy=False)
            sums = result @ np.full(result.shape[1], 2.0**-20, np.float32)  # one quick pass, which cannot overflow
        if not np.isfinite(sums).all():
            raise InputError(f"{name}.apply gives NaN or infinity for {words[int(np.isfinite(sums).argmin())]!r}")
        return result

    return checked_apply


def trials(embedding: Embedding, apply: Apply) -> Iterator[Trial]:
    for rows, block in embedding.blocks(len(embedding.row_keys)):
        words = embedding.row_keys[rows]
        yield Trial(words, block.copy(), np.asarray(apply(words, block)))


def first_change(embedding: Embedding, apply: Apply) -> Trial | None:
    return next((trial for trial in trials(embedding, apply) if not np.array_equal(trial.before, trial.after)), None)


def require_same(name: str, trial: Trial, apply: Apply, unsaved: list[str]) -> None:
    """`apply` is that of the method's saved copy."""
    try:
        again = np.asarray(apply(trial.words, trial.before.copy()))
        same = again.shape == trial.after.shape and np.allclose(again, trial.after, atol=1e-6 * np.abs(again).max())
        fault = "" if same else "gives other vectors"
    except Exception as error:  # the user's code may raise anything
        fault = f"fails with {error!r}"
    if fault:
        lost = f"It lacks {', '.join(unsaved)}: only" if unsaved else "`apply` must not be random, and only"
        raise InputError(f"a saved copy of {name} {fault}. {lost} attributes whose names end in _ are saved")
