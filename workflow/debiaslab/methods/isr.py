"""Iterative Subspace Rectification (Aboagye et al. 2023), OSCaR's successor."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from debiaslab.directions import Groups, direction_vectors
from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.methods.base import Count, Method
from debiaslab.methods.oscar import OSCaR, plane_of
from debiaslab.wordlists import GENDER_TERMS, flattened, printed


@dataclass(kw_only=True, eq=False, repr=False)
class ISR(Method):
    """OSCaR's turn about a centre, repeated until the differences of two pairs of groups are orthogonal.

    Each round takes its two directions from the means of `groups` and of `concept_groups`, as the rounds before it
    left them. The `center` is the mean of `all` four means, or as in the `released` code the mean of the two concept
    groups' unit means, which lies near the origin.
    """

    groups: Groups = GENDER_TERMS
    concept_groups: Groups = (printed("weat2-a"), printed("weat2-b"))
    rounds: Count = 10
    center: Literal["all", "released"] = "all"
    match: Match = "fallback"

    uses_whole_vocabulary = False

    def direction_words(self) -> list[str]:
        return flattened([self.groups, self.concept_groups])

    def learn(self, embedding: Embedding) -> None:
        sets = [direction_vectors(embedding, words, self.match) for words in (*self.groups, *self.concept_groups)]
        rounds = []
        for _ in range(self.rounds):
            x, y, a, b = (vectors.mean(axis=0) for vectors in sets)
            centre = (x + y + a + b) / 4 if self.center == "all" else (unit(a) + unit(b)) / 2
            first = unit(x - y)
            second = unit(a - b)
            plane, angle = plane_of(first, second if first @ second >= 0 else -second)
            sets = [OSCaR().turn_in(plane, angle).apply([], vectors - centre) + centre for vectors in sets]
            rounds.append((centre, plane, angle))
        self.centres_, self.planes_, self.angles_ = map(np.array, zip(*rounds, strict=True))

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        for turn, centre in zip(self.turns(), self.centres_.astype(vectors.dtype), strict=True):
            vectors = turn.apply(words, vectors - centre)
            vectors += centre
        return vectors

    def turns(self) -> list[OSCaR]:
        return [OSCaR().turn_in(plane, angle) for plane, angle in zip(self.planes_, self.angles_.tolist(), strict=True)]
