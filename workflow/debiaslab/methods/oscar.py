"""OSCaR, as Dev et al. 2021 print it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from debiaslab.directions import Groups, Words, direction_vectors, mean_difference, principal_component
from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.errors import InputError
from debiaslab.methods.base import Count, Method
from debiaslab.wordlists import HE_SHE, flattened, printed


@dataclass(kw_only=True, eq=False, repr=False)
class OSCaR(Method):
    """Make two directions orthogonal by a graded rotation of their plane.

    v₁ is the difference of `groups`. v₂ is a principal `component` of the `concept` words, or `concept_direction` if
    given. With θ′ the angle between them and ψ a word's angle from v₁ in the plane, modulo π, the word turns by
    (π/2 − θ′) · min(ψ/θ′, (π − ψ)/(π − θ′)). This is the paper's four cases without their gaps. Lengths are kept,
    v₁ stays, and the signs of v₁ and v₂ do not matter.

    >>> embedding = Embedding(["he", "she", "nurse"], [[1, 0], [-1, 0], [3, 4]])
    >>> turned = OSCaR(concept_direction=[3, 4]).fit_transform(embedding)
    >>> np.allclose(turned["nurse"], [0, 5], atol=1e-5)
    True
    """

    groups: Groups = HE_SHE
    concept: Words = printed("concept")
    component: Count = 1
    concept_direction: Sequence[float] | np.ndarray | None = None
    match: Match = "fallback"

    uses_whole_vocabulary = False

    def direction_words(self) -> list[str]:
        return flattened([self.groups, self.concept if self.concept_direction is None else ()])

    def learn(self, embedding: Embedding) -> None:
        first = mean_difference(embedding, self.groups, self.match)
        self.turn_in(*plane_of(first, self._second_direction(embedding, first)))

    def turn_in(self, plane: Array, angle: float) -> Self:
        self.plane_ = plane
        self.angle_ = angle
        # The turn peaks at `amplitude_` where ψ = `knot_`; ψ is read along `reading_`, here the plane itself.
        self.reading_ = plane
        self.amplitude_ = np.pi / 2 - angle
        self.knot_ = angle
        return self

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        """A rank-2 update: the plane's coordinates are replaced by the turned ones."""
        reading = self.reading_.astype(vectors.dtype)
        plane = self.plane_.astype(vectors.dtype)
        # BLAS takes longer over one product with so few columns than over each of them alone.
        a, b = (vectors @ axis for axis in reading)
        old = (a, b) if np.array_equal(reading, plane) else [vectors @ axis for axis in plane]
        psi = np.arctan2(b, a) % np.pi
        share = np.where(psi < self.knot_, psi / max(self.knot_, 1e-12), (np.pi - psi) / (np.pi - self.knot_))
        turn = np.where(b == 0, 0, self.amplitude_ * share)
        cos = np.cos(turn)
        sin = np.sin(turn)
        result = np.stack([a * cos - b * sin - old[0], a * sin + b * cos - old[1]], axis=1) @ plane
        result += vectors
        return result

    def _second_direction(self, embedding: Embedding, first: Array) -> Array:
        if self.concept_direction is None:
            second = principal_component(direction_vectors(embedding, self.concept, self.match), self.component)
            return second if first @ second >= 0 else -second
        given = np.asarray(self.concept_direction, dtype=np.float64)
        if given.shape != first.shape:
            raise InputError(f"concept_direction has shape {given.shape}, but the vectors have {len(first)} dimensions")
        return unit(given)


def plane_of(first: Array, second: Array) -> tuple[Array, float]:
    """An orthonormal basis that starts with `first`, and the angle between the two unit vectors."""
    across = second - (first @ second) * first
    if not (first.any() and np.linalg.norm(across) > 1e-6):
        raise InputError("the two directions are parallel, so they span no plane to turn")
    return np.stack([first, unit(across)]), float(np.arctan2(np.linalg.norm(across), first @ second))
