"""Methods that learn from labelled vectors, and so also fit on plain arrays."""

import warnings
from abc import abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from debiaslab.embedding import Array, Embedding
from debiaslab.errors import InputError
from debiaslab.methods.base import Method, require_fitted


class LabelledMethod(Method):
    """On an embedding it chooses and labels words by itself. On a matrix it is a scikit-learn transformer."""

    labelled_words_: list[str]  # those of an embedding that it learned from

    @abstractmethod
    def learn_labels(self, vectors: Array, labels: Array) -> None:
        """Find the transform that erases `labels`, which count from 0."""

    def fit(
        self, embedding: Any, labels: ArrayLike | None = None, *, erase: ArrayLike | None = None, **more: ArrayLike
    ) -> Self:
        """Learn from an embedding, or from a matrix and each row's class.

        A Pipeline passes its own target as `labels`, so there `erase` names the classes to erase in their place.
        `more` is what a subclass's `learn_labels` also takes for each row.
        """
        labels = labels if erase is None else erase
        if labels is None and not more and not isinstance(embedding, np.ndarray):
            return super().fit(embedding)
        if labels is None or isinstance(embedding, Embedding):
            raise InputError("give either an Embedding alone, or a matrix with a label for each of its rows")
        self.check_settings(self.settings())
        vectors = _matrix(embedding).astype(np.float64)
        self.learn_labels(vectors, _classes(labels, len(vectors)), **more)
        self.dim_, self.missing_words_, self._trial = vectors.shape[1], [], None
        if np.array_equal(self.transform(vectors), vectors):
            warnings.warn(f"{type(self).__name__} changes no row: are there fewer classes than columns?", stacklevel=2)
        return self

    def transform(self, embedding: Any) -> Any:
        if isinstance(embedding, Embedding):
            return super().transform(embedding)
        require_fitted(self)
        vectors = _matrix(embedding)
        if vectors.shape[1] != self.dim_:
            raise InputError(f"{type(self).__name__} was fitted on {self.dim_} dimensions, not {vectors.shape[1]}")
        return self.apply([""] * len(vectors), vectors).astype(vectors.dtype, copy=False)

    def fit_transform(self, embedding: Any, labels: ArrayLike | None = None, **more: Any) -> Any:
        return self.fit(embedding, labels, **more).transform(embedding)


def _matrix(values: Any) -> Array:
    from sklearn.utils import check_array

    try:
        return check_array(values, dtype=[np.float64, np.float32])
    except (TypeError, ValueError) as error:
        raise InputError(f"expected an Embedding, or a matrix of numbers: {str(error).splitlines()[0]}") from None


def _classes(labels: ArrayLike, rows: int) -> Array:
    given = np.asarray(labels)
    if given.shape != (rows,):
        raise InputError(f"expected one label for each of {rows:,} rows, but their shape is {given.shape}")
    if given.dtype.kind == "f" and (given % 1 != 0).any():
        raise InputError("the labels must be classes, not fractions or NaN")
    names, numbers = np.unique(given.astype(str), return_inverse=True)
    if len(names) < 2:
        raise InputError("the labels have only one class, so there is nothing to erase")
    return numbers
