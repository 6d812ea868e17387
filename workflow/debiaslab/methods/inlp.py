"""Iterative nullspace projection (Ravfogel et al. 2020), as the OSCaR paper describes it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.directions import ManyGroups, Words, mean_differences, orthonormal, project_out
from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.methods.base import Count, Seed, among
from debiaslab.methods.extremes import are_classes
from debiaslab.methods.labelled import LabelledMethod
from debiaslab.wordlists import GENDER_SPECIFIC, HE_SHE

# A classifier whose decision values are this far inside its margin of 1 has found nothing: its normal is rounding.
VANISHED = 1e-6


@dataclass(kw_only=True, eq=False, repr=False)
class INLP(LabelledMethod):
    """Project out the direction, then for `rounds` rounds the normal of a linear SVM that tells its two ends apart.

    The SVM learns from the `class_size` words at each end, among the first `pool_size` plain words. `protected` words
    are never changed. It stops early once the normal vanishes; `rounds_used_` says when. With three or more `groups`,
    each has a class of words, and a round removes the normal of each class against the rest. `fit(X, z)` learns from
    a matrix and its rows' classes instead, of which there may be any number, and also stops once the SVM
    is no better than chance, since further rounds would only remove what else the rows hold.
    """

    groups: ManyGroups = HE_SHE
    protected: Words = GENDER_SPECIFIC
    rounds: Count = 35
    class_size: Count = 7_500
    pool_size: Count = 150_000
    match: Match = "fallback"
    random_state: Seed = 0

    def learn(self, embedding: Embedding) -> None:
        vectors, labels = self._classes_of(embedding, self.protected)
        if are_classes(embedding, self.groups):
            self._iterate(vectors - vectors.mean(axis=0), labels, np.zeros((0, embedding.dim)))
        else:
            self._iterate(vectors, labels, mean_differences(embedding, self.groups, self.match))
        self._note_missing(embedding, self.protected)

    def learn_labels(self, vectors: Array, labels: Array) -> None:
        """The SVM has no intercept, so it sees centred rows."""
        self._iterate(vectors - vectors.mean(axis=0), labels, np.zeros((0, vectors.shape[1])), until_chance=True)

    def _iterate(self, vectors: Array, labels: Array, directions: Array, *, until_chance: bool = False) -> None:
        from sklearn.svm import LinearSVC

        svm = LinearSVC(fit_intercept=False, dual=False, random_state=self.random_state)
        self.accuracies_: list[float] = []
        for _ in range(self.rounds):
            projected = project_out(vectors, directions)
            normals = project_out(svm.fit(projected, labels).coef_, directions)
            has_vanished = np.sqrt(np.mean((projected @ normals.T) ** 2)) < VANISHED
            if has_vanished or len(directions) + len(normals) >= vectors.shape[1]:
                break
            if until_chance and self.accuracies_ and _is_guessing(svm.predict(projected), labels):
                break
            self.accuracies_.append(float(svm.score(projected, labels)))
            directions = np.concatenate([directions, unit(normals) if len(normals) == 1 else orthonormal(normals)])
        self.directions_ = directions
        self.rounds_used_ = len(self.accuracies_)

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        result = project_out(vectors, self.directions_)
        protected = among(words, self.protected)
        result[protected] = vectors[protected]
        return result


def _is_guessing(predicted: Array, labels: Array) -> bool:
    """Whether the classes' mean recall lies within two standard errors of a guess's, however unequal the classes."""
    sizes = np.bincount(labels)
    recalls = np.bincount(labels, weights=predicted == labels) / sizes
    chance = 1 / len(sizes)
    error = np.sqrt(np.sum(chance * (1 - chance) / sizes)) / len(sizes)
    return bool(recalls.mean() < chance + 2 * error)
