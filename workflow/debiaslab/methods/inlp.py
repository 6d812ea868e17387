"""Iterative nullspace projection (Ravfogel et al. 2020), as the OSCaR paper describes it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.directions import Groups, Words, mean_difference, project_out
from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.methods.base import Count, Method, Seed, among
from debiaslab.methods.extremes import extreme_words
from debiaslab.wordlists import GENDER_SPECIFIC, HE_SHE

# A classifier whose decision values are this far inside its margin of 1 has found nothing: its normal is rounding.
VANISHED = 1e-6


@dataclass(kw_only=True, eq=False, repr=False)
class INLP(Method):
    """Project out the direction, then for `rounds` rounds the normal of a linear SVM that tells its two ends apart.

    The SVM learns from the `class_size` words at each end, among the first `pool_size` plain words. `protected` words
    are never changed. It stops early once the normal vanishes; `rounds_used_` says when.
    """

    groups: Groups = HE_SHE
    protected: Words = GENDER_SPECIFIC
    rounds: Count = 35
    class_size: Count = 7_500
    pool_size: Count = 150_000
    match: Match = "fallback"
    random_state: Seed = 0

    def direction_words(self) -> list[str]:
        return [*self.groups[0], *self.groups[1]]

    def learn(self, embedding: Embedding) -> None:
        from sklearn.svm import LinearSVC

        directions = mean_difference(embedding, self.groups, self.match)[None]
        vectors, labels = extreme_words(embedding, directions[0], self.protected, self.pool_size, self.class_size)
        svm = LinearSVC(fit_intercept=False, dual=False, random_state=self.random_state)
        self.accuracies_: list[float] = []
        for _ in range(min(self.rounds, embedding.dim - 2)):
            projected = project_out(vectors, directions)
            normal = project_out(svm.fit(projected, labels).coef_, directions)
            if np.sqrt(np.mean((projected @ normal.T) ** 2)) < VANISHED:
                break
            self.accuracies_.append(float(svm.score(projected, labels)))
            directions = np.concatenate([directions, unit(normal)])
        self.directions_ = directions
        self.rounds_used_ = len(directions) - 1
        self._note_missing(embedding, self.protected)

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        result = project_out(vectors, self.directions_)
        protected = among(words, self.protected)
        result[protected] = vectors[protected]
        return result
