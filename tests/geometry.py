"""Random spaces for the tests of the mathematics."""

import numpy as np
from hypothesis import strategies as st

import debiaslab as dl

seeds = st.integers(0, 2**32 - 1)
dims = st.integers(3, 12)
angles = st.floats(0.1, np.pi - 0.1)  # acute and obtuse


def frame(seed, dim):
    """Random orthonormal rows."""
    return np.linalg.qr(np.random.default_rng(seed).normal(size=(dim, dim)))[0]


def fitted_oscar(axes, angle, cls=dl.OSCaR):
    """With v1 = axes[0], and v2 at `angle` from it towards axes[1]."""
    second = np.cos(angle) * axes[0] + np.sin(angle) * axes[1]
    embedding = dl.Embedding(["he", "she"], [axes[0], -axes[0]])
    return cls(concept_direction=second).fit(embedding), second


def random_embedding(seed, dim, size=200, named=("he", "she")):
    words = [*named, *("w" + "".join("abcdefghij"[int(digit)] for digit in str(i)) for i in range(size))]
    return dl.Embedding(words, np.random.default_rng(seed).normal(size=(len(words), dim)))


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)
