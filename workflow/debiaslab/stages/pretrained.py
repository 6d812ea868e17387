"""The files of models that a study takes as they are, and trained NLI models."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from debiaslab.cells.probing import run_probes
from debiaslab.errors import InputError
from debiaslab.io.atomic import link, write_json
from debiaslab.io.hashing import value_hash
from debiaslab.nli.outputs import Predictions
from debiaslab.nli.pretrained import PretrainedNli, checked
from debiaslab.nli.tokens import SplitSize
from debiaslab.pretrained.loading import model_folder
from debiaslab.stages.job import File, Incidental, Job, ModelJob, Planner
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.references import read
from debiaslab.stages.splits import Sample, Split, plan_probe_lists, plan_splits, split_hashes
from debiaslab.study.schema import Settings


@dataclass(frozen=True, kw_only=True)
class FetchModel(Job):
    """The files stay in the hub's cache. The output names their commit, which stands for their content."""

    PATH = "resources/models/{name}.json"
    UNTRACKED = ("debiaslab",)

    name: str
    revision: str | None
    offline: Incidental[bool]

    def run(self, cache: Cache) -> None:
        folder = model_folder(self.name, self.revision, offline=self.offline)
        write_json(self.output, {"format_version": 1, "name": self.name, "commit": folder.name})


@dataclass(frozen=True)
class ModelFiles:
    source: File  # the model's folder, or the record of a hub model's commit
    offline: Incidental[bool]

    @property
    def folder(self) -> Path:
        if Path(self.source).is_dir():
            return Path(self.source)
        record = json.loads(Path(self.source).read_bytes())
        try:  # a cluster's nodes may have no network
            return model_folder(record["name"], record["commit"], offline=True)
        except InputError:
            return model_folder(record["name"], record["commit"], offline=self.offline)


@dataclass(frozen=True, kw_only=True)
class ProbeModel(ModelJob):
    PATH = "results/{study}/probed/{model}/{corpus}.safetensors"
    BESIDE = (".csv",)

    model: ModelFiles
    labels: list[str] | None
    lists: Settings
    max_probe_pairs: int | None
    splits: dict[str, Split]
    sample: Sample

    def run(self, cache: Cache) -> None:
        link(cache.fetch("predictions", self._predict), self.output)
        Predictions.load(self.output).write_means(self.outputs[1])

    def _predict(self, path: Path) -> None:
        from debiaslab.io.corpora import read_nli

        model = PretrainedNli(self.model.folder, self.labels, self.device)
        predictions, _ = run_probes(model, read(self.lists), self.max_probe_pairs, self.sample.seed)
        details = predictions.details
        for name, split in self.splits.items():
            pairs = read_nli(split.file, member=split.member)
            split.check_size(len(pairs))
            rows = self.sample.rows(len(pairs))
            probabilities = checked(model, *([side[i] for i in rows] for side in (pairs.premises, pairs.hypotheses)))
            predictions.probabilities[name] = probabilities
            details.accuracies[name] = float(np.mean(probabilities.argmax(axis=1) == pairs.labels[rows]))
            details.sizes[name] = SplitSize(used=len(rows), labelled=len(pairs), dropped=pairs.dropped)
        details.inputs = {"model": content_hash(self.model.source)} | split_hashes(self.splits)
        predictions.save(path)


@cache
def plan_probed(planner: Planner, name: str, corpus: str) -> File:
    study, chosen = planner.study, planner.study.models[name]
    splits = plan_splits(planner, corpus) if study.corpora.get(corpus) else {}  # type: ignore[call-overload]
    job = ProbeModel(
        output=planner.path(ProbeModel.PATH, model=name, corpus=corpus),
        model=plan_files(planner, chosen.model, chosen.revision),
        labels=chosen.labels,
        lists=plan_probe_lists(planner),
        max_probe_pairs=chosen.max_probe_pairs,
        splits={name: split for name, split in splits.items() if name != "train"},
        sample=Sample(chosen.max_eval_pairs, study.seed),
        device=study.device,
    )
    return planner.add(job)


def plan_files(planner: Planner, name: str, revision: str | None) -> ModelFiles:
    if (folder := Path(name).expanduser()).is_dir():
        return ModelFiles(File(folder), planner.offline)
    output = FetchModel.PATH.format(name=value_hash([name, revision])[:16])
    return ModelFiles(
        planner.add(FetchModel(output=output, name=name, revision=revision, offline=planner.offline)), planner.offline
    )
