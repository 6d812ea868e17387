"""SPLINCE (Holstege, Ravfogel and Wouters 2025): erase one concept, and keep another."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from debiaslab.directions import Groups, orthonormal
from debiaslab.embedding import Array, Embedding
from debiaslab.errors import InputError
from debiaslab.methods.arrays import label_columns
from debiaslab.methods.leace import LEACE
from debiaslab.wordlists import HE_SHE, printed


@dataclass(kw_only=True, eq=False, repr=False)
class SPLINCE(LEACE):
    """The smallest affine change that removes all covariance with z, and keeps the covariance with y as it is.

    On words, z is +1 and −1 for INLP's two classes, y is +1 and −1 for the two lists of `definitional` words, and each
    is 0 for the other's words. `fit(X, z, keep=y)` learns from a matrix instead.
    """

    groups: Groups = HE_SHE
    definitional: Groups = (printed("weat-star2-a"), printed("weat-star2-b"))

    def learn(self, embedding: Embedding) -> None:
        sides = [embedding.find(words, self.match).require_half("`definitional`") for words in self.definitional]
        excluded = [*self.excluded, *(embedding.row_keys[row] for side in sides for row in side.rows)]
        vectors, labels = self._classes_of(embedding, excluded)
        sizes = [len(labels), *(len(side.words) for side in sides)]
        # Weighted, so that classes of different sizes also end with one mean.
        signs = np.array([-1, 1]) * len(labels) / (2 * np.bincount(labels))
        z = np.concatenate([signs[labels], np.zeros(sum(sizes[1:]))])
        y = np.repeat([0, 1, -1], sizes)
        self._solve(np.concatenate([vectors, *(side.vectors for side in sides)]), z[:, None], y[:, None])
        self.missing_words_ = sorted({word for side in sides for word in side.missing})

    def learn_labels(self, vectors: Array, labels: Array, keep: ArrayLike | None = None) -> None:
        """`keep` gives each row's class, as text or an integer, or its values, as a float or a row of numbers."""
        self._solve(vectors, _indicators(labels), _columns(keep, len(vectors)))

    def _solve(self, vectors: Array, z: Array, y: Array) -> None:
        self.mean_ = vectors.mean(axis=0)
        centred = vectors - self.mean_
        # In whitened coordinates, the covariances with z and y are their projections on the left singular vectors.
        scores, spreads, axes = np.linalg.svd(centred, full_matrices=False)
        rank = np.count_nonzero(spreads > 1e-6 * spreads[0])
        scores = scores[:, :rank]
        spreads = spreads[:rank, None]
        axes = axes[:rank]
        erased, kept = (orthonormal((x - x.mean(axis=0)).T @ scores) for x in (z, y))
        both = np.concatenate([erased, kept])
        if len(both) and np.linalg.matrix_rank(both, tol=1e-6) < len(both):
            raise InputError(
                "SPLINCE cannot erase one concept and keep the other: their covariances share a direction "
                "(integers in `keep` count as classes, so give amounts as floats)"
            )
        self.left_ = axes.T @ (erased.T * spreads)
        self.right_ = (np.linalg.pinv(both)[:, : len(erased)] / spreads).T @ axes


def _indicators(labels: Array) -> Array:
    return labels.reshape(-1, 1) == np.unique(labels)


def _columns(keep: ArrayLike | None, rows: int) -> Array:
    if keep is None:
        return np.zeros((rows, 0))
    given = label_columns("`keep`", keep, rows)
    if given.shape[1] == 1 and given.dtype.kind != "f":
        return _indicators(given.astype(str))
    if given.dtype.kind not in "biuf" or not np.isfinite(given).all():
        raise InputError("`keep` must hold classes or finite numbers")
    return given
