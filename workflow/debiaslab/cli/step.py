"""`debiaslab step`: a worker process of a run."""

import sys
from argparse import ArgumentParser, Namespace
from multiprocessing.connection import Connection

from debiaslab.stages.running.serving import serve


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("connection", type=int, help="the file descriptor on which the jobs arrive")
    parser.add_argument("--import-from", action="append", default=[], help="a folder that holds a study's own methods")


def run(arguments: Namespace) -> None:
    sys.path += arguments.import_from
    serve(Connection(arguments.connection))
