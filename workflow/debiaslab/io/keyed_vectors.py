"""To and from gensim."""

from typing import Any

from debiaslab.embedding import Embedding, require_embedding
from debiaslab.errors import InputError


def from_gensim(vectors: Any) -> Embedding:
    """Wrap gensim's `KeyedVectors`, or a Word2Vec or FastText model's, without copying them where that can be."""
    vectors = getattr(vectors, "wv", vectors)
    if not hasattr(vectors, "key_to_index"):
        raise InputError(f"expected gensim's KeyedVectors, or a model that has them, not {type(vectors).__name__}")
    # gensim leaves a row without a key for each repeated word.
    rows = sorted(vectors.key_to_index.values())
    matrix = vectors.vectors[: len(rows)] if rows == list(range(len(rows))) else vectors.vectors[rows]
    return Embedding([vectors.index_to_key[row] for row in rows], matrix)


def to_gensim(embedding: Embedding) -> Any:
    """A copy as gensim's `KeyedVectors`. gensim is not among debiaslab's dependencies, so install it first."""
    from gensim.models import KeyedVectors

    require_embedding(embedding)
    vectors = KeyedVectors(embedding.dim)
    vectors.add_vectors(list(embedding.words), embedding.vectors.copy())
    return vectors
