"""How a table calls a measure."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from debiaslab.errors import CoverageError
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


@dataclass(frozen=True)
class Measure:
    compute: Callable[..., Score]
    defaults: dict[str, Any] = field(default_factory=dict)  # of a table's settings, where they are not the library's
    whole_vocabulary: bool = False  # whether an excerpt of the embedding would give another value
    ranks_words: bool = False  # whether it chooses the most biased words of the original
    reads_probes: bool = False

    @cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return dict(inspect.signature(self.compute).parameters)  # the original cannot be pickled

    @cached_property
    def reads(self) -> list[str]:
        """What it is given. Nothing else of the row or the study enters its key."""
        return [name for name in self.parameters if name in GIVEN and name not in self.defaults]

    @property
    def trained(self) -> str | None:
        """Which trained model's output it reads, if any."""
        return next((name for name in ("predictions", "professions", "coref") if name in self.reads), None)

    @property
    def reads_corpus(self) -> bool:
        """Whether that model is trained on the cell's `corpus`."""
        return self.trained in ("predictions", "professions")

    def check(self, settings: Mapping[str, Any]) -> None:
        """Raise a TypeError if the settings do not fit."""
        inspect.signature(self.compute).bind(**dict.fromkeys(self.reads), **self.defaults | dict(settings))

    def score(self, given: Mapping[str, Any], settings: Mapping[str, Any], match: str = "exact") -> Score:
        """Words are taken as written unless the settings have a `match`. Too few of them make the score undefined."""
        matching = {"match": match} if "match" in self.parameters else {}
        try:
            return self.compute(**{x: given[x] for x in self.reads}, **matching | self.defaults | dict(settings))
        except CoverageError as error:
            return Score(np.nan, str(error), error.missing_words)
