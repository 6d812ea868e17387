"""Probe an NLI model that was trained elsewhere, as it is or with a method put into its input embeddings."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from debiaslab.io.atomic import link
from debiaslab.nli.labels import require_right_order
from debiaslab.nli.outputs import Predictions
from debiaslab.nli.text_pairs import TextPairs
from debiaslab.stages.job import File, ModelJob, Planner
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.methods import Fit, Fitted, plan_fit
from debiaslab.stages.pretrained import InputEmbeddings, ModelFiles, plan_files
from debiaslab.stages.references import read, resolved
from debiaslab.stages.splits import Sample, Split, plan_probe_lists, plan_splits, split_hashes
from debiaslab.stages.tokens import read_split
from debiaslab.study.schema import Settings
from debiaslab.study.settings import settings_of
from debiaslab.study.tables import CellSpec


@dataclass(frozen=True, kw_only=True)
class ProbeModel(ModelJob):
    PATH = "results/{study}/probed/{model}/{corpus}.safetensors"  # for a row of `edited`, the model is NAME@METHOD
    BESIDE = (".csv",)

    model: ModelFiles
    labels: list[str] | None
    method: Fitted | None
    lists: Settings
    max_probe_pairs: int | None
    splits: dict[str, Split]
    sample: Sample

    def run(self, cache: Cache) -> None:
        link(cache.fetch("predictions", self._predict), self.output)
        Predictions.load(self.output).write_means(self.outputs[1])

    def _predict(self, path: Path) -> None:
        from debiaslab.nli.pretrained import PretrainedNli

        pairs = TextPairs(read(self.lists), self.max_probe_pairs, self.sample.seed)
        for name, split in self.splits.items():
            pairs.add_split(name, *read_split(split, self.sample))
        model = PretrainedNli(self.model.folder, self.labels, self.device)
        method = self.method.open() if self.method else None
        predictions = pairs.answered(model(pairs.premises, pairs.hypotheses, method))
        if not method:
            require_right_order(predictions)
        predictions.details.inputs = {"model": InputEmbeddings(self.model).sha256} | split_hashes(self.splits)
        predictions.save(path)


def plan_probed(planner: Planner, spec: CellSpec) -> File:
    """A row that names a method, be it the baseline, is one of `edited`. Those need no test set."""
    name = spec.model or ""
    study = planner.study
    chosen = study.models[name]
    is_edited = "method" in spec.model_fields_set
    splits = plan_splits(planner, spec.corpus) if study.corpora.get(spec.corpus) else {}
    stem, used = (f"{name}@{spec.method}", ["dev"]) if is_edited else (name, ["dev", "test"])
    job = ProbeModel(
        output=planner.path(ProbeModel.PATH, model=stem, corpus=spec.corpus),
        model=plan_files(planner, chosen.model, chosen.revision),
        labels=chosen.labels,
        method=plan_edit(planner, name, spec.method)[0],
        lists=plan_probe_lists(planner),
        max_probe_pairs=chosen.max_probe_pairs,
        splits={name: split for name, split in splits.items() if name in used},
        sample=Sample(chosen.max_eval_pairs, study.seed),
        device=study.device,
    )
    return planner.add(job)


@cache
def plan_edit(planner: Planner, model: str, method: str) -> tuple[Fitted | None, Settings]:
    """The method as fitted on a model's input embeddings, and its settings."""
    chosen = planner.study.models[model]
    choice = planner.study.methods.get(method)
    if not (choice and choice.class_):
        return None, {}
    # As in `probe` and `debias`, a word may be found in another casing, which an uncased model needs.
    given = {key: x for key, x in settings_of(choice).items() if key != "match"} | choice.settings
    settings = resolved(planner, given, f"methods.{method}.settings")
    inputs = InputEmbeddings(plan_files(planner, chosen.model, chosen.revision))
    output = planner.path(Fit.PATH, embedding=f"{model}@inputs", method=method)
    return plan_fit(planner, output, inputs, choice.class_, settings), settings
