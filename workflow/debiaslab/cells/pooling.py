"""The scores of a cell's models, one for each training seed: their mean, and its interval."""

from dataclasses import replace
from typing import Any

import numpy as np

from debiaslab.measures import noise
from debiaslab.measures.score import Score


def pooled(scores: list[Score]) -> Score:
    """The mean over training seeds, of the value and of every number in the details."""
    if len(scores) == 1:
        return scores[0]
    intervals = [x.sampling_interval for x in scores if x.sampling_interval]
    return replace(
        next((x for x in scores if not x.is_defined), scores[0]),
        value=float(np.mean([x.value for x in scores])),
        dev_accuracy=_mean([x.dev_accuracy for x in scores]),
        cannot_tell=next((x.cannot_tell for x in scores if x.cannot_tell), ""),
        details=_mean([x.details for x in scores]),
        devices=list(dict.fromkeys(device for x in scores for device in x.devices)),
        caveats=list(dict.fromkeys(caveat for x in scores for caveat in x.caveats)),
        replicates=np.mean([x.replicates for x in scores], axis=0),
        # All seeds score the same sample, so averaging them need not shrink its error.
        sampling_interval=tuple(np.mean(intervals, axis=0).tolist()) if intervals else None,
    )


def trained_interval(scores: list[Score]) -> tuple[float, float] | None:
    """The 95% interval of their mean, over the items and the seeds together, as far as there are several of each."""
    mean = pooled(scores)
    replicates = mean.replicates[np.isfinite(mean.replicates)].tolist()
    sources = [noise.over_seeds([x.value for x in scores])] if len(scores) > 1 else []
    if mean.items is not None:
        if len(replicates) < 2 or mean.items < 2:
            return None
        sources.append(noise.over_items(replicates, mean.items))
    if not sources:
        return None
    lowest, highest = mean.bounds or (-np.inf, np.inf)
    margin = noise.margin(sources)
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
