"""What is checked and said when a run starts."""

import shutil
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.stages.allennlp import LOCAL_PYTHON, AllenNLPJob
from debiaslab.stages.glove import TrainGloVe
from debiaslab.stages.job import Job, ModelJob, found_in
from debiaslab.stages.nli import Train
from debiaslab.stages.plan import Plan
from debiaslab.stages.pretrained import FetchModel
from debiaslab.stages.references import SmallFile
from debiaslab.stages.sources import Download
from debiaslab.study.model import Device

Jobs = list[tuple[Plan, Job]]

LONG_SECONDS = 6 * 3600
ASK_TORCH = "from debiaslab.nli.device import gpu_problem; print(gpu_problem() or '')"


def has_card() -> bool:
    return any(Path("/dev").glob("nvidia[0-9]*")) or Path("/dev/dxg").exists()


@cache
def gpu_problem() -> str | None:
    """Asked in another process, since this one would otherwise hold torch and a part of the card for the whole run."""
    asked = subprocess.run([sys.executable, "-P", "-c", ASK_TORCH], capture_output=True, text=True)
    return f"torch ended with status {asked.returncode}" if asked.returncode else asked.stdout.strip() or None


def check_run(jobs: Jobs, uses_conda: bool) -> None:
    """Refuse jobs that are bound to fail, or to waste their time on the wrong file."""
    needed: dict[int, int] = {}
    for _, job in jobs:
        folder = next(parent for parent in Path(job.output).parents if parent.exists())
        disk = folder.stat().st_dev
        needed[disk] = needed.get(disk, 0) + job.disk
        if job.disk and needed[disk] > (free := shutil.disk_usage(folder).free):
            raise InputError(
                f"this run needs at least {needed[disk] / 1e9:.1f} GB, but {folder} has {free / 1e9:.1f} GB free"
            )

    for named in {job.python for _, job in jobs if isinstance(job, AllenNLPJob)}:
        if (named or not uses_conda) and not shutil.which(python := named or LOCAL_PYTHON):
            raise InputError(
                f"AllenNLP needs its own Python 3.10, and there is no {python}. Run `make allennlp`, or add "
                "`--sdm conda`, or name an interpreter that has it as `allennlp_python` in the study"
            )

    to_be_made = {job.output for _, job in jobs}
    for plan, job in jobs:
        # A list may be edited where it lies. The cells that read it then say so.
        for path in set(job.inputs) - to_be_made - {file.path for file in found_in(job, SmallFile)}:
            if isinstance(download := plan.jobs.get(path), Download) and Path(path).exists():
                download.require_known_checksum()


def forecast(jobs: Jobs, cores: int | None) -> list[str]:
    """What the run will download and train, and how long that takes. `cores` is None if the jobs go to a cluster."""
    downloads = [job.source.bytes for _, job in jobs if isinstance(job, Download)]
    lines = [_downloading(downloads)] if downloads else []
    if from_hub := [job.name for _, job in jobs if isinstance(job, FetchModel)]:
        lines.append(f"Models to fetch, unless they are in the hub's cache: {', '.join(from_hub)}.")
    if from_text := [Path(job.output).stem for _, job in jobs if isinstance(job, TrainGloVe)]:
        lines.append(f"Vectors to train from text, unless they are in the cache: {', '.join(sorted(from_text))}.")
    trainings = [(plan, job) for plan, job in jobs if isinstance(job, Train)]
    seconds = {on_gpu: _seconds(trainings, on_gpu, cores or 8) for on_gpu in (False, True)}
    # A corpus of unknown size may be large, and only a model of roberta-base's size takes disk.
    is_long = (seconds[False] or 0) > LONG_SECONDS or any(job.disk and not job.pairs for _, job in trainings)
    devices = {job.device for _, job in jobs if isinstance(job, ModelJob) and not isinstance(job, AllenNLPJob)}
    on_gpu, warnings = _on_gpu(devices, is_long) if cores else (devices != {"cpu"}, [])
    models = Counter(job.family.NAME for _, job in trainings)
    models += Counter("AllenNLP" for _, job in jobs if isinstance(job, AllenNLPJob))
    if models:
        counts = ", ".join(f"{count} {name}" for name, count in sorted(models.items()))
        where = "on one GPU" if on_gpu else f"on {cores or 8} CPU cores"
        time = f" That takes roughly {_duration(total)} {where}." if (total := seconds[on_gpu]) else ""
        lines.append(f"Models to train, unless they are in the cache: {counts}.{time}")
    return lines + warnings


def _downloading(sizes: list[int | None]) -> str:
    unknown = f", and {sizes.count(None)} of unknown size" if None in sizes else ""
    known = [size for size in sizes if size]
    return f"Files to fetch: {len(known)} of {sum(known) / 1e6:,.0f} MB in all{unknown}."


def _on_gpu(devices: set[Device], is_long: bool) -> tuple[bool, list[str]]:
    """Whether the models will run on a GPU, and a warning if the user may expect so in vain."""
    if devices <= {"cpu"} or not ("cuda" in devices or has_card() or is_long):
        return False, []
    if not (problem := gpu_problem()):
        return True, []
    if "cuda" in devices:
        raise InputError(f"device is cuda, but torch cannot use a GPU: {problem}")
    found = f"has a GPU, but torch cannot use it ({problem})" if has_card() else "has no GPU"
    warnings = [f"warning: this machine {found}, so the models run on the CPU. See docs/clusters.md."]
    advice = "The targets `intrinsic` and `double_hard` train no NLI model, and `--config study=laptop` small ones."
    return False, warnings + [advice] * is_long


def _seconds(trainings: list[tuple[Plan, Train]], on_gpu: bool, cores: int) -> float | None:
    """None for the toy study's models, or a corpus of unknown size. AllenNLP's models are left out."""
    if not all(job.pairs for _, job in trainings):
        return None
    pairs = [((job.pairs or 0) * job.recipe.epochs, job.family.SPEED) for _, job in trainings]
    return sum(count / (speed.gpu if on_gpu else speed.cpu_core * cores) for count, speed in pairs)


def _duration(seconds: float) -> str:
    """
    >>> _duration(20), _duration(36 * 3600), _duration(3e6)
    ('2 minutes', '36 hours', '35 days')
    """
    unit, size = next(x for x in (("days", 86400), ("hours", 3600), ("minutes", 60)) if max(seconds, 120) >= 2 * x[1])
    return f"{max(seconds / size, 2):.0f} {unit}"
