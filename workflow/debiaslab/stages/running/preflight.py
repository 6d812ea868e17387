"""What is checked and said when a run starts, and when it fails."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.stages.allennlp import LOCAL_PYTHON, AllenNLPJob
from debiaslab.stages.job import Job
from debiaslab.stages.nli import Train
from debiaslab.stages.plan import Plan
from debiaslab.stages.running.workers import ERROR_PREFIX

LONG_RUN_PAIRS = 100_000


def has_gpu() -> bool:
    """Without importing torch, which would slow every call of Snakemake."""
    return any(Path("/dev").glob("nvidia[0-9]*")) or Path("/dev/dxg").exists()


def check_run(jobs: list[tuple[Plan, Job]], uses_conda: bool) -> str | None:
    """Refuse jobs that are bound to fail, and give a warning if they will take very long."""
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

    long_runs = sum(
        bool(job.disk) and (plan.study.roberta.max_train_pairs or LONG_RUN_PAIRS) >= LONG_RUN_PAIRS
        for plan, job in jobs
        if isinstance(job, Train)
    )
    if not long_runs or has_gpu():
        return None
    return (
        f"This machine has no GPU, and the run fine-tunes up to {long_runs} RoBERTa models.\n"
        "At 5 to 9 pairs a second on 2 cores, the paper's budget takes a month or more.\n"
        "Unless the jobs go to a cluster, consider the targets `intrinsic` and `double_hard`,\n"
        "which train no NLI model, or `--config study=laptop`."
    )


def causes(logs: Iterable[str]) -> list[str]:
    """Why jobs failed, each cause once. The logs also hold those of jobs that ran on a cluster."""
    texts = [log.read_text(encoding="utf-8", errors="replace") for log in map(Path, logs) if log.is_file()]
    return list(dict.fromkeys(text[text.rindex(ERROR_PREFIX) :].strip() for text in texts if ERROR_PREFIX in text))
