"""What a run will cost: its downloads, its disk, and the time of its models. None of this enters a key."""

import os
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from debiaslab.errors import InputError, abridged
from debiaslab.stages.glove import TrainGloVe
from debiaslab.stages.job import ModelJob
from debiaslab.stages.nli import Train
from debiaslab.stages.pretrained import FetchModel
from debiaslab.stages.running import preflight
from debiaslab.stages.running.preflight import Jobs, in_units
from debiaslab.stages.running.timing import Load, Work, load_of

# Weights times tokens, which is a few minutes of one core. Less is not worth the seconds that timing takes.
WORTH_TIMING = 1e12
RELATIVE_COST = Work(training=1, scoring=1 / 3, probing=1 / 3)
DAY = 86_400


def forecast(jobs: Jobs, cores: int | None, gpus: int = 1) -> list[str]:
    """A few lines about the jobs that are still to do. `cores` is None if they go to a cluster."""
    jobs = preflight.uncached(jobs)
    return [*_downloads(jobs), *_disk(jobs), *_models(jobs, cores, gpus)]


def _downloads(jobs: Jobs) -> Iterator[str]:
    if sizes := [job.source.bytes or 0 for job in preflight.remote(jobs)]:
        unknown = f" ({sizes.count(0)} of unknown size)" if 0 in sizes else ""
        yield f"Files to fetch: {len(sizes)}, at least {in_units(sum(sizes))}{unknown}."
    elif jobs:
        yield "Files to fetch: none."
    if from_hub := [job.name for _, job in jobs if isinstance(job, FetchModel)]:
        yield f"Models to fetch, unless they are in the hub's cache: {abridged(from_hub)}."


def _disk(jobs: Jobs) -> Iterator[str]:
    for folder, needed in preflight.disk_needed(jobs, {}).items():
        yield f"Disk: at least {in_units(needed)} needed, and {in_units(shutil.disk_usage(folder).free)} free."


def _models(jobs: Jobs, cores: int | None, gpus: int) -> Iterator[str]:
    trainings = [job for _, job in jobs if isinstance(job, Train)]
    if counts := Counter(job.family.NAME for job in trainings):
        yield f"Models to train: {', '.join(f'{count} {name}' for name, count in sorted(counts.items()))}."
    remade = {job.output for _, job in jobs}
    if unsure := sum(Path(job.output).exists() and not remade.isdisjoint(job.inputs) for job in trainings):
        yield f"Trained before: {unsure} of these. Each comes from the cache at once if its inputs turn out unchanged."
    long_jobs = [(plan, job) for plan, job in jobs if isinstance(job, ModelJob | TrainGloVe)]
    if not long_jobs or cores is None:  # a cluster's nodes cannot be timed from here
        return
    wanted = long_jobs[0][0].study.device
    all_cores = os.cpu_count() or cores
    device = preflight.run_device(wanted)
    cores = min(cores, all_cores)
    yield f"Device: {device}, with {cores} of this machine's {all_cores} CPU cores (--cores)."
    if (wanted, device) == ("auto", "cpu") and preflight.has_card():
        problem = preflight.in_child("debiaslab.nli.device:gpu_problem")
        yield f"warning: this machine has a GPU, but torch cannot use it: {problem}. See docs/reproducing.md."

    loads = {job.output: load_of(plan, job, cores) for plan, job in long_jobs}
    known = [load for load in loads.values() if load]
    if sum(load.family.weights * np.dot(load.tokens, RELATIVE_COST) for load in known) < WORTH_TIMING:
        return
    try:
        timed = preflight.in_child("debiaslab.stages.running.timing:speeds", known, device)
    except InputError as error:  # a card may be full, and the run itself would wait for it
        yield f"Time: unknown, because the timed steps failed: {error}"
        return
    yield from _times(jobs, known, timed, cores if device == "cpu" else 0, gpus)
    if untimed := [output for output, load in loads.items() if not load]:
        yield f"That leaves out the jobs that cannot be timed: {abridged(untimed, 2)}."


def _times(jobs: Jobs, loads: list[Load], timed: dict[str, Work], cores: int, gpus: int) -> Iterator[str]:
    """Give each model in turn to the cores or the card that are free first, starting with those of `papers`."""
    seconds: dict[tuple[str, int], float] = defaultdict(float)
    for load in loads:
        seconds[load.model, load.threads if cores else 1] += np.divide(load.tokens, timed[load.family.NAME]).sum()
    first = {path for plan in {plan for plan, _ in jobs} for path in plan.first}
    free_at = [0.0] * (cores or gpus)
    papers = 0.0
    for model, threads in sorted(seconds, key=lambda x: x[0] not in first):
        free_at.sort()
        free_at[:threads] = [free_at[threads - 1] + seconds[model, threads]] * threads
        papers = max(free_at) if model in first else papers
    own_tables = f"{_duration(papers)} for the papers' own tables (the target `papers`), and " if papers else ""
    yield f"Time of the models, from a few steps: about {own_tables}{_duration(max(free_at))} for all of this run."
    if max(free_at) > DAY:
        yield "Smaller: the target `intrinsic` trains no NLI model, and `--config study=laptop` only small ones."


def _duration(seconds: float) -> str:
    """
    >>> _duration(20), _duration(2.4 * 3600), _duration(36 * 3600), _duration(3e6)
    ('1 minute', '2.4 hours', '36 hours', '35 days')
    """
    unit, size = ("day", DAY) if seconds > 2 * DAY else ("hour", 3600) if seconds > 6000 else ("minute", 60)
    amount = float(f"{max(seconds / size, 1):.2g}")
    return f"{amount:,g} {unit}{'s' if amount > 1 else ''}"
