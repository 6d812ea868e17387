"""RoBERTa, fine-tuned with debiased word embeddings."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Literal, Self, cast

from debiaslab.io.hashing import array_hash
from debiaslab.nli.tokens import Tokens
from debiaslab.stages.families.base import Family, Needs, Prepared
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.methods import Variant
from debiaslab.stages.pretrained import Pretrained
from debiaslab.study.model import Study

if TYPE_CHECKING:
    from debiaslab.nli.classifier import Classifier

BASE = {
    "num_hidden_layers": 12,
    "num_attention_heads": 12,
    "hidden_size": 768,
    "intermediate_size": 3072,
    "vocab_size": 50265,
}


@dataclass(frozen=True)
class RobertaFamily(Family):
    NAME = "roberta"
    VERSION = 1
    TRAINING = Needs(mem_mb=8000, minutes=1440)
    PREDICTING = Needs(mem_mb=6000, minutes=240)

    precision: Literal["auto", "fp32", "bf16"]
    every_pass: bool

    @classmethod
    def of(cls, study: Study, method: str, variant: Variant) -> Self:
        return cls(variant, study.roberta.precision, method in study.roberta.every_pass)

    @property
    def title(self) -> str:
        return "fine-tuned RoBERTa"

    def prepare(self, tokens: Tokens) -> Prepared:
        pretrained = self.variant.original
        fitted = self.variant.fitted
        assert isinstance(pretrained, Pretrained), "a study's `roberta` is a model"
        method = fitted.open() if fitted and self.every_pass else None
        vectors = self.variant.open().vectors if fitted else None

        def network() -> "Classifier":
            from debiaslab.nli.layers import as_layer
            from debiaslab.nli.roberta import Roberta

            if method:
                model = Roberta(pretrained.folder, layer=as_layer(method))
            else:
                model = Roberta(pretrained.folder, vectors=vectors)
            model.precision = self.precision
            return model

        # A layer is known by what it makes of the vectors, too.
        start: list[object] = [content_hash(pretrained.config), pretrained.sha256]
        return Prepared(tokens.sets, start if vectors is None else [*start, array_hash(vectors)], network)

    @property
    def weights(self) -> int:
        shape = self._shape()
        return 12 * shape["num_hidden_layers"] * shape["hidden_size"] ** 2

    def stand_in(self, dim: int, *, whole: bool) -> tuple["Classifier", float]:
        """Unless `whole`, one layer with its share of the vocabulary: a whole step can take a CPU a minute."""
        from transformers import RobertaConfig, RobertaModel

        from debiaslab.nli.roberta import Roberta

        shape = self._shape()
        parts = 1 if whole else shape["num_hidden_layers"]
        shape["num_hidden_layers"] //= parts
        shape["vocab_size"] = max(shape["vocab_size"] // parts, 100)
        with TemporaryDirectory() as folder:
            RobertaModel(RobertaConfig.from_dict(shape)).save_pretrained(folder)
            model = Roberta(folder)
        model.precision = self.precision
        return model, 1 / parts

    def _shape(self) -> dict[str, int]:
        """That of roberta-base, until the model's own file is there."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            config = json.loads(Path(cast(Pretrained, self.variant.original).config).read_bytes())
            return {name: int(config[name]) for name in BASE}
        return dict(BASE)
