"""What every measure gives back."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from debiaslab.embedding import Array
from debiaslab.errors import abridged

Interval = tuple[float, float]


@dataclass(repr=False)
class Score:
    """One number, with all that is needed to judge it. Where the measure is undefined, `value` is NaN for a `reason`.

    Each of the `details` is an attribute too, such as WEAT's `effect_size` and `p_value`.
    """

    value: float
    reason: str = "the measure has no value on these vectors"
    missing_words: list[str] = field(default_factory=list)  # listed, but not used
    notes: dict[str, str] = field(default_factory=dict)  # each substituted spelling and each zero vector

    # Its noise.
    replicates: Array = field(default_factory=lambda: np.zeros(0))  # the value on each resample
    resampled: Any = None  # what was resampled; two scores that agree in this were given the same draws
    items: int | None = None  # how many independent items that is: of several lists, the shortest
    splits: int | None = None  # the replicates are so many halvings of the lists, and no bootstrap
    draws: list[float] = field(default_factory=list)  # the value with each seed of k-means
    share_of: int | None = None  # the value is a share of so many words, which cannot be resampled
    standard_error: float | None = None
    sampling_interval: Interval | None = None  # 95%, for a probe that was scored on a sample
    bounds: Interval | None = None  # that the value cannot pass

    # What it rests on.
    scored: int | None = None  # so many of the `total` items
    total: int | None = None
    test_words: list[str] = field(default_factory=list)  # of a test of the concept, and not of general quality
    test_lists: list[list[str]] = field(default_factory=list)  # the same words, if they came as lists
    words_in_fit: tuple[int, int] | None = None  # so many, of so many test words, also fitted the method
    dev_accuracy: float | None = None  # of the model that was probed
    cannot_tell: str = ""  # why the value can support no claim

    # For the record.
    details: dict[str, Any] = field(default_factory=dict)  # further numbers, or a figure's points
    settings: dict[str, Any] = field(default_factory=dict)  # conventions that a table need not spell out
    inputs: dict[str, str] = field(default_factory=dict)  # the SHA-256 of the data
    devices: list[str] = field(default_factory=list)  # on which its models were trained
    budget: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)

    @property
    def is_defined(self) -> bool:
        return not np.isnan(self.value)

    @property
    def interval(self) -> Interval | None:
        """The central 95% of the replicates that are defined."""
        defined = self.replicates[np.isfinite(self.replicates)]
        if not (self.is_defined and len(defined)):
            return None
        low, high = np.percentile(defined, [2.5, 97.5]).tolist()
        return low, high

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("details", ()):  # a copy is asked before it has any
            raise AttributeError(f"this score has no {name}")
        return self.details[name]

    def __repr__(self) -> str:
        parts = [f"{self.value:.4g}" if self.is_defined else f"undefined: {self.reason}"]
        if self.interval:
            parts.append("interval=[{:.4g}, {:.4g}]".format(*self.interval))
        parts += [f"{name}={x:.4g}" for name, x in self.details.items() if isinstance(x, float) and x != self.value]
        if self.missing_words:
            parts.append(f"missing: {abridged(self.missing_words, 5)}")
        return f"<Score {', '.join(parts)}>"
