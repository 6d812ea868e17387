"""The labelled words from which INLP and LEACE learn."""

from collections.abc import Collection

import numpy as np

from debiaslab.embedding import Array, Embedding
from debiaslab.errors import InputError
from debiaslab.vocabulary import plain_rows, ranked, without


def extreme_words(
    embedding: Embedding, direction: Array, excluded: Collection[str], pool_size: int, class_size: int
) -> tuple[Array, Array]:
    """The vectors and 0/1 labels of the plain words at each end of `direction`, at most a tenth of the pool each."""
    pool = ranked(embedding, without(embedding, plain_rows(embedding, pool_size), excluded), direction)
    size = min(class_size, len(pool) // 10)
    if size < 1:
        raise InputError(f"the embedding has {len(pool)} plain, unprotected words: too few to choose biased ones from")
    return embedding.take(np.concatenate([pool[:size], pool[-size:]])).astype(np.float64), np.repeat([0, 1], size)
