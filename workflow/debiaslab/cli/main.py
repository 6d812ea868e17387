"""The `debiaslab` command.

Each command is a module with `add_arguments` and `run`. That yields its output: texts for people or, with --json, one
dictionary for programs.
"""

import argparse
import io
import json
import sys
import warnings
from collections.abc import Sequence
from functools import cache, partial
from importlib import import_module

import debiaslab
from debiaslab.errors import InputError
from debiaslab.io.terminal import printable

COMMANDS = {
    "inspect": "describe a file of vectors, and its coverage of the word lists",
    "debias": "write a debiased copy of a model or a file of vectors",
    "audit": "compare the debiasing methods on one embedding",
    "probe": "test a language model, a classifier or an NLI model for bias",
    "rank": "test a search model or a reranker for bias, on twin documents",
    "init": "write a commented study file to start from",
    "run": "run the pipeline in the current folder",
    "report": "report on whatever has finished, without starting any job",
    "compare": "show the cells, settings and data that differ between two reports",
}


def main(argv: Sequence[str] | None = None) -> None:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="debiaslab", description=debiaslab.__doc__.splitlines()[0])
    parser.add_argument("--version", action="version", version=debiaslab.__version__)
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False
        )
        if name in argv[:1]:  # only the chosen command is imported
            command = import_module(f"debiaslab.cli.{name}")
            command.add_arguments(subparser)
        if name != "run":
            subparser.add_argument("--json", action="store_true", help="print JSON, for programs")
    if "run" in argv[:1]:
        arguments, others = parser.parse_known_args(argv)
        arguments.for_snakemake = others
    else:
        arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack ±, or a user's script
    try:
        with warnings.catch_warnings():
            say_once = cache(partial(print, file=sys.stderr))
            warnings.showwarning = lambda message, *_, **__: say_once(printable(f"warning: {message}"))
            for said in command.run(arguments):
                print(printable(said) if isinstance(said, str) else json.dumps(said, indent=1, allow_nan=False))
    except (InputError, OSError) as error:
        sys.exit(printable(f"debiaslab: {error}"))
    except KeyboardInterrupt:
        sys.exit(130)
