"""LEACE (Belrose et al. 2023). Neither paper has it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.directions import ManyGroups, Words, orthonormal
from debiaslab.embedding import Array, Embedding, Match
from debiaslab.methods.base import Count
from debiaslab.methods.labelled import LabelledMethod
from debiaslab.wordlists import GENDER_SPECIFIC, HE_SHE


@dataclass(kw_only=True, eq=False, repr=False)
class LEACE(LabelledMethod):
    """The smallest affine change to every word that gives the words that lean to each group the same mean.

    It learns from the same labelled words as INLP, among which the `excluded` words are not. `fit(X, z)` learns from
    a matrix and its rows' classes instead, of which there may be any number. On an encoder, `groups` of several texts
    are the classes themselves.
    """

    groups: ManyGroups = HE_SHE
    excluded: Words = GENDER_SPECIFIC
    class_size: Count = 7_500
    pool_size: Count = 150_000
    match: Match = "fallback"

    def learn(self, embedding: Embedding) -> None:
        self.learn_labels(*self._classes_of(embedding, self.excluded))

    def learn_labels(self, vectors: Array, labels: Array) -> None:
        self.mean_ = vectors.mean(axis=0)
        centred = vectors - self.mean_
        # Whiten, remove the span of the covariances with the classes, and undo the whitening.
        _, spreads, axes = np.linalg.svd(centred, full_matrices=False)
        variances = _shrunk(spreads**2 / len(centred), *centred.shape)
        kept = variances > 1e-12 * variances.max()
        axes = axes[kept]
        scales = np.sqrt(variances[kept])[:, None]
        covariances = centred.T @ (labels[:, None] == np.arange(1, labels.max() + 1))
        span = orthonormal((axes @ covariances / scales).T).T
        self.left_ = axes.T @ (span * scales)
        self.right_ = (span / scales).T @ axes

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        return vectors - (vectors - self.mean_) @ self.right_.T @ self.left_.T


def _shrunk(variances: Array, samples: int, dim: int) -> Array:
    """The covariance's eigenvalues, drawn towards their mean (Bodnar et al. 2014), as LEACE's authors do by default."""
    total = variances.sum()
    spread = variances @ variances - total**2 / dim
    share = min(total**2 / samples / spread, 1) if spread > 0 else 1
    return (1 - share) * variances + share * total / dim
