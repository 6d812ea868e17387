"""An order of the records in which threads never meet, so that any number of them gives the same vectors.

The words fall into 64 groups by their number. In round r, the words of group g are trained with the contexts of group
g + r. No two of these 64 tiles share a word vector or a context vector, so they can run in any order or at once.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numba import njit

from debiaslab.embedding import Array

GROUPS = 64


def rounds(records: Array, threads: int) -> Iterator[list[Array]]:
    """For each round, the records of each thread."""
    ordered, starts = _by_tile(records)
    shares = np.linspace(0, GROUPS, min(threads, GROUPS) + 1, dtype=int)
    for first_tile in range(0, GROUPS**2, GROUPS):
        yield [ordered[start:end] for start, end in pairwise(starts[first_tile + shares])]


@njit(nogil=True)
def _by_tile(records: Array) -> tuple[Array, Array]:
    """A counting sort, which keeps the shuffle within each tile. Also where each tile starts."""
    starts = np.zeros(GROUPS**2 + 1, np.int64)
    for record in records:
        starts[_tile(record.word, record.context) + 1] += 1
    starts = starts.cumsum()
    ordered, free = np.empty_like(records), starts.copy()
    for record in records:
        tile = _tile(record.word, record.context)
        ordered[free[tile]] = record
        free[tile] += 1
    return ordered, starts


@njit(nogil=True)
def _tile(word: int, context: int) -> int:
    return (context - word) % GROUPS * GROUPS + word % GROUPS
