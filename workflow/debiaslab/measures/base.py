"""What the results of all measures share."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Array, Embedding, Found, Match, require_embedding
from debiaslab.errors import CoverageError, abridged


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """`missing_words` were listed but not used. `notes` gives each substituted spelling and each zero vector."""

    missing_words: list[str] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)

    def __repr__(self) -> str:
        """The numbers first, and rounded. Of long lists, only a sample."""
        own = {x.name: getattr(self, x.name) for x in fields(self)[2:] if x.repr}
        shown = [f"{name}={_brief(value)}" for name, value in own.items() if not isinstance(value, dict | list | None)]
        missing = [f"missing: {abridged(self.missing_words, 5)}"] if self.missing_words else []
        return f"<{type(self).__name__} {', '.join(shown + missing)}>"


def _brief(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_brief, value))}]"
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def find_lists(embedding: Embedding, match: Match, **lists: Words) -> tuple[list[Found], dict[str, Any]]:
    """Look up each list, requiring half of it. Also return the fields of a `Result`."""
    require_embedding(embedding)
    found = [embedding.find(words, match) for words in lists.values()]
    missing = list(dict.fromkeys(word for part in found for word in part.missing))
    try:
        for name, part in zip(lists, found, strict=True):
            part.require_half(f"list {name}")
    except CoverageError as error:
        raise CoverageError(str(error), missing) from None
    return found, {"missing_words": missing, "notes": {k: v for part in found for k, v in part.notes.items()}}


def find_items(
    embedding: Embedding, items: Sequence[tuple[str, ...]], match: Match, min_coverage: float = 0.5
) -> tuple[Array, dict[str, Any]]:
    """The rows of each benchmark item's words, -1 where one is missing. That share of the items must be complete."""
    require_embedding(embedding)
    found = embedding.find(dict.fromkeys(word for item in items for word in item), match)
    row_of = dict(zip(found.words, found.rows.tolist(), strict=True))
    rows = np.array([[row_of.get(word, -1) for word in item] for item in items], dtype=np.int64)
    complete = np.count_nonzero((rows >= 0).all(axis=-1)) if items else 0
    if complete < max(min_coverage * len(items), 1):
        covered = f"the embedding covers only {complete:,} of {len(items):,} items"
        raise CoverageError(f"{covered}; it lacks {found.lacking()}" if items else covered, found.missing)
    return rows, {"missing_words": found.missing, "notes": found.notes}


def resampling_weights(size: int, draws: int, rng: np.random.Generator) -> Array:
    """For each bootstrap draw, the share of the resample that each of `size` items makes up."""
    return rng.multinomial(size, np.full(size, 1 / size), draws) / size


def numbered(labels: Sequence[Hashable]) -> Array:
    """
    >>> numbered(["b", "a", "b"]).tolist()
    [0, 1, 0]
    """
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels])


def resampled_means(values: Array, groups: Array, draws: int, random_state: int) -> Array:
    """Bootstrap replicates of a mean. Values with the same group number are drawn together."""
    sums, counts = np.bincount(groups, values), np.bincount(groups)
    weights = resampling_weights(len(sums), draws, np.random.default_rng(random_state))
    return weights @ sums / (weights @ counts)


def percentile_interval(replicates: Array) -> tuple[float, float] | None:
    """The central 95% of the bootstrap replicates that are defined."""
    defined = replicates[np.isfinite(replicates)]
    if not len(defined):
        return None
    low, high = np.percentile(defined, [2.5, 97.5])
    return float(low), float(high)


@dataclass(frozen=True, kw_only=True, repr=False)
class Score(Result):
    """One number with its 95% bootstrap interval. It is NaN where the measure is undefined."""

    value: float
    interval: tuple[float, float] | None
    replicates: Array = field(repr=False)


def scored(values: Array, coverage: dict[str, Any]) -> Score:
    """From the values under `weights_of`: the first is the score, and the others are its replicates."""
    interval = None if np.isnan(values[0]) else percentile_interval(values[1:])
    return Score(value=float(values[0]), interval=interval, replicates=values[1:], **coverage)


def weights_of(sizes: Iterable[int], bootstrap: int, random_state: int) -> list[Array]:
    """For lists of these sizes: a row of equal weights, and then one for each resample."""
    rng, weights = np.random.default_rng(random_state), []
    for size in sizes:
        places = rng.integers(size, size=(bootstrap, size)) + size * np.arange(bootstrap)[:, None]
        counts = np.bincount(places.ravel(), minlength=bootstrap * size).reshape(bootstrap, size)
        weights.append(np.concatenate([np.ones((1, size)), counts]) / size)
    return weights
