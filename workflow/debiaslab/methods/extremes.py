"""The labelled words from which INLP and its successors learn."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from debiaslab.directions import ManyGroups, direction_vectors, mean_difference
from debiaslab.embedding import Array, Embedding, Match
from debiaslab.errors import InputError
from debiaslab.vocabulary import plain_rows, ranked, without


class Labelled(NamedTuple):
    words: list[str]
    vectors: Array
    labels: Array  # from 0


def labelled_words(
    embedding: Embedding, groups: ManyGroups, match: Match, excluded: Collection[str], pool_size: int, class_size: int
) -> Labelled:
    """For each group, the plain words that lean most to it and away from the others' mean.

    The classes hold at most a fifth of the pool together. A word that two groups would get is left out.
    """
    pool = without(embedding, plain_rows(embedding, pool_size), excluded)
    if len(groups) == 2:
        classes = _ends(embedding, pool, mean_difference(embedding, (groups[0], groups[1]), match), class_size)
    else:
        means = np.array([direction_vectors(embedding, words, match).mean(axis=0) for words in groups])
        size = _size(len(pool), len(groups), class_size)
        tops = [ranked(embedding, pool, mean - means.mean(axis=0))[-size:] for mean in means]
        claims = np.bincount(np.concatenate(tops))
        classes = [top[claims[top] == 1] for top in tops]
        if not all(map(len, classes)):
            raise InputError("two of the groups are so alike that the same words lean to both")
    return _labelled(embedding, classes)


def extreme_words(
    embedding: Embedding, direction: Array, excluded: Collection[str], pool_size: int, class_size: int
) -> tuple[Array, Array]:
    """The vectors and 0/1 labels of the plain words at each end of any `direction`."""
    pool = without(embedding, plain_rows(embedding, pool_size), excluded)
    return _labelled(embedding, _ends(embedding, pool, direction, class_size))[1:]


def _ends(embedding: Embedding, pool: Array, direction: Array, class_size: int) -> list[Array]:
    rising = ranked(embedding, pool, direction)
    size = _size(len(rising), 2, class_size)
    return [rising[:size], rising[-size:]]


def _labelled(embedding: Embedding, classes: list[Array]) -> Labelled:
    rows, labels = np.concatenate(classes), np.repeat(range(len(classes)), list(map(len, classes)))
    return Labelled([embedding.words[row] for row in rows], embedding.take(rows).astype(np.float64), labels)


def _size(pool: int, classes: int, most: int) -> int:
    if pool < 5 * classes:
        raise InputError(f"the embedding has {pool} plain, unprotected words: too few to choose biased ones from")
    return min(most, pool // (5 * classes))
