"""The map that OSCaR's authors released for static embeddings, which is not the one in their paper."""

from dataclasses import dataclass

import numpy as np

from debiaslab.embedding import Embedding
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
        # U completes the plane with the first d − 2 standard basis vectors. QR with positive pivots is Gram–Schmidt.
        q, r = np.linalg.qr(np.concatenate([self.plane_, np.eye(embedding.dim)[:-2]]).T)
        self.reading_ = self.plane_ @ (q * np.where(np.diag(r) < 0, -1, 1)).T
