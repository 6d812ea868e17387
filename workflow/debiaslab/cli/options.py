"""Options and output that several commands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import debiaslab as dl
from debiaslab.errors import InputError
from debiaslab.io.text import read_text
from debiaslab.pretrained.encoder import Encoder
from debiaslab.pretrained.sentence_models import Pooling
from debiaslab.study.schema import Settings


def add_vectors(parser: ArgumentParser, *, models: bool = True) -> None:
    parser.add_argument("vectors", metavar="VECTORS", help="GloVe, word2vec or fastText vectors, compressed or not")
    parser.add_argument("--member", help="the file to read from a zip that holds several")
    parser.add_argument("--encoding", default="utf-8", help="of the words (default: utf-8)")
    parser.add_argument("--skip-undecodable", action="store_true", help="leave out words that are not in the encoding")
    if models:
        parser.add_argument(
            "--transformers",
            action="store_true",
            help="VECTORS is a Hugging Face model's name or folder: use its input embeddings",
        )
        parser.add_argument("--encoder", action="store_true", help="VECTORS is a sentence encoder's name or folder")
        parser.add_argument("--pooling", choices=get_args(Pooling), help="of an encoder (default: its own, or mean)")
        parser.add_argument("--prompt", help="what an encoder needs before each text, such as 'query: '")
        parser.add_argument(
            "--twins", metavar="FILE", help="what a model's methods learn from, as the --documents of rank"
        )
        parser.add_argument("--vocabulary", metavar="FILE", help="an encoder's texts, one a line, for Double-Hard")
        parser.add_argument("--revision", help="a hub model's commit, tag or branch (default: main)")


def reading(arguments: Namespace) -> Settings:
    return {name: getattr(arguments, name) for name in ("member", "encoding", "skip_undecodable")}


def is_model(arguments: Namespace) -> bool:
    return arguments.transformers or Path(arguments.vectors, "config.json").is_file()


def size_of(embedding: dl.Embedding, arguments: Namespace) -> tuple[int | None, str]:
    """How many words it has, and its size as a phrase."""
    if isinstance(embedding, Encoder):
        prompt = f"the prompt {embedding.prompt!r}" if embedding.prompt else "no prompt"
        return None, f"a sentence encoder in {embedding.dim} dimensions, with {prompt}"
    return len(embedding), f"{len(embedding):,} words in {embedding.dim} dimensions"


def load_vectors(arguments: Namespace) -> dl.Embedding:
    given = {name: getattr(arguments, name) for name in ("pooling", "prompt", "twins", "vocabulary")}
    if arguments.encoder:
        if arguments.vocabulary:
            given["vocabulary"] = [line.strip() for line in read_text(arguments.vocabulary).split("\n")]
        return dl.from_encoder(arguments.vectors, revision=arguments.revision, **given)
    if any(given.values()):
        raise InputError("--pooling, --prompt, --twins and --vocabulary are for a sentence encoder: add --encoder")
    if is_model(arguments):
        return dl.from_transformers(arguments.vectors, revision=arguments.revision)
    if arguments.revision:
        raise InputError("--revision is for a model on the Hugging Face hub: add --transformers or --encoder")
    if not Path(arguments.vectors).exists():
        raise InputError(
            f"{arguments.vectors}: no such file (for a model on the Hugging Face hub, add --transformers or --encoder)"
        )
    return dl.load(arguments.vectors, **reading(arguments))


def table_lines(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *rest in rows:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()
