"""The map that OSCaR's authors released for static embeddings, which is not the one in their paper."""

from dataclasses import dataclass

import numpy as np

from debiaslab.embedding import Array, Embedding
from debiaslab.methods.base import Count
from debiaslab.methods.oscar import OSCaR


@dataclass(kw_only=True, eq=False, repr=False)
class OSCaRReleased(OSCaR):
    """OSCaR with the three departures of the released script. It is here to explain the published numbers.

    1. It takes the second principal component of the occupations, not the first.
    2. It exchanges the amplitude π/2 − θ′ and the knot θ′.
    3. It changes basis twice, so it turns ⟨Ux, v₁⟩ and ⟨Ux, e⟩ and writes them over the word's true coordinates.

    The effect is close to projecting out both directions and adding noise.
    """

    component: Count = 2

    def learn(self, embedding: Embedding) -> None:
        super().learn(embedding)
        self.amplitude_, self.knot_ = self.knot_, self.amplitude_
        self.reading_ = through_completed_basis(self.plane_)


def through_completed_basis(plane: Array) -> Array:
    """Uᵀv for each of the plane's two vectors v. U's rows are those two, then Gram–Schmidt on the first d − 2 axes.

    Axis j is made orthogonal to the earlier axes, and so only to the plane's coordinates from j on. That takes a 2 × 2
    system for each axis, and no d × d matrix.
    """
    columns = plane.T
    tails = np.cumsum((columns[:, :, None] * columns[:, None])[::-1], axis=0)[::-1][:-2]
    if len(tails) and np.linalg.eigvalsh(columns[-2:].T @ columns[-2:])[0] < 1e-13:
        # The plane lacks the last two axes, so the script's basis is rounding. QR's is at least a basis.
        q, r = np.linalg.qr(np.concatenate([plane, np.eye(len(columns))[:-2]]).T)
        return plane @ (q * np.where(np.diag(r) < 0, -1, 1)).T
    solved = np.linalg.solve(tails, columns[:-2, :, None])[..., 0]
    weights = plane[:, 2:] / np.sqrt(1 - (solved * columns[:-2]).sum(axis=1))
    padded = np.pad(weights[:, :, None] * solved, [(0, 0), (0, 2), (0, 0)])
    return plane[:, :2] @ plane + np.pad(weights, [(0, 0), (0, 2)]) - (padded.cumsum(axis=1) * columns).sum(axis=2)
