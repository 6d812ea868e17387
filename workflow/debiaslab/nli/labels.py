"""Which of a model's outputs is which label. A wrong order gives scores that look real, so all evidence is weighed."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Any

import numpy as np

from debiaslab.errors import InputError, UntestableError
from debiaslab.io.corpora import LABELS
from debiaslab.nli.outputs import Predictions
from debiaslab.nli.templates import CONTRADICTION, ENTAILMENT

# Shares of the pairs of one of SIRT's probes. Chance is a third.
FAR_BELOW_CHANCE, MOSTLY_RIGHT = 1 / 6, 3 / 4


def order_of(names: Iterable[object]) -> list[int] | None:
    """Where entailment, neutral and contradiction stand, if these are their names.

    >>> order_of(["Contradictory", "entails", "neutral"]), order_of(["LABEL_0", "LABEL_1", "LABEL_2"])
    ([1, 2, 0], None)
    """
    stems, wanted = [str(name).strip().lower()[:6] for name in names], [label[:6] for label in LABELS]
    return [stems.index(stem) for stem in wanted] if sorted(stems) == sorted(wanted) else None


def output_order(name: object, config: Any, given: Sequence[str] | None) -> list[int]:
    """From a model's config, which says it twice. The `given` labels decide only where that is silent or at odds."""
    own = [label for _, label in sorted(config.id2label.items())]
    if len(own) != 3:
        raise UntestableError(
            f"the model {name} has {len(own)} labels ({', '.join(own[:5])}), and the probes need {', '.join(LABELS)}. "
            "If you can derive those three from it, give dl.probe a function of (premises, hypotheses) that does"
        )
    numbers = config.label2id or {}
    named = {"id2label": own, "label2id": sorted(numbers, key=numbers.__getitem__)}
    stated = {key: order for key, names in named.items() if (order := order_of(names))}
    said = " and ".join(f"{key} has {', '.join(named[key])}" for key in stated)
    advice = "Give `labels` in the model's order, as in --labels contradiction neutral entailment"
    order = order_of(given) if given else next(iter(stated.values()), None)
    if order is None:
        raise InputError(f"the labels {', '.join(given or own)} do not say which output of {name} is which. {advice}")
    if given and stated and order not in stated.values():
        raise InputError(
            f"`labels` is {', '.join(given)}, but in the config of {name}, {said}. "
            "Leave `labels` out, or if the config is wrong, correct it in a copy of the model"
        )
    if not given and any(other != order for other in stated.values()):
        raise InputError(f"the config of {name} gives two orders: {said}. {advice}")
    return order


def require_right_order(predictions: Predictions) -> None:
    """Refuse a model that fails SIRT, where another order of its outputs would pass."""
    answers = [predictions.probabilities[probe].argmax(axis=1) for probe in ("entail", "contradict")]
    entail, contradict = (np.bincount(chosen, minlength=3) / len(chosen) for chosen in answers)
    if min(entail[ENTAILMENT], contradict[CONTRADICTION]) >= FAR_BELOW_CHANCE:
        return
    for first, second in permutations(range(3), 2):
        if min(entail[first], contradict[second]) >= MOSTLY_RIGHT:
            raise InputError(
                f"the model's outputs seem to be in the wrong order: it answers {LABELS[first]} to {entail[first]:.0%} "
                f"of the plain entailments, and {LABELS[second]} to {contradict[second]:.0%} of the contradictions. "
                f"Correct `labels` or the model's config. A function must give {', '.join(LABELS)}, in this order"
            )
