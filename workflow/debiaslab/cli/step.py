"""`debiaslab step`: one job of a run, in its rule's conda environment."""

import pickle
import sys
from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    """The job comes on standard input."""


def run(arguments: Namespace) -> None:
    folders, task = pickle.load(sys.stdin.buffer)
    sys.path += folders  # for a study's own methods; this environment's packages come first
    task.run()
