"""`debiaslab run`."""

import os
import sys
from argparse import ArgumentParser, Namespace

from debiaslab.study.paths import WORKFLOW


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "debiaslab run --study STUDY [TARGET ...] [SNAKEMAKE OPTION ...]"
    parser.epilog = (
        "A target is all (the default), papers, intrinsic, nli, oscar, double_hard, coref, or a file's path. Other "
        "options go to Snakemake: -n only plans, and --cores defaults to all."
    )
    parser.add_argument("--study", required=True, help="paper, laptop, toy, or a study file")


def run(arguments: Namespace) -> None:
    command = snakemake_command(arguments.study, arguments.for_snakemake)
    os.execv(command[0], command)


def snakemake_command(study: str, passed: list[str]) -> list[str]:
    # Snakemake keeps only the last --config, so the study has to join the user's own.
    passed = [part for item in passed for part in (item.split("=", 1) if item.startswith("--config=") else [item])]
    if not {"--config", "-C"} & set(passed):
        passed = [*passed, "--config"]
    place = max(i for i, item in enumerate(passed) if item in ("--config", "-C")) + 1
    snakemake = [sys.executable, "-m", "snakemake", "--cores", "all", "--snakefile", str(WORKFLOW / "Snakefile")]
    return [*snakemake, *passed[:place], f"study={study}", *passed[place:]]
