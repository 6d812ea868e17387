"""What a measure may be given beside embeddings, and what it gives back."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np

from debiaslab.measures import noise
from debiaslab.measures.score import Score

K_MEANS_SEEDS = 10
IN_THE_FIT = "test words also fitted the method"


class Budget(NamedTuple):
    examples: int
    epochs: int


Reading = Score


def shortest_list(lists: Iterable[Iterable[str]], missing: Iterable[str]) -> dict[str, int]:
    """A detail that says how little a bootstrap over these lists has to go on. A lone word is not resampled."""
    sizes = (len(set(words).difference(missing)) for words in lists)
    return {"shortest_list": min((size for size in sizes if size > 1), default=1)}


def pooled(readings: list[Reading]) -> Reading:
    """The mean over training seeds, of the value and of every number in the details."""
    if len(readings) == 1:
        return readings[0]
    intervals = [x.sampling_interval for x in readings if x.sampling_interval]
    return replace(
        next((x for x in readings if np.isnan(x.value)), readings[0]),
        value=float(np.mean([x.value for x in readings])),
        dev_accuracy=_mean([x.dev_accuracy for x in readings]),
        details=_mean([x.details for x in readings]),
        devices=list(dict.fromkeys(device for x in readings for device in x.devices)),
        caveats=list(dict.fromkeys(caveat for x in readings for caveat in x.caveats)),
        replicates=np.mean([x.replicates for x in readings], axis=0),
        # All seeds score the same sample, so averaging them need not shrink its error.
        sampling_interval=tuple(np.mean(intervals, axis=0).tolist()) if intervals else None,
    )


def trained_interval(readings: list[Reading]) -> tuple[float, float] | None:
    """The 95% interval of their mean, over the items and the seeds together, as far as there are several of each."""
    mean = pooled(readings)
    replicates = mean.replicates[np.isfinite(mean.replicates)].tolist()
    sources = [noise.over_seeds([x.value for x in readings])] if len(readings) > 1 else []
    if mean.items is not None:
        if len(replicates) < 2 or mean.items < 2:
            return None
        sources.append(noise.over_items(replicates, mean.items))
    if not sources:
        return None
    (lowest, highest), margin = mean.bounds or (-np.inf, np.inf), noise.margin(sources)
    return max(mean.value - margin, lowest), min(mean.value + margin, highest)


def _mean(values: list[Any]) -> Any:
    """Through dictionaries and lists. What only some seeds say is kept."""
    first = values[0]
    if all(value == first for value in values):
        return first
    if isinstance(first, dict):
        return {key: _mean([x[key] for x in values if key in x]) for value in values for key in value}
    if isinstance(first, list):
        return [_mean(list(parts)) for parts in zip(*values, strict=False)]
    return float(np.mean(values)) if isinstance(first, int | float) else first


def to_json(readings: list[Reading]) -> str:
    return json.dumps([asdict(reading) for reading in readings], default=lambda array: array.tolist())


def from_json(text: str) -> list[Reading]:
    return [Reading(**fields | {"replicates": np.array(fields["replicates"])}) for fields in json.loads(text)]
