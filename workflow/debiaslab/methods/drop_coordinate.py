"""GN-GloVe(w_a) (Zhao et al. 2018)."""

from collections.abc import Sequence

from debiaslab.embedding import Array, Embedding
from debiaslab.methods.base import Method


class DropLastCoordinate(Method):
    """Drop the coordinate that GN-GloVe reserves for gender. On any other embedding this debiases nothing."""

    def learn(self, embedding: Embedding) -> None:
        """There is nothing to learn."""

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        return vectors[:, :-1]
