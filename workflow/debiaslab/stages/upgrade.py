"""The step before a run that files an earlier release's models in the cache, where the jobs then find them.

The first release had no keys. A later one's no longer match if its cache was deleted, or if another processor fits the
methods again and rounds otherwise. Such a model is tested against the inputs of the job that would replace it.
"""

import json
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from debiaslab.errors import InputError
from debiaslab.io.arrays import load_arrays
from debiaslab.io.atomic import link, scratch, write_json
from debiaslab.io.fitted import read_fitted
from debiaslab.nli.outputs import MODEL, CorefScores, Predictions
from debiaslab.nli.pairs import accuracy, to_arrays
from debiaslab.nli.recipe import Recipe
from debiaslab.nli.tokens import load_tokens
from debiaslab.stages.allennlp import Coreference
from debiaslab.stages.families.base import Prepared
from debiaslab.stages.job import Job
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.stamps import STAMPS, read_stamp
from debiaslab.stages.keys.watching import changed
from debiaslab.stages.methods import Variant
from debiaslab.stages.nli import Train
from debiaslab.stages.plan import Plan
from debiaslab.study.paths import TRAINED

ASIDE = "before-upgrade"
COMPARED_PAIRS = 256


def upgrade(jobs: list[tuple[Plan, Job]], run: Callable[[Job], None]) -> None:
    """`jobs` are those that are about to run. `run` does one of those that a training needs."""
    made = set()

    def make_inputs(plan: Plan, job: Job) -> None:
        for maker in plan.stamps.makers(job):
            if maker.output not in made and plan.state_of(maker.output) != "current":
                made.add(maker.output)
                make_inputs(plan, maker)
                run(maker)

    for name in {plan.name for plan, _ in jobs}:
        _set_aside(Path("results", name))
    for plan, job in jobs:
        if isinstance(job, Train | Coreference) and _aside(job.output).is_file():
            make_inputs(plan, job)
            if isinstance(job, Train) and job.is_cached:
                continue
            try:
                objection = _file_model(job) if isinstance(job, Train) else _file_scores(job)
            except (InputError, OSError) as error:
                objection = str(error)
            verdict = f"is trained anew: {objection}" if objection else "is kept from before the upgrade"
            print(job.output, verdict, file=sys.stderr)


def _set_aside(study: Path) -> None:
    """Link the study's files into a folder of their own, before Snakemake deletes any."""
    if (study / ASIDE).exists() or not any(any(study.glob(f"{name}/**/[!.]*.*")) for name in TRAINED):
        return
    stamps = filter(None, map(read_stamp, study.rglob(STAMPS)))
    if all(stamp.format_version < 3 for stamp in stamps):
        without_stamps = shutil.ignore_patterns(STAMPS)
        with scratch(study / ASIDE) as folder:
            for name in (*TRAINED, "methods", "tokens", "predictions"):
                if (study / name).is_dir():
                    copy = folder / ASIDE / name
                    shutil.copytree(study / name, copy, symlinks=True, ignore=without_stamps, copy_function=link)
            (folder / ASIDE).rename(study / ASIDE)


def _file_model(job: Train) -> str | None:
    prepared, key = job.prepare()
    objection = _objection(job, prepared)
    if not objection:
        Cache(key).fetch("models", partial(link, _aside(job.output)))
    return objection


def _file_scores(job: Coreference) -> str | None:
    earlier = CorefScores.load(_aside(job.output))
    now = job.prepare()
    same_data = sorted(earlier.inputs.values()) == sorted(now.inputs.values())
    if not (same_data and earlier.settings == job.settings | {"match": "fallback"} and _same_fit(job.variant)):
        return "it was trained on other data, or with other settings"
    scores = earlier.model_dump(include={"scores", "untrained", "details"})
    Cache(now.key).fetch("coref", lambda path: write_json(path, scores))
    return None


def _objection(job: Train, prepared: Prepared) -> str | None:
    from debiaslab.nli.classifier import predict
    from debiaslab.nli.device import claimed_device

    family = job.family
    model = _aside(job.output)
    weights, details = load_arrays(model, MODEL)
    architecture = details["architecture"]
    if family.NAME == "attention" and architecture["precision"] == "auto":
        architecture["precision"] = "fp32"
    trained_with = (architecture, Recipe(**details["recipe"]).normalised(), details["seed"])
    if family.VERSION != 1 or trained_with != (family.architecture, job.recipe, job.seed):
        return "it was trained with other settings"

    then = load_tokens(_aside(job.corpus))
    now = load_tokens(job.corpus)
    old, new = (to_arrays({name: tokens.sets[name] for name in ("train", "dev")}) for tokens in (then, now))
    if not all(np.array_equal(old[name], new[name]) for name in old):
        return "it was trained on other pairs"
    # A run that was stopped may have drawn another sample, and not have trained on it yet.
    is_sample = then.details.sizes["train"].used < then.details.sizes["train"].labelled
    if is_sample and _aside(job.corpus).stat().st_mtime > model.stat().st_mtime:
        return "it is older than its sample of the corpus"
    if not _same_fit(family.variant):
        return "its method was fitted otherwise"

    # Only what the model does can show that its vectors, and the code that debiased them, are today's.
    dev = prepared.sets["dev"]
    predicted = Path(*model.parts[:3], "predictions", *model.parts[4:])
    stored = Predictions.load(predicted) if predicted.is_file() else None
    files = {family.variant.original.sha256, now.details.inputs["train"]}
    if stored and not files.issubset(stored.details.inputs.values()):
        return "it was trained on other files"
    with claimed_device(job.device, shared=family.SHARES_GPU) as device:
        network = prepared.network().with_weights(weights).to(device)
        if stored:
            gap = np.abs(predict(network, dev.first(COMPARED_PAIRS)) - stored.probabilities["dev"][:COMPARED_PAIRS])
            agrees = gap.max() < (0.002 if architecture["precision"] == "fp32" else 0.05)
        else:
            agrees = abs(accuracy(predict(network, dev), dev) - max(details["dev_accuracies"])) < 0.001
    return None if agrees else "on today's vectors it does not give what it gave on dev"


def _same_fit(variant: Variant) -> bool:
    if not variant.fitted:
        return True
    if not (path := _aside(variant.fitted.file)).is_file():
        return False
    # A user's method has a summary of what it read, except in the first release.
    if variant.fitted.summary and changed(json.loads(path.with_suffix(".json").read_bytes()).get("reads", {})):
        return False
    (*then, old) = read_fitted(path)
    (*now, new) = read_fitted(variant.fitted.file)
    return then == now and old.keys() == new.keys() and all(_close(old[name], new[name]) for name in old)


def _close(old: object, new: object) -> bool:
    """Another processor rounds otherwise."""
    if isinstance(old, np.ndarray | float) and isinstance(new, np.ndarray | float):
        return np.shape(old) == np.shape(new) and np.allclose(old, new, atol=1e-5)
    return old == new


def _aside(path: str) -> Path:
    results, study, *rest = Path(path).parts
    return Path(results, study, ASIDE, *rest)
