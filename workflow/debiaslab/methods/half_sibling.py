"""Half-Sibling Regression (Yang and Feng 2020)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from annotated_types import Gt

from debiaslab.directions import Words
from debiaslab.embedding import Array, Embedding, Match
from debiaslab.methods.base import Method, among
from debiaslab.wordlists import printed


@dataclass(kw_only=True, eq=False, repr=False)
class HalfSiblingRegression(Method):
    """Take from every other word what a ridge regression on the `definitional` words explains of it.

    With those words as the rows of V, x′ = α(VᵀV + αI)⁻¹x. They themselves stay as they are.

    >>> embedding = Embedding(["he", "nurse"], [[1, 0], [4, 3]])
    >>> HalfSiblingRegression(definitional=["he"], alpha=1).fit_transform(embedding)["nurse"]
    array([2., 3.], dtype=float32)
    """

    definitional: Words = printed("direction-a", "direction-b", "weat-star2-a", "weat-star2-b")
    alpha: Annotated[float, Gt(0)] = 60
    match: Match = "fallback"

    uses_whole_vocabulary = False

    def learn(self, embedding: Embedding) -> None:
        found = embedding.find(dict.fromkeys(self.definitional), self.match).require_half("`definitional`")
        rows, first = np.unique(found.rows, return_index=True)  # two spellings may find one word
        _, sizes, self.axes_ = np.linalg.svd(found.vectors[first], full_matrices=False)
        self.explained_ = sizes**2 / (sizes**2 + self.alpha)  # the share of each axis
        self.spared_ = [embedding.row_keys[row] for row in rows]
        self.missing_words_ = sorted(found.missing)

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        axes = self.axes_.astype(vectors.dtype)
        result = vectors - (vectors @ axes.T * self.explained_.astype(vectors.dtype)) @ axes
        spared = among(words, self.spared_)
        result[spared] = vectors[spared]
        return result
