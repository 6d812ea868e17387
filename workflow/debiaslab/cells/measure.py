"""How a table calls a measure."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args, get_origin

import numpy as np

from debiaslab.errors import CoverageError, InputError, require_known
from debiaslab.measures.clustering import biased_words
from debiaslab.measures.score import Score

# A measure's parameters of these names are given by the row and the study. The others are the table's settings.
GIVEN = (
    "embedding",  # the row's vectors, as its method leaves them
    "original",  # the table's undebiased vectors
    "method",  # the row's fitted method, or None
    "predictions",  # those of one of the row's NLI models; the cell is the mean over their seeds
    "professions",  # the row's `Professions`
    "coref",  # the row's `CorefScores`
    "paper_budget",  # the `Budget` with which the paper trained
    "shares",  # for some of the probe's premises, their share of the first side
    "seed",  # the study's
    "random_state",  # the same, by scikit-learn's name
    "bootstrap",  # the study's number of resamples
    "min_coverage",  # the study's `min_analogy_coverage`
)
RANKING = list(inspect.signature(biased_words).parameters)[1:]


class Budget(NamedTuple):
    examples: int
    epochs: int


@dataclass(frozen=True)
class Measure:
    compute: Callable[..., Score]
    defaults: dict[str, Any] = field(default_factory=dict)  # of a table's settings, where they are not the library's
    whole_vocabulary: bool = False  # whether an excerpt of the embedding would give another value
    ranks_words: bool = False  # its X and Y are the original's `biased_words`, whose settings it takes too
    reads_probes: bool = False

    @cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return dict(inspect.signature(self.compute).parameters)  # the original cannot be pickled

    @cached_property
    def reads(self) -> list[str]:
        """What it is given. Nothing else of the row or the study enters its key."""
        names = [name for name in self.parameters if name in GIVEN and name not in self.defaults]
        return [*names, "original"] if self.ranks_words else names

    @property
    def trained(self) -> str | None:
        """Which trained model's output it reads, if any."""
        return next((name for name in ("predictions", "professions", "coref") if name in self.reads), None)

    @property
    def reads_corpus(self) -> bool:
        """Whether that model is trained on the cell's `corpus`."""
        return self.trained in ("predictions", "professions")

    def check(self, settings: Mapping[str, Any]) -> None:
        """Refuse a missing or unknown setting, or a value that is none of the choices."""
        own = self._own(self.defaults | dict(settings))
        given = [x for x in self.reads if x in self.parameters] + (["X", "Y"] if self.ranks_words else [])
        try:
            inspect.signature(self.compute).bind(**dict.fromkeys(given), **own)
        except TypeError as error:
            raise InputError(str(error).rpartition("() ")[2]) from None
        for name, value in own.items():
            hint = self.parameters[name].annotation
            if get_origin(hint) is Literal:
                require_known(name, value, get_args(hint))

    def score(self, given: Mapping[str, Any], settings: Mapping[str, Any], match: str = "exact") -> Score:
        """`match` holds unless the settings have their own. Too few words in the embedding make the score undefined."""
        usual = {name: x.default for name, x in self.parameters.items() if name not in self.reads}
        if "match" in usual or self.ranks_words:
            usual["match"] = match
        conventions = {name: x for name, x in usual.items() if isinstance(x, str | int | float)} | self.defaults
        chosen: dict[str, Any] = conventions | dict(settings)
        arguments = self._own(chosen) | {name: given[name] for name in self.reads if name in self.parameters}
        try:
            if self.ranks_words:
                ranking = {name: x for name, x in chosen.items() if name in RANKING}
                arguments["X"], arguments["Y"] = biased_words(given["original"], **ranking)
            score = self.compute(**arguments)
        except CoverageError as error:
            score = Score(np.nan, str(error), error.missing_words)
        return replace(score, settings={name: chosen[name] for name in conventions} | score.settings)

    def _own(self, settings: dict[str, Any]) -> dict[str, Any]:
        return {name: x for name, x in settings.items() if not (self.ranks_words and name in RANKING)}
