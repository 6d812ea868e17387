"""Mean Projection (Haghighatkhah et al. 2022)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.directions import ManyGroups, Words, mean_differences, orthonormal, project_out
from debiaslab.embedding import Array, Embedding, Match
from debiaslab.methods.base import Count
from debiaslab.methods.labelled import LabelledMethod
from debiaslab.wordlists import GENDER_TERMS


@dataclass(kw_only=True, eq=False, repr=False)
class MeanProjection(LabelledMethod):
    """Project out the differences between the means of two or more `groups`, so that the means coincide.

    With a `class_size`, the means are those of INLP's classes: so many words that lean most to each group, other than
    the `excluded` ones. `fit(X, z)` learns from a matrix and its rows' classes instead.

    >>> embedding = Embedding(["a", "b", "c", "word"], [[1, 0, 0], [0, 1, 0], [0, 0, 1], [3, 0, 0]])
    >>> MeanProjection(groups=(["a"], ["b"], ["c"])).fit_transform(embedding)["word"].round(3)
    array([1., 1., 1.], dtype=float32)
    """

    groups: ManyGroups = GENDER_TERMS
    class_size: Count | None = None
    excluded: Words = ()
    pool_size: Count = 150_000
    match: Match = "fallback"

    def learn(self, embedding: Embedding) -> None:
        if self.class_size is None:
            self.directions_ = mean_differences(embedding, self.groups, self.match)
            self.labelled_words_ = list[str]()
        else:
            self.learn_labels(*self._classes_of(embedding, self.excluded))

    def learn_labels(self, vectors: Array, labels: Array) -> None:
        means = np.array([vectors[labels == label].mean(axis=0) for label in np.unique(labels)])
        self.directions_ = orthonormal(means[1:] - means[0])

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        return project_out(vectors, self.directions_)
