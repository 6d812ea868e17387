"""RoBERTa, fine-tuned with debiased word embeddings."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Self

from debiaslab.io.hashing import array_hash
from debiaslab.nli.tokens import Tokens
from debiaslab.stages.embeddings import Pretrained
from debiaslab.stages.families.base import Family, Needs, Prepared, Speed
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.methods import Variant
from debiaslab.study.model import Study

if TYPE_CHECKING:
    from debiaslab.nli.classifier import Classifier


@dataclass(frozen=True)
class RobertaFamily(Family):
    NAME = "roberta"
    VERSION = 1
    TRAINING = Needs(mem_mb=8000, minutes=1440)
    PREDICTING = Needs(mem_mb=6000, minutes=240)
    SPEED = Speed(cpu_core=4, gpu=410)

    precision: Literal["auto", "fp32", "bf16"]
    every_pass: bool

    @classmethod
    def of(cls, study: Study, method: str, variant: Variant) -> Self:
        return cls(variant, study.roberta.precision, method in study.roberta.every_pass)

    @property
    def title(self) -> str:
        return "fine-tuned RoBERTa"

    def prepare(self, tokens: Tokens) -> Prepared:
        pretrained, fitted = self.variant.original, self.variant.fitted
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
