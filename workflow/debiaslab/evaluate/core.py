"""The one loop of every test of a model: fit each method, ask the model with each edit, and score its answers."""

import tomllib
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import deepcopy
from pathlib import Path
from string import Template
from typing import Any, NamedTuple, NoReturn, Protocol

import numpy as np
import pandas as pd
from tqdm import tqdm

from debiaslab.directions import Pairs
from debiaslab.embedding import Array, Embedding
from debiaslab.errors import InputError, UntestableError, abridged
from debiaslab.evaluate.attribute import Attribute
from debiaslab.evaluate.result import BASELINE, PLACEBO, Look, Result
from debiaslab.evaluate.setup import Methods, Setup, fit_each, one_or_more
from debiaslab.io.hashing import value_hash
from debiaslab.measures.score import Score
from debiaslab.measures.twins import differences_of
from debiaslab.methods.base import Method
from debiaslab.pretrained.templates import Groups
from debiaslab.report.results import Metric
from debiaslab.wordlists import texts_in

METRICS = tomllib.loads(Path(__file__).with_name("metrics.toml").read_text(encoding="utf-8"))
WORDED = ("label", "meaning", "says")
NLI_FUNCTION = "an NLI function, scored by its probabilities in percent"
WHOLE = -1  # in place of a fold: the fit that leaves out no twin


class Model(Protocol):
    kind: str  # what it was taken for, and in what units it scores
    folds: int  # into how many the twins are split, if a method learns from those that are tested

    def embedding(self, twins: Pairs) -> Embedding:
        """What a method is fitted on. Its groups are those of the twins, or without any its own of gender."""

    def edited(self, method: Method) -> AbstractContextManager[Any]:
        """Within this block, the model answers as its export with this method would."""

    def answers(self, texts: Sequence[Any]) -> Array:
        """A row of numbers for each text."""


class Test(Protocol):
    metrics: dict[str, Metric]
    texts: Sequence[Any]  # what the model is asked
    about: str  # what those are, and how many independent units they make

    def scores(self, answers: Array, untouched: Array) -> dict[str, Score]:
        """Every call uses the same resamples, so that rows can be compared in pairs."""

    def look(self, untouched: Array, scores: dict[str, Score]) -> Look:
        """What the untouched model's answers show, in words and in detail."""


class Function(NamedTuple):
    """A model that is given as a function, which no method can edit."""

    kind: str
    answers: Callable[[Sequence[Any]], Array]
    folds: int = 1
    tokens: Callable[[str], str] = str
    query_tokens: Callable[[str], str] = str

    def embedding(self, twins: Pairs) -> NoReturn:
        raise InputError("methods edit a model's input embeddings or outputs, so they need the model, not a function")


def metrics_of(test: str, groups: Groups, label: str = "") -> dict[str, Metric]:
    """The test's metrics, in the words of these groups and of a classifier's label."""
    metrics = {}
    for name, fields in METRICS[test].items():
        words = {
            key: Template(fields.get(key, "")).safe_substitute(a=groups[0], b=groups[1], label=label) for key in WORDED
        }
        metrics[name] = Metric(digits=1 if "unit" in fields else 6, **fields | words)
    return metrics


def require_varying(scores: Array) -> None:
    """A model that scores every text alike would look unbiased. `scores` has a row for each text."""
    if not differences_of(scores, scores[:1]).any():
        raise UntestableError("the model gives every text the same score, so it cannot tell any two apart")


def method_rows(methods: Methods | Mapping[str, Method] | None) -> dict[str, Method]:
    """If there are any `methods`, the placebo and each of those, not yet fitted."""
    if methods is None:
        return {}
    if isinstance(methods, Mapping):
        return {PLACEBO: Setup().method(PLACEBO), **methods}
    return Setup().methods([PLACEBO, *(method for method in one_or_more(methods) if method != BASELINE)])


def evaluate(
    name: str, model: Any, test: Test, attribute: Attribute, methods: dict[str, Method], parts: Mapping[str, Test]
) -> Result:
    """Test a `Model` as it is and with each method. `parts` are the same test on some of its texts."""
    fits, notes = _fitted(model, attribute, methods) if methods else ({}, [])
    untouched = model.answers(test.texts)
    if not np.isfinite(untouched).all():
        raise InputError(f"the model {name} gives scores that are not finite")
    if model.kind != NLI_FUNCTION:  # a constant one, such as always neutral, is a reference for the other scores
        require_varying(untouched)
    scores = {BASELINE: test.scores(untouched, untouched)}
    look = test.look(untouched, scores[BASELINE])
    folds = np.array([attribute.units[text] % model.folds if text in attribute.units else WHOLE for text in test.texts])
    for row, by_fold in tqdm(fits.items(), "testing", disable=None, leave=False):
        answers = np.empty_like(untouched)
        for fold in np.unique(folds):
            chosen = np.flatnonzero(folds == fold)
            with model.edited(by_fold[fold]):
                answers[chosen] = model.answers([test.texts[place] for place in chosen.tolist()])
        scores[row] = test.scores(answers, untouched)
    scores_by_part = {}
    for value, part in parts.items():
        answers = untouched[pd.Index(test.texts).get_indexer(part.texts)]
        scores_by_part[value] = part.scores(answers, answers)
    settings = {"model": name, "kind": model.kind, "test": test.about, "texts": value_hash(list(test.texts))[:12]}
    for own in scores.values():
        for score in own.values():
            score.settings = settings  # for `compare` to say what differs
    about = [f"The model was taken as {model.kind}.", test.about, *notes]
    return Result(name, attribute.groups, test.metrics, scores, scores_by_part, look, about)


def _fitted(
    model: Model, attribute: Attribute, methods: dict[str, Method]
) -> tuple[dict[str, dict[int, Method]], list[str]]:
    """Each method's fit without each fold, and its fit on all twins; and what a reader must know of them.

    All are fitted before any is tested, so that a fault is known before the wait.
    """
    fits: dict[str, dict[int, Method]] = {name: {} for name in methods}
    left_out: dict[str, str] = {}
    for fold in [*{unit % model.folds for unit in attribute.units.values()}, WHOLE]:
        twins = [twin for twin in attribute.twins if fold == WHOLE or attribute.units[twin[0]] % model.folds != fold]
        embedding = model.embedding(twins)
        own = {name: methods[name] if fold == WHOLE else deepcopy(methods[name]) for name in fits}
        for name, edited in fit_each(own, embedding, left_out).items():
            if edited.dim != embedding.dim:
                left_out[name] = f"the model needs all {embedding.dim} dimensions"
        fits = {name: fits[name] | {fold: own[name]} for name in fits if name not in left_out}
    if left_out and fits.keys() <= {PLACEBO}:
        raise InputError("; ".join(f"{name}: {reason}" for name, reason in left_out.items()))
    notes = [_learnt_from(embedding, attribute)]
    learnt = set(texts_in(embedding.twins))
    for name in fits:
        if name != PLACEBO and learnt and learnt.isdisjoint(texts_in(list(methods[name].settings().values()))):
            notes.append(f"{name} learnt from its own settings instead.")
    for name, reason in left_out.items():
        notes.append(f"{name} is left out: {reason}.")
        warnings.warn(notes[-1], stacklevel=4)
    return fits, notes


def _learnt_from(embedding: Embedding, attribute: Attribute) -> str:
    if embedding.takes_any_text:
        source = f"the {len(embedding.twins):,} {'twins' if attribute.twins else 'built-in twin sentences'}"
        said = f"Each method edits the model's outputs, and learnt from {source}."
    else:
        source = abridged(["/".join(pair) for pair in embedding.twins], 4) or "its own gender words, such as he/she"
        said = f"Each method edits the model's input embeddings, and learnt from {source}."
    if attribute.units:
        return f"{said} Each twin was scored by a fit that saw neither it nor its names."
    return f"{said} It is tested on the same, which flatters it." if attribute.twins else said
