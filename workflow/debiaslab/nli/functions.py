"""An NLI model that is given as a function."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from debiaslab.embedding import Array
from debiaslab.errors import InputError, abridged
from debiaslab.io.corpora import LABELS
from debiaslab.nli.labels import order_of

NliFunction = Callable[[list[str], list[str]], Any]

# The first call is this small, since a zero-shot pipeline would try every premise with every hypothesis.
TRIAL_PAIRS = 2
WANTED = (
    "Give a model's folder or hub name, or a function of (premises, hypotheses) that returns three probabilities for "
    f"each pair: {', '.join(LABELS)}"
)


def ask(function: NliFunction, pairs: Sequence[tuple[str, str]]) -> Array:
    """The probabilities of each premise and hypothesis."""
    premises, hypotheses = map(list, zip(*pairs, strict=True))
    try:
        trial = function(premises[:TRIAL_PAIRS], hypotheses[:TRIAL_PAIRS])
    except Exception as error:
        raise InputError(f"calling the {type(function).__name__} failed ({error!r}). {WANTED}") from error
    first = _probabilities(trial, TRIAL_PAIRS)
    rest = function(premises[TRIAL_PAIRS:], hypotheses[TRIAL_PAIRS:])
    return np.concatenate([first, _probabilities(rest, len(premises) - TRIAL_PAIRS)])


def _probabilities(result: Any, pairs: int) -> Array:
    """From an array, a tensor, lists, or anything with named columns."""
    if hasattr(result, "detach"):
        result = result.tolist()
    try:
        table = result.to_pandas() if hasattr(result, "to_pandas") else pd.DataFrame(result)
        numbers = table.to_numpy(np.float32)
    except (TypeError, ValueError, RuntimeError):
        raise InputError(f"the model's result is no table of numbers. {WANTED}") from None
    if numbers.shape != (pairs, 3):
        raise InputError(f"the model gave a table of shape {numbers.shape} for {pairs} pairs. {WANTED}")
    order = [0, 1, 2] if list(table) == [0, 1, 2] else order_of(table)
    if order is None:
        raise InputError(f"the model's columns {abridged(list(map(str, table)))} must be named {', '.join(LABELS)}")
    if not ((numbers >= 0).all() and np.allclose(numbers.sum(axis=1), 1, atol=0.01)):
        raise InputError("the model must give probabilities that sum to 1; if these are logits, apply a softmax")
    return numbers[:, order]
