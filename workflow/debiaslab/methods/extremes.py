"""The labelled words from which INLP and its successors learn."""

from collections.abc import Collection

import numpy as np

from debiaslab.directions import ManyGroups, direction_vectors, mean_difference
from debiaslab.embedding import Array, Embedding, Match
from debiaslab.errors import InputError
from debiaslab.vocabulary import plain_rows, ranked, without


def are_classes(embedding: Embedding, groups: ManyGroups) -> bool:
    """Whether the groups are samples of texts. One text a side, like he and she, only gives a direction."""
    return embedding.takes_any_text and any(len(texts) > 1 for texts in groups)


def labelled_words(
    embedding: Embedding, groups: ManyGroups, match: Match, excluded: Collection[str], pool_size: int, class_size: int
) -> tuple[list[str], Array, Array]:
    """An encoder's groups of texts, or else the words that lean most to each group, with vectors and labels."""
    if are_classes(embedding, groups):
        classes = [embedding.find(texts).require_all("a class").rows for texts in groups]
    else:
        pool = without(embedding, plain_rows(embedding, pool_size), excluded)
        classes = _leaning(embedding, pool, groups, match, class_size)
    rows = np.concatenate(classes)
    labels = np.repeat(range(len(classes)), list(map(len, classes)))
    return [embedding.row_keys[row] for row in rows], embedding.take(rows).astype(np.float64), labels


def _leaning(embedding: Embedding, pool: Array, groups: ManyGroups, match: Match, class_size: int) -> list[Array]:
    """For each group, the rows of `pool` that lean most to it and away from the others' mean.

    The classes hold at most a fifth of the pool together. A word that two groups would get is left out.
    """
    if len(groups) == 2:
        rising = ranked(embedding, pool, mean_difference(embedding, (groups[0], groups[1]), match))
        size = _size(len(rising), 2, class_size)
        return [rising[:size], rising[-size:]]
    means = np.array([direction_vectors(embedding, words, match).mean(axis=0) for words in groups])
    size = _size(len(pool), len(groups), class_size)
    tops = [ranked(embedding, pool, mean - means.mean(axis=0))[-size:] for mean in means]
    claims = np.bincount(np.concatenate(tops))
    classes = [top[claims[top] == 1] for top in tops]
    if not all(map(len, classes)):
        raise InputError("two of the groups are so alike that the same words lean to both")
    return classes


def _size(pool: int, classes: int, most: int) -> int:
    if pool < 5 * classes:
        raise InputError(f"the embedding has {pool} plain, unprotected words: too few to choose biased ones from")
    return min(most, pool // (5 * classes))
