"""A method of one's own: remove only a part of the direction."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

import debiaslab as dl


@dataclass
class Shrink(dl.Method):
    groups: Sequence[Sequence[str]] = (["he"], ["she"])  # a study fills in its own direction words
    strength: float = 0.5

    def learn(self, embedding: dl.Embedding) -> None:
        first, second = (np.mean([embedding[word] for word in words], axis=0) for words in self.groups)
        self.direction_ = (first - second) / np.linalg.norm(first - second)  # saved, because it ends in _

    def apply(self, words: Sequence[str], vectors: np.ndarray) -> np.ndarray:
        return vectors - self.strength * np.outer(vectors @ self.direction_, self.direction_)
