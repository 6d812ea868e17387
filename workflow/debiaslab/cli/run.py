"""`debiaslab run`."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from typing import NoReturn

from debiaslab.errors import InputError
from debiaslab.study.paths import WORKFLOW


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "debiaslab run --study STUDY [TARGET ...] [SNAKEMAKE OPTION ...]"
    parser.epilog = (
        "A target is all (the default), papers, intrinsic, nli, oscar, double_hard, coref, or a file's path. Other "
        "options go to Snakemake: -n only plans, and --cores defaults to all."
    )
    parser.add_argument("--study", required=True, help="paper, laptop, toy, or a study file")


def run(arguments: Namespace) -> NoReturn:
    command = snakemake_command(arguments.study, arguments.for_snakemake)
    os.execv(command[0], command)


def snakemake_command(study: str, passed: list[str]) -> list[str]:
    """Snakemake keeps only the last --config or --resources, so our entries have to join the user's own."""
    words = [word for item in passed for word in _spelt_out(item)]
    for word in words:
        if word.startswith("study=") and word != f"study={study}":
            raise InputError(f"--study {study} and --config {word} name two studies; give only --study")
    if "--config" not in words:
        words.append("--config")
    words.insert(_after_last("--config", words), f"study={study}")
    if "--resources" in words and not any(word.startswith("--workflow-profile") for word in words):
        words.insert(_after_last("--resources", words), "gpu=1")  # as in the default profile; a later one prevails
    return [sys.executable, "-m", "snakemake", "--cores", "all", "--snakefile", str(WORKFLOW / "Snakefile"), *words]


def _spelt_out(item: str) -> list[str]:
    """An option under its long name, and apart from a value that was joined to it.

    >>> _spelt_out("-Cstudy=toy"), _spelt_out("--res=gpu=2"), _spelt_out("--configfile")
    (['--config', 'study=toy'], ['--resources', 'gpu=2'], ['--configfile'])
    """
    for option, spellings in {"--config": r"-C|--config\b", "--resources": r"--res(ources)?\b"}.items():
        if found := re.match(f"({spellings})=?", item):
            return list(filter(None, [option, item[found.end() :]]))
    return [item]


def _after_last(option: str, words: list[str]) -> int:
    return len(words) - words[::-1].index(option)
