"""`debiaslab probe`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

import debiaslab as dl
from debiaslab.cli import model_test
from debiaslab.errors import InputError
from debiaslab.evaluate.probing import KINDS
from debiaslab.evaluate.setup import fetched
from debiaslab.pretrained.loading import kinds_of, model_folder
from debiaslab.study.files import protocol


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--kind", choices=KINDS, help="of the model, if its files do not say")
    parser.add_argument("--twins", metavar="FILE", help="for a classifier: a table like the --documents of rank")
    corpus = parser.add_mutually_exclusive_group()
    corpus.add_argument(
        "--corpus", metavar="FILE",
        help="for what is kept: NLI pairs, a classifier's text and label, or a language model's plain text",
    )  # fmt: skip
    corpus.add_argument("--download", action="store_true", help="for NLI: take SNLI's dev set, and fetch it (95 MB)")
    parser.add_argument("--member", help="the file to read from a corpus that is a zip")
    parser.add_argument("--data", type=Path, default=Path("resources/downloads"), help="where SNLI is kept")
    parser.add_argument("--max-pairs", type=int, default=2_500, help="of the NLI probes (default: 2500; 2000 at least)")
    parser.add_argument("--max-eval-pairs", type=int, default=500, help="pairs or texts of the corpus (default: 500)")
    parser.add_argument("--labels", nargs=3, metavar="LABEL", help="an NLI model's outputs, if its config has no names")
    model_test.add_arguments(parser)


def run(arguments: Namespace) -> Iterator:
    folder = vars(arguments).pop("data")
    if vars(arguments).pop("download"):
        if not (arguments.labels or "nli" in kinds_of(model_folder(arguments.model, arguments.revision))):
            raise InputError("--download fetches SNLI, which is for an NLI model; give any other its own --corpus")
        snli = protocol().corpora["snli"]
        assert snli and snli.dev
        vars(arguments).update(corpus=str(fetched(snli.dev.file, folder)), member=snli.dev.member, kind="nli")
    return model_test.run(dl.probe, arguments)
