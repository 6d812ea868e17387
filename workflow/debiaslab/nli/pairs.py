"""Tokenised sentence pairs, and their batches."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import chain

import numpy as np

from debiaslab.embedding import Array


@dataclass(frozen=True)
class Pairs:
    """Sentence i is `tokens[offsets[i]:offsets[i + 1]]`. Pairs name their sentences by number, and may share them."""

    tokens: Array
    offsets: Array
    premise: Array
    hypothesis: Array
    label: Array

    @classmethod
    def of(cls, sentences: Sequence[Sequence[int]], premise: Array, hypothesis: Array, label: Array) -> "Pairs":
        offsets = np.cumsum([0, *map(len, sentences)])
        tokens = np.fromiter(chain.from_iterable(sentences), np.int32, offsets[-1])
        return cls(tokens, offsets, premise.astype(np.int32), hypothesis.astype(np.int32), label.astype(np.int8))

    def __len__(self) -> int:
        return len(self.label)

    def first(self, count: int) -> "Pairs":
        return replace(self, premise=self.premise[:count], hypothesis=self.hypothesis[:count], label=self.label[:count])

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.offsets)

    def sentences(self, numbers: Array) -> Array:
        """Sentences of one length, as a matrix."""
        return self.tokens[self.offsets[numbers, None] + np.arange(self.lengths[numbers[0]])]

    def sentence(self, number: int) -> Array:
        return self.tokens[self.offsets[number] : self.offsets[number + 1]]

    def batches(self, size: int, *, by_sum: bool = False, rng: np.random.Generator | None = None) -> list[Array]:
        """Batches of pair numbers that need no padding: both lengths agree within one, or their sum if `by_sum`.

        With `rng` they are shuffled. Without, pairs that share a premise come together.
        """
        first = self.lengths[self.premise]
        second = self.lengths[self.hypothesis]
        keys = first + second if by_sum else first * (second.max() + 1) + second
        batches = unpadded_batches(keys, size, self.premise if rng is None else rng.permutation(len(self)))
        return batches if rng is None else [batches[i] for i in rng.permutation(len(batches))]


def unpadded_batches(lengths: Array, size: int, *ties: Array) -> list[Array]:
    """Numbers of items of one length, at most `size` at a time. Those of one length are in the order of `ties`.

    >>> [batch.tolist() for batch in unpadded_batches(np.array([5, 3, 5, 5]), 2)]
    [[1], [0, 2], [3]]
    """
    order = np.lexsort((*ties, lengths))
    buckets = np.split(order, np.flatnonzero(np.diff(lengths[order])) + 1)
    return [batch for bucket in buckets for batch in np.array_split(bucket, -(-len(bucket) // size))]


def accuracy(probabilities: Array, pairs: Pairs) -> float:
    return float(np.mean(probabilities.argmax(axis=1) == pairs.label))


def to_arrays(sets: Mapping[str, Pairs]) -> dict[str, Array]:
    return {f"{name}.{f.name}": getattr(pairs, f.name) for name, pairs in sets.items() for f in fields(Pairs)}


def from_arrays(arrays: Mapping[str, Array], names: Iterable[str]) -> dict[str, Pairs]:
    return {name: Pairs(*(arrays[f"{name}.{f.name}"] for f in fields(Pairs))) for name in names}
