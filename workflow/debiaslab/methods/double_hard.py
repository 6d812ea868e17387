"""Double-Hard Debias (Wang et al. 2020), as its code does it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.directions import Groups, Pairs, Words, pair_component, pair_vectors, project_out
from debiaslab.embedding import Array, Embedding, Match
from debiaslab.errors import InputError
from debiaslab.measures.clustering import biased_words, two_means_accuracy
from debiaslab.methods.base import Count, Method, Seed
from debiaslab.wordlists import GENDER_SPECIFIC, HE_SHE, flattened, printed

WIDEST_FOR_SCATTER = 1024


@dataclass(kw_only=True, eq=False, repr=False)
class DoubleHard(Method):
    """Remove the mean, one principal component u of the vocabulary, and then the pairs' direction, from every word.

    w̃ = w − μ − ⟨u, w⟩u, with the uncentred w in the product, as in the authors' code. Nothing is protected, equalised
    or normalised. `component` fixes u, counting from 1. Otherwise the first `candidates` components are tried, and the
    one is kept after which k-means is worst at separating the `top` most biased words of each side.
    """

    component: Count | None = None
    candidates: Count = 20
    top: Count = 1_000
    definitional_pairs: Pairs = printed("definitional-pairs")
    groups: Groups = HE_SHE
    excluded: Words = GENDER_SPECIFIC
    match: Match = "fallback"
    random_state: Seed = 1

    def direction_words(self) -> list[str]:
        return flattened([self.definitional_pairs, self.groups])

    def learn(self, embedding: Embedding) -> None:
        if self.component and self.component > embedding.dim:
            raise InputError(f"there is no component {self.component} in {embedding.dim} dimensions")
        self.pairs_ = pair_vectors(embedding, self.definitional_pairs, self.match)
        self.mean_, self.components_ = vocabulary_components(embedding, max(self.candidates, self.component or 0))
        self.accuracies_: list[float] = []
        self.labelled_words_: list[str] = []
        if self.component is None:
            biased = biased_words(embedding, self.top, groups=self.groups, excluded=self.excluded, match=self.match)
            self.accuracies_ = self.accuracy_by_component(*(embedding.find(side).vectors for side in biased))
            self.labelled_words_ = [*biased[0], *biased[1]]
        self.component_ = self.component or int(np.argmin(self.accuracies_)) + 1

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        return self._debiased(vectors, self.components_[self.component_ - 1])

    def accuracy_without(self, component: int, first: Array, second: Array) -> float:
        """How well k-means tells two sets of raw vectors apart after debiasing them with `component`."""
        u = self.components_[component - 1]
        return two_means_accuracy(self._debiased(first, u), self._debiased(second, u), self.random_state)

    def accuracy_by_component(self, first: Array, second: Array) -> list[float]:
        return [self.accuracy_without(i + 1, first, second) for i in range(min(self.candidates, len(self.components_)))]

    def _debiased(self, vectors: Array, component: Array) -> Array:
        # The mean cancels within a pair.
        direction = pair_component(project_out(self.pairs_, component))
        return project_out(project_out(vectors, component) - self.mean_.astype(vectors.dtype), direction)


def vocabulary_components(embedding: Embedding, count: int | None = None) -> tuple[Array, Array]:
    """The mean and the first principal components of all rows, from sums over blocks: the matrix is never copied."""
    if count and embedding.dim > max(WIDEST_FOR_SCATTER, 4 * count):
        return _few_components(embedding, count)
    # Summing around a rough mean avoids subtracting two large, nearly equal numbers.
    shift = embedding.take(slice(0, 1000)).mean(axis=0, dtype=np.float64)
    total = np.zeros(embedding.dim)
    scatter = np.zeros((embedding.dim, embedding.dim))
    for _, block in embedding.blocks():
        shifted = block - shift
        total += shifted.sum(axis=0)
        scatter += shifted.T @ shifted
    offset = total / len(embedding)
    _, rising = np.linalg.eigh(scatter / len(embedding) - np.outer(offset, offset))
    return shift + offset, rising.T[::-1][:count].copy()


def _few_components(embedding: Embedding, count: int) -> tuple[Array, Array]:
    """By Lanczos's method, which needs only products with the covariance."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    mean = np.zeros(embedding.dim)
    for _, block in embedding.blocks():
        mean += block.sum(axis=0, dtype=np.float64) / len(embedding)

    def times(vector: Array) -> Array:
        product = np.zeros(embedding.dim)
        single = vector.astype(np.float32)
        for _, block in embedding.blocks():
            along = block @ single - np.float32(mean @ vector)
            product += along @ block - along.sum() * mean
        return product

    start = np.random.default_rng(0).standard_normal(embedding.dim)
    _, rising = eigsh(LinearOperator((embedding.dim,) * 2, times, dtype=np.float64), count, v0=start, tol=1e-6)
    return mean, rising.T[::-1].copy()
