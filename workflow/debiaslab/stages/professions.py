"""Predict professions from biographies, with the frozen encoder on debiased input embeddings."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from debiaslab.io.atomic import link
from debiaslab.measures.tpr_gap import predict_professions
from debiaslab.nli.outputs import Professions
from debiaslab.stages.checks import words_check
from debiaslab.stages.job import File, ModelJob, Planner
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.methods import Variant, plan_variant
from debiaslab.stages.pretrained import Pretrained
from debiaslab.stages.splits import Split, plan_splits, split_hashes

CLASSIFIER = {"iterations": 7, "random_state": 1}  # Ravfogel et al. 2020


@dataclass(frozen=True, kw_only=True)
class ClassifyProfessions(ModelJob):
    PATH = "results/{study}/professions/{method}.safetensors"

    variant: Variant
    splits: dict[str, Split]
    precision: Literal["auto", "fp32", "bf16"]

    def run(self, cache: Cache) -> None:
        link(cache.fetch("professions", self._classify), self.output)

    def _classify(self, path: Path) -> None:
        from debiaslab.io.corpora import read_biographies
        from debiaslab.nli.device import claimed_device, device_name
        from debiaslab.nli.roberta import Roberta
        from debiaslab.pretrained.tokens import read_tokenizer

        data = {name: read_biographies(split.file, member=split.member) for name, split in self.splits.items()}
        for name, split in self.splits.items():
            split.check_size(len(data[name]))
        pretrained = self.variant.original
        assert isinstance(pretrained, Pretrained), "a study's `roberta` is a model"
        tokenize = read_tokenizer(pretrained.folder)
        model = Roberta(pretrained.folder, vectors=self.variant.open().vectors)
        model.precision = self.precision
        with claimed_device(self.device) as device:
            train, test = (model.to(device).features(tokenize(data[name].texts)) for name in ("train", "test"))
        Professions(
            predicted=predict_professions(train, data["train"].professions, test, **CLASSIFIER),
            professions=data["test"].professions,
            genders=data["test"].genders,
            classifier=CLASSIFIER,
            sizes={name: len(biographies) for name, biographies in data.items()},
            inputs={"vectors": pretrained.sha256} | split_hashes(self.splits),
            device=device_name(device),
        ).save(path)


def plan_professions(planner: Planner, method: str) -> File:
    job = ClassifyProfessions(
        output=planner.path(ClassifyProfessions.PATH, method=method),
        variant=plan_variant(planner, "roberta", method),
        splits={name: split for name, split in plan_splits(planner, "bios").items() if name != "dev"},
        precision=planner.study.roberta.precision,
        device=planner.study.device,
        checks=(words_check(planner, "roberta"),),
    )
    return planner.add(job)
