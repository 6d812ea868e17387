"""What all debiasing methods share."""

import inspect
import warnings
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import Annotated, Any, ClassVar, Self, get_type_hints

import numpy as np
from annotated_types import Ge

from debiaslab.directions import Groups
from debiaslab.embedding import Array, Embedding, Transformed, require_embedding
from debiaslab.errors import InputError, require_known
from debiaslab.methods import checks
from debiaslab.methods.for_models import keeping_lengths, take_twins
from debiaslab.wordlists import texts_in

Count = Annotated[int, Ge(1)]
Seed = Annotated[int, Ge(0)]


class Method(ABC):
    """A debiasing method, in scikit-learn's manner. A subclass writes `learn` and `apply`.

    The constructor only stores settings. What `learn` finds goes into attributes that end in `_`. Those that are
    NumPy arrays or JSON values are saved, and `apply` must need nothing else beyond the settings.
    """

    # Whether the result depends on words outside the method's lists, so that an excerpt would give another one.
    uses_whole_vocabulary: ClassVar[bool] = True

    dim_: int
    missing_words_: list[str]
    changes_nothing_: bool  # set only if true
    _tried_on: Embedding | None = None  # the rows on which a saved copy must agree

    @abstractmethod
    def learn(self, embedding: Embedding) -> None:
        """Find the transform."""

    @abstractmethod
    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        """Map some rows, each independently of the others, into a new array. `fit` refuses a method that does not."""

    def direction_words(self) -> list[str]:
        """The words without which `learn` cannot work, so that a run can check for them before it starts."""
        return []

    def fit(self, embedding: Embedding) -> Self:
        """Learn from `embedding`, and return the method itself."""
        require_embedding(embedding)
        self.check_settings(self.settings())
        self.missing_words_ = []
        for stale in ("dim_", "changes_nothing_"):
            vars(self).pop(stale, None)
        take_twins(self, embedding)
        self.learn(embedding)
        if embedding.takes_any_text:  # an encoder may have read a single text so far
            embedding.find([f"This is text {number}." for number in range(8)])
        name = type(self).__name__
        apply = self._checked_apply()
        changed = checks.changed_words(embedding, apply)
        sample = checks.sample(embedding, changed + texts_in(list(self.settings().values())))
        checks.require_rows_alone(name, apply, sample.words, sample.vectors)
        # An attribute that is not saved may matter for any word.
        self.dim_ = embedding.dim
        self._tried_on = embedding if self._unsaved() else sample
        if not changed:
            self.changes_nothing_ = True
            warnings.warn(f"{name} changes no vector, so its numbers are the baseline's", stacklevel=2)
        return self

    def transform(self, embedding: Embedding) -> Embedding:
        """The debiased embedding. Its rows are computed when they are read, and `embedding` is not changed."""
        require_embedding(embedding)
        require_fitted(self)
        self._require_dim(embedding.dim)
        fitted = copy(self)  # so that a later fit or setting does not reach the rows that are yet to be read
        return Transformed(embedding, keeping_lengths(self, embedding, fitted._checked_apply()))

    def fit_transform(self, embedding: Embedding) -> Embedding:
        return self.fit(embedding).transform(embedding)

    def settings(self) -> dict[str, Any]:
        """The constructor's arguments."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """scikit-learn's name for `settings`."""
        return self.settings()

    def set_params(self, **settings: Any) -> Self:
        """Change settings. They count from the next `fit`."""
        self.check_settings(settings)
        vars(self).update(settings)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "dim_")

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags, TransformerTags

        return Tags(estimator_type=None, target_tags=TargetTags(required=False), transformer_tags=TransformerTags())

    @classmethod
    def check_settings(cls, settings: Mapping[str, Any], unchecked: Collection[str] = ()) -> None:
        """Refuse an unknown setting, or a value that the constructor's type hint rules out."""
        from pydantic import ConfigDict, TypeAdapter, ValidationError

        names = inspect.signature(cls).parameters
        hints = get_type_hints(cls.__init__, include_extras=True)
        for name, value in settings.items():
            require_known(f"{cls.__name__} setting", name, names)
            if name in hints and name not in unchecked:
                try:
                    adapter = TypeAdapter(list[hints[name]], config=ConfigDict(arbitrary_types_allowed=True))  # type: ignore[valid-type]
                    adapter.validate_python([value])
                except ValidationError as error:
                    problem = error.errors()[0]
                    if hints[name] == Groups and problem["type"] == "too_long":
                        raise InputError(f"{cls.__name__} is for two groups, but `{name}` has {len(value)}") from None
                    cause = "give a list, not one text" if problem["type"] == "sequence_str" else problem["msg"]
                    raise InputError(f"{cls.__name__} setting {name}: {cause}") from None

    def require_like(self, saved: "Method") -> None:
        """Refuse a saved copy that does not act as this method does."""
        if self._tried_on is not None:
            checks.require_same(type(self).__name__, self._tried_on, self.apply, saved.apply, self._unsaved())

    def _require_dim(self, dim: int) -> None:
        if dim != self.dim_:
            raise InputError(f"{type(self).__name__} was fitted on {self.dim_} dimensions, not {dim}")

    def _unsaved(self) -> list[str]:
        kept = {"_tried_on", *self.settings()}
        return [name for name in vars(self) if name not in kept and not name.endswith("_")]

    def _checked_apply(self) -> checks.Apply:
        return checks.checked(type(self).__name__, self.apply)

    def _note_missing(self, embedding: Embedding, words: Sequence[str]) -> None:
        self.missing_words_ = sorted({*self.missing_words_, *(word for word in words if word not in embedding)})

    def __repr__(self) -> str:
        return f"{type(self).__name__}({'fitted' if hasattr(self, 'dim_') else 'not fitted'})"


def among(words: Sequence[str], chosen: Collection[str]) -> Array:
    """A mask of the `words` that are in `chosen`."""
    return np.fromiter(map(frozenset(chosen).__contains__, words), bool, len(words))


def require_fitted(method: Method) -> None:
    if not hasattr(method, "dim_"):
        raise InputError(f"{type(method).__name__} is not fitted yet: call fit first")
