"""`debiaslab inspect`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from debiaslab.cli import options
from debiaslab.errors import abridged
from debiaslab.io.lists import read_words
from debiaslab.io.vectors import read_vectors
from debiaslab.wordlists import all_printed, flattened


def add_arguments(parser: ArgumentParser) -> None:
    options.add_vectors(parser, models=False)
    parser.add_argument("--list", action="append", default=[], metavar="FILE", help="also check this word list")
    parser.add_argument("--column", help="of such a list that is a table: its heading, its number from 1, or * for all")


def run(arguments: Namespace) -> Iterator:
    lists = {name: flattened(items) for name, items in all_printed().items()}
    column = int(arguments.column) if str(arguments.column).isdecimal() else arguments.column
    lists |= {path: read_words(path, column) for path in arguments.list}
    embedding = read_vectors(arguments.vectors, **options.reading(arguments))
    casing = "lower" if embedding.is_lowercase else "mixed"
    coverage: dict[str, dict[str, Any]] = {}
    for name, listed in lists.items():
        # Some verbs are two words.
        words = [word for item in listed for word in item.split()] if name.endswith("-verbs") else listed
        exact, fallback = (embedding.find(words, match) for match in ("exact", "fallback"))
        coverage[name] = {
            "listed": len(words),
            "exact": len(exact.words),
            "fallback": len(fallback.words),
            "missing": exact.missing,
        }
    if arguments.json:
        facts = {"file": arguments.vectors, "words": len(embedding), "dimensions": embedding.dim, "casing": casing}
        yield facts | {"coverage": coverage}
        return
    yield f"{arguments.vectors}: {len(embedding):,} words in {embedding.dim} dimensions, in {casing} case"
    yield f"\n{'list':22} words  exact  fallback  missing as written"
    for name, row in coverage.items():
        missing = abridged(row["missing"], 4)
        yield f"{name:22} {row['listed']:5} {row['exact']:6} {row['fallback']:9}  {missing}".rstrip()
