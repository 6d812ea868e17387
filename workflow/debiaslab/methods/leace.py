"""LEACE (Belrose et al. 2023), from the concept-erasure package. Neither paper has it."""

from collections.abc import Sequence
from dataclasses import dataclass

from debiaslab.directions import Groups, Words, mean_difference
from debiaslab.embedding import Array, Embedding, Match
from debiaslab.methods.base import Count, Method
from debiaslab.methods.extremes import extreme_words
from debiaslab.wordlists import GENDER_SPECIFIC, HE_SHE


@dataclass(kw_only=True, eq=False, repr=False)
class LEACE(Method):
    """The smallest affine change to every word that gives the two ends of the direction the same mean.

    It learns from the same labelled words as INLP, among which the `excluded` words are not.
    """

    groups: Groups = HE_SHE
    excluded: Words = GENDER_SPECIFIC
    class_size: Count = 7_500
    pool_size: Count = 150_000
    match: Match = "fallback"

    def direction_words(self) -> list[str]:
        return [*self.groups[0], *self.groups[1]]

    def learn(self, embedding: Embedding) -> None:
        import torch
        from concept_erasure import LeaceEraser

        direction = mean_difference(embedding, self.groups, self.match)
        vectors, labels = extreme_words(embedding, direction, self.excluded, self.pool_size, self.class_size)
        # The package's trace constraint blends in another projection; without it the change is the smallest one.
        eraser = LeaceEraser.fit(torch.from_numpy(vectors), torch.from_numpy(labels), constrain_cov_trace=False)
        self.mean_, self.left_, self.right_ = (x.numpy() for x in (eraser.bias, eraser.proj_left, eraser.proj_right))

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        return vectors - (vectors - self.mean_) @ self.right_.T @ self.left_.T
