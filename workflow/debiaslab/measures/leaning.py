"""How far single words lean along a direction."""

import numpy as np

from debiaslab.embedding import Array, unit


def cosine_gap(vector: Array, first: Array, second: Array) -> float:
    """cos(w, he) − cos(w, she), as in Double-Hard's Table 4.

    >>> round(cosine_gap(np.array([3.0, 4.0]), np.array([2.0, 0.0]), np.array([0.0, 5.0])), 6)
    -0.2
    """
    return float(unit(vector) @ (unit(first) - unit(second)))


def direct_bias(vectors: Array, direction: Array) -> float:
    """The mean absolute cosine with a unit direction (Bolukbasi et al. 2016).

    >>> direct_bias(np.array([[-2.0, 0.0], [0.0, 7.0]]), np.array([1.0, 0.0]))
    0.5
    """
    return float(np.abs(unit(vectors) @ direction).mean())
