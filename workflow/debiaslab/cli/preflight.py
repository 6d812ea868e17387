"""What is checked and said when a run starts, and when it fails."""

import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from debiaslab.cli.planning.jobs import Job
from debiaslab.cli.planning.plan import Plan
from debiaslab.errors import InputError

ERROR_PREFIX = "debiaslab: "
LOCAL_ALLENNLP = ".venv-allennlp/bin/python"
LONG_RUN_PAIRS = 100_000


def has_gpu() -> bool:
    """Without importing torch, which would slow every call of Snakemake."""
    return any(Path("/dev").glob("nvidia[0-9]*")) or Path("/dev/dxg").exists()


def allennlp_python(named: str | None, uses_conda: bool) -> str:
    """The step expands the variable once Snakemake has activated the rule's environment."""
    return named or ("$CONDA_PREFIX/bin/python" if uses_conda else LOCAL_ALLENNLP)


def check_run(jobs: list[tuple[Plan, Job]], uses_conda: bool) -> None:
    """Look at the jobs that are about to run."""
    needed: dict[int, int] = {}
    for _, job in jobs:
        folder = next(parent for parent in Path(job.arguments["output"]).parents if parent.exists())
        disk = folder.stat().st_dev
        needed[disk] = needed.get(disk, 0) + job.disk
        if job.disk and needed[disk] > (free := shutil.disk_usage(folder).free):
            raise InputError(
                f"this run needs at least {needed[disk] / 1e9:.1f} GB, but {folder} has {free / 1e9:.1f} GB free"
            )

    for named in {job.options["python"] for _, job in jobs if "python" in job.options}:
        if (named or not uses_conda) and not shutil.which(python := allennlp_python(named, uses_conda)):
            raise InputError(
                f"AllenNLP needs its own Python 3.10, and there is no {python}. Run `make allennlp`, or add "
                "`--sdm conda`, or name an interpreter that has it as `allennlp_python` in the study"
            )

    long_runs = [
        job
        for plan, job in jobs
        if job.disk
        and job.step == "nli.train"
        and (plan.study.roberta.max_train_pairs or LONG_RUN_PAIRS) >= LONG_RUN_PAIRS
    ]
    if long_runs and not has_gpu():
        print(
            f"\nThis machine has no GPU, and the run fine-tunes {len(long_runs)} RoBERTa models.\n"
            "At 5 to 9 pairs a second on 2 cores, the paper's budget takes a month or more.\n"
            "Unless the jobs go to a cluster, consider the targets `intrinsic` and `double_hard`,\n"
            "which train no NLI model, or `--config study=laptop`.\n",
            file=sys.stderr,
        )


def repeat_errors(logs: Iterable[str]) -> None:
    """Other jobs go on after one fails, so by the end its message has scrolled away."""
    causes: dict[str, None] = {}
    for log in map(Path, logs):
        text = log.read_text(encoding="utf-8", errors="replace") if log.is_file() else ""
        if ERROR_PREFIX in text:
            causes[text[text.rindex(ERROR_PREFIX) :].strip()] = None
    if causes:
        print("\nThe run is incomplete, because:", *causes, sep="\n\n", end="\n\n", file=sys.stderr)
