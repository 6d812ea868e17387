"""Ways to find the direction of a concept, and to remove it."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from annotated_types import MinLen

from debiaslab.embedding import Array, Embedding, Match, require_embedding, unit
from debiaslab.errors import InputError

Words = Sequence[str]
Groups = tuple[Words, Words]
ManyGroups = Annotated[Sequence[Words], MinLen(2)]
Pairs = Sequence[tuple[str, str]]
Sets = Sequence[Annotated[Words, MinLen(2)]]  # pairs, or one word for each of more groups


def direction_vectors(embedding: Embedding, words: Words, match: Match) -> Array:
    """The vectors of words that define a direction. Dropping one would change it silently, so all must be there."""
    require_embedding(embedding)
    return embedding.find(words, match).require_all("a direction").vectors


def pair_vectors(embedding: Embedding, pairs: Pairs, match: Match) -> Array:
    """The vectors of `pairs`, shaped (pairs, 2, dimensions)."""
    return direction_vectors(embedding, [word for pair in pairs for word in pair], match).reshape(len(pairs), 2, -1)


def mean_difference(embedding: Embedding, groups: Groups, match: Match) -> Array:
    """The unit vector from the second group's mean to the first's, on raw vectors: he − she, for one word each."""
    first, second = (direction_vectors(embedding, words, match).mean(axis=0) for words in groups)
    if np.linalg.norm(first - second) <= 1e-6 * np.linalg.norm(first):
        raise InputError("the two groups of direction words have the same mean, so they give no direction")
    return unit(first - second)


def mean_differences(embedding: Embedding, groups: ManyGroups, match: Match) -> Array:
    """Orthonormal rows that span the differences between the groups' means."""
    differences = np.array([mean_difference(embedding, (groups[0], other), match) for other in groups[1:]])
    return differences if len(groups) == 2 else orthonormal(differences)


def principal_component(vectors: Array, number: int = 1) -> Array:
    """A principal component of the centred vectors, counting from 1. Its sign is arbitrary."""
    _, spreads, components = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    if number > len(spreads) or spreads[number - 1] <= 1e-6 * np.linalg.norm(vectors):
        raise InputError(f"the direction words span too few dimensions to have a principal component {number}")
    return components[number - 1]


def pair_component(pairs: Array) -> Array:
    """The first principal component of pairs, each centred on its midpoint. It points to the second words."""
    halves = (pairs[:, 1] - pairs[:, 0]) / 2
    component = principal_component(np.concatenate([halves, -halves]))
    return component if halves.sum(axis=0) @ component >= 0 else -component


def set_components(embedding: Embedding, sets: Sets, match: Match) -> Array:
    """Principal components of sets of unit vectors, each centred on its own mean: one fewer than a set has words."""
    vectors = np.array([unit(direction_vectors(embedding, words, match)) for words in sets])
    centred = np.concatenate(list(vectors - vectors.mean(axis=1, keepdims=True)))
    return np.array([principal_component(centred, number) for number in range(1, len(sets[0]))])


def orthonormal(vectors: Array) -> Array:
    """A basis of the rows' span, as rows."""
    _, sizes, basis = np.linalg.svd(vectors, full_matrices=False)
    return basis[sizes > 1e-9 * sizes.max(initial=0)]


def project_out(vectors: Array, directions: Array) -> Array:
    """Remove one unit direction, or several orthonormal ones, from each row."""
    basis = np.atleast_2d(directions).astype(vectors.dtype)
    return vectors - (vectors @ basis.T) @ basis
