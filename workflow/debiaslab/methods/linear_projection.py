"""Linear projection (Dev and Phillips 2019)."""

from collections.abc import Sequence
from dataclasses import dataclass

from debiaslab.directions import Groups, mean_difference, project_out
from debiaslab.embedding import Array, Embedding, Match
from debiaslab.methods.base import Method
from debiaslab.wordlists import HE_SHE, flattened


@dataclass(kw_only=True, eq=False, repr=False)
class LinearProjection(Method):
    """w′ = w − ⟨w, g⟩g for every word, where g is the unit difference of the two `groups`' means.

    >>> embedding = Embedding(["he", "she", "nurse"], [[1, 1], [-1, 1], [-2, 3]])
    >>> LinearProjection().fit_transform(embedding)["nurse"]
    array([0., 3.], dtype=float32)
    """

    groups: Groups = HE_SHE
    match: Match = "fallback"

    uses_whole_vocabulary = False

    def direction_words(self) -> list[str]:
        return flattened(self.groups)

    def learn(self, embedding: Embedding) -> None:
        self.direction_ = mean_difference(embedding, self.groups, self.match)

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        return project_out(vectors, self.direction_)
