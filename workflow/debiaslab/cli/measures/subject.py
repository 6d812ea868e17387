"""What a cell's measure is given, and what it gives back."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from debiaslab.cli.steps.reading import fitted_method, open_variant
from debiaslab.embedding import Array, Embedding
from debiaslab.methods.base import Method


@dataclass
class Subject:
    """A row's vectors, or the output of one of its trained models."""

    seed: int
    bootstrap: int
    variant: dict[str, Any] = field(default_factory=dict)
    original: dict[str, Any] = field(default_factory=dict)
    run: str = ""
    paper_budget: dict[str, int] = field(default_factory=dict)  # the paper's training `examples` and `epochs`

    @cached_property
    def embedding(self) -> Embedding:
        return open_variant(self.variant)

    @cached_property
    def original_embedding(self) -> Embedding:
        return open_variant(self.original)

    @cached_property
    def method(self) -> Method | None:
        return fitted_method(self.variant)


@dataclass
class Reading:
    """`value`, the intervals and `replicates` are not yet in the table's units. A NaN `value` needs a `reason`."""

    value: float
    reason: str = "the measure has no value on these vectors"
    missing_words: list[str] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    replicates: Array = field(default_factory=lambda: np.zeros(0))
    resampled: Any = None  # identifies the items behind the replicates
    sampling_interval: tuple[float, float] | None = None
    details: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)  # conventions that the table did not spell out
    inputs: dict[str, str] = field(default_factory=dict)
    budget: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
