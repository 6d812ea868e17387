"""A placebo for the debiasing methods."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.directions import project_out
from debiaslab.embedding import Array, Embedding, unit
from debiaslab.methods.base import Method, Seed


@dataclass(kw_only=True, eq=False, repr=False)
class RandomProjection(Method):
    """Remove a random direction from every word. What this does to a score, a method has not earned."""

    random_state: Seed = 0

    uses_whole_vocabulary = False

    def learn(self, embedding: Embedding) -> None:
        self.direction_ = unit(np.random.default_rng(self.random_state).standard_normal(embedding.dim))

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        return project_out(vectors, self.direction_)
