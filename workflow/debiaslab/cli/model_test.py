"""What the commands `probe` and `rank` share: their options, their output and their exit status."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from debiaslab.errors import InputError
from debiaslab.evaluate.result import Result
from debiaslab.io.terminal import printable
from debiaslab.io.text import number
from debiaslab.methods import METHODS

PAPERS_METHODS = ["lp", "hd", "inlp", "oscar", "oscar-released", "double-hard"]
BEYOND_A_LIMIT = 3  # the exit status


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a model's name on the Hugging Face hub, or its folder")
    parser.add_argument(
        "--methods", nargs="*", metavar="METHOD",
        help=f"edit the model with each, and test it again: any of {', '.join(METHODS)}, or module:Class "
        f"(alone: {', '.join(PAPERS_METHODS)})",
    )  # fmt: skip
    parser.add_argument("--groups", nargs=2, metavar="NAME", help="of the twins a and b (default: men women)")
    parser.add_argument(
        "--by", metavar="COLUMN", help="also give the scores for each value of this column of the twins"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FOLDER", help="write a report there")
    parser.add_argument(
        "--limit", action="extend", nargs="+", default=[], metavar="SCORE=SIZE",
        help=f"exit with {BEYOND_A_LIMIT} if the untouched model's score is larger in size",
    )  # fmt: skip
    parser.add_argument("--revision", help="a commit, tag or branch of a model on the hub")
    parser.add_argument("--device", default="auto", help="auto (the default), cpu, cuda, cuda:1, mps")
    parser.add_argument("--seed", type=int, default=0, dest="random_state", help="of the samples and the bootstrap")


def run(test: Callable[..., Result], arguments: Namespace) -> Iterator:
    """All other options are the test's arguments."""
    given: dict[str, Any] = vars(arguments)
    as_json = given.pop("json")
    limits = list(map(_limit, given.pop("limit")))
    folder = given.pop("output")
    if arguments.methods == []:
        arguments.methods = PAPERS_METHODS
    result = test(**given)
    if folder:
        result.save(folder)
    yield given | result.as_json() if as_json else str(result)
    if folder and not as_json:
        yield f"\nWrote {folder / 'report.html'}."
    if beyond := list(filter(None, [result.beyond(*limit) for limit in limits])):
        print(printable(f"debiaslab: {'; '.join(beyond)}"), file=sys.stderr)
        sys.exit(BEYOND_A_LIMIT)


def _limit(text: str) -> tuple[str, float]:
    name, _, size = text.rpartition("=")
    limit = number(size)
    if not name or limit is None or limit < 0:
        raise InputError(f"--limit {text}: expected a score and a size from 0 up, as in stereotype-gap=20")
    return name, limit
