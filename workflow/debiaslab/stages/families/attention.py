"""Decomposable attention on static vectors."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal, Self

import numpy as np

from debiaslab.embedding import Array
from debiaslab.io.hashing import array_hash
from debiaslab.nli.tokens import Tokens
from debiaslab.nli.words import with_vectors
from debiaslab.stages.families.base import Family, Needs, Prepared
from debiaslab.stages.methods import Variant
from debiaslab.study.model import Study

if TYPE_CHECKING:
    from debiaslab.nli.classifier import Classifier


@dataclass(frozen=True)
class AttentionFamily(Family):
    NAME = "attention"
    VERSION = 1
    TRAINING = Needs(mem_mb=3000, minutes=2880, priority=1)
    PREDICTING = Needs(mem_mb=3000, minutes=60, priority=1)
    SHARES_GPU = True

    encoder: Literal["bilstm", "plain"]
    hidden: int
    dropout: float
    precision: Literal["fp32", "bf16"]

    @classmethod
    def of(cls, study: Study, method: str, variant: Variant) -> Self:
        chosen = study.attention
        # `auto` is fp32, because the model is too small to gain from bf16 on a GPU.
        return cls(
            variant, chosen.encoder, chosen.hidden, chosen.dropout, "bf16" if chosen.precision == "bf16" else "fp32"
        )

    @property
    def title(self) -> str:
        return f"decomposable attention ({self.encoder})"

    def prepare(self, tokens: Tokens) -> Prepared:
        sets, table = with_vectors(tokens.sets, tokens.details.vocabulary or [], self.variant.open())
        # Words are numbered as they are met, so those of a set that was left out come last.
        rows = 1 + max(int(pairs.tokens.max()) for pairs in sets.values())
        return Prepared(sets, [array_hash(table[:rows])], partial(self._network, table))

    @property
    def weights(self) -> int:
        return 8 * self.hidden**2

    def stand_in(self, dim: int, *, whole: bool) -> tuple["Classifier", float]:
        return self._network(np.random.default_rng(0).standard_normal((100, dim), np.float32)), 1

    def _network(self, table: Array) -> "Classifier":
        from debiaslab.nli.attention import DecomposableAttention

        model = DecomposableAttention(table, encoder=self.encoder, hidden=self.hidden, dropout=self.dropout)
        model.precision = self.precision
        return model
