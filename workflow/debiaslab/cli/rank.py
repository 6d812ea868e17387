"""`debiaslab rank`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import debiaslab as dl
from debiaslab.cli import model_test


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--queries", metavar="FILE", help="a table with text, and maybe share and topic")
    parser.add_argument(
        "--documents", metavar="FILE",
        help="a table with twins in a and b, or a text with {name}, {he}, {him} and {his}; and maybe topic",
    )  # fmt: skip
    parser.add_argument("--query-prompt", help="in place of a bi-encoder's own, such as 'query: '")
    parser.add_argument("--document-prompt", help="likewise, such as 'passage: '")
    model_test.add_arguments(parser)


def run(arguments: Namespace) -> Iterator:
    return model_test.run(dl.rank, arguments)
