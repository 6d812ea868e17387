"""What a measure may be given beside embeddings, and what it gives back."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from debiaslab.embedding import Array


class Budget(NamedTuple):
    examples: int
    epochs: int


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
    inputs: dict[str, str] = field(default_factory=dict)  # the SHA-256 of the data
    devices: list[str] = field(default_factory=list)  # on which its models were trained
    budget: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)


def pooled(readings: list[Reading]) -> Reading:
    """The mean over training seeds. Details are those of the first seed."""
    if len(readings) == 1:
        return readings[0]
    intervals = [x.sampling_interval for x in readings if x.sampling_interval]
    return replace(
        readings[0],
        value=float(np.mean([x.value for x in readings])),
        devices=list(dict.fromkeys(device for x in readings for device in x.devices)),
        replicates=np.mean([x.replicates for x in readings], axis=0),
        # All seeds score the same sample, so averaging them need not shrink its error.
        sampling_interval=tuple(np.mean(intervals, axis=0).tolist()) if intervals else None,
    )


def to_json(readings: list[Reading]) -> str:
    return json.dumps([asdict(reading) for reading in readings], default=lambda array: array.tolist())


def from_json(text: str) -> list[Reading]:
    return [Reading(**fields | {"replicates": np.array(fields["replicates"])}) for fields in json.loads(text)]
