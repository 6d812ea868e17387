"""Methods that learn from labelled vectors, and so also fit on plain arrays."""

import inspect
import warnings
from abc import abstractmethod
from collections.abc import Collection
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from debiaslab.directions import ManyGroups
from debiaslab.embedding import Array, Embedding, Match
from debiaslab.errors import InputError
from debiaslab.methods import checks
from debiaslab.methods.arrays import checked_matrix, class_numbers
from debiaslab.methods.base import Method, require_fitted
from debiaslab.methods.extremes import labelled_words
from debiaslab.wordlists import flattened


class LabelledMethod(Method):
    """On an embedding it chooses and labels words by itself. On a matrix it is a scikit-learn transformer."""

    groups: ManyGroups
    class_size: Any
    pool_size: int
    match: Match
    labelled_words_: list[str]  # those of an embedding that it learned from

    @abstractmethod
    def learn_labels(self, vectors: Array, labels: Array) -> None:
        """Find the transform that erases `labels`, which count from 0."""

    def direction_words(self) -> list[str]:
        return flattened(self.groups)

    def fit(
        self, embedding: Any, labels: ArrayLike | None = None, *, erase: ArrayLike | None = None, **more: ArrayLike
    ) -> Self:
        """Learn from an embedding, or from a matrix and each row's class.

        A Pipeline passes its own target as `labels`, so there `erase` names the classes to erase in their place.
        `more` is what a subclass's `learn_labels` also takes for each row.
        """
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)  # an earlier fit may have been of the other kind
        labels = labels if erase is None else erase
        if isinstance(embedding, Embedding) and labels is None and not more:
            return super().fit(embedding)
        if labels is None or isinstance(embedding, Embedding):
            raise InputError("give either an Embedding alone, or a matrix with a label for each of its rows")
        self.check_settings(self.settings())
        vectors = checked_matrix(self, embedding, reset=True).astype(np.float64)
        self.learn_labels(vectors, class_numbers(labels, *vectors.shape), **more)
        name = type(self).__name__
        words = [""] * len(vectors)
        checks.require_rows_alone(name, self._checked_apply(), words[:256], vectors[:256])
        self.dim_ = vectors.shape[1]
        self.missing_words_ = []
        self._tried_on = None
        if np.array_equal(self.apply(words, vectors), vectors):
            warnings.warn(f"{name} changes no row: are there fewer classes than columns?", stacklevel=2)
        return self

    def transform(self, embedding: Any) -> Any:
        if isinstance(embedding, Embedding):
            return super().transform(embedding)
        require_fitted(self)
        vectors = checked_matrix(self, embedding, reset=False)
        self._require_dim(vectors.shape[1])
        return self.apply([""] * len(vectors), vectors).astype(vectors.dtype, copy=False)

    def fit_transform(self, embedding: Any, y: ArrayLike | None = None, **more: Any) -> Any:
        """A Pipeline calls this with its task as `y`, so the classes to erase must come as `erase`."""
        if y is not None and more.get("erase") is None:
            name = type(self).__name__
            raise InputError(
                f"{name} would erase the target y itself. Pass the concept as `erase`: "
                f"pipeline.fit(X, y, {name.lower()}__erase=z), or fit_transform(X, erase=z)"
            )
        return self.fit(embedding, **more).transform(embedding)

    def get_metadata_routing(self) -> Any:
        """Ask for `erase` and the like, which a ColumnTransformer passes on in no other way."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        for name in ["erase", *list(inspect.signature(self.learn_labels).parameters)[2:]]:
            request.fit.add_request(param=name, alias=True)
        return request

    def _classes_of(self, embedding: Embedding, excluded: Collection[str]) -> tuple[Array, Array]:
        """The vectors and labels to learn from."""
        self.labelled_words_, vectors, labels = labelled_words(
            embedding, self.groups, self.match, excluded, self.pool_size, self.class_size
        )
        return vectors, labels
