"""What the pipeline needs of a model family."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from debiaslab.nli.pairs import Pairs
from debiaslab.nli.tokens import Tokens
from debiaslab.stages.methods import Variant
from debiaslab.study.model import Study
from debiaslab.study.schema import Settings

if TYPE_CHECKING:
    from debiaslab.nli.classifier import Classifier


class Needs(NamedTuple):
    mem_mb: int
    minutes: int
    priority: int = 0


class Prepared(NamedTuple):
    sets: dict[str, Pairs]  # as the network reads them
    start: list[object]  # hashes of the vectors and weights from which it starts
    network: Callable[[], "Classifier"]  # a function, because a model that is found by its key needs no torch


@dataclass(frozen=True)
class Family(ABC):
    """The further fields of a subclass are its architecture."""

    NAME: ClassVar[str]  # its rules are train_NAME and predict_NAME
    # This stands for the training code in a model's key. Raise it when an edit changes what a training gives;
    # tests/stages/test_training_versions.py fails until you do.
    VERSION: ClassVar[int]
    TRAINING: ClassVar[Needs]
    PREDICTING: ClassVar[Needs]
    SHARES_GPU: ClassVar[bool] = False  # it is so small that several fit on one card

    variant: Variant

    @classmethod
    @abstractmethod
    def of(cls, study: Study, method: str, variant: Variant) -> Self: ...

    @property
    @abstractmethod
    def title(self) -> str:
        """The model's name in captions."""

    @abstractmethod
    def prepare(self, tokens: Tokens) -> Prepared: ...

    @property
    @abstractmethod
    def weights(self) -> int:
        """Roughly how many multiply each token."""

    @abstractmethod
    def stand_in(self, dim: int, *, whole: bool) -> tuple["Classifier", float]:
        """A random network to time before any file has arrived, and its share of the real one's cost."""

    @property
    def architecture(self) -> Settings:
        return {part.name: getattr(self, part.name) for part in fields(self) if part.name != "variant"}
