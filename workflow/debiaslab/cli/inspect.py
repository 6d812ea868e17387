"""`debiaslab inspect`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from debiaslab.cli import options
from debiaslab.errors import abridged
from debiaslab.io.inspection import describe_vectors
from debiaslab.io.lists import read_words
from debiaslab.wordlists import all_printed, flattened


def add_arguments(parser: ArgumentParser) -> None:
    options.add_vectors(parser, models=False)
    parser.add_argument("--list", action="append", default=[], metavar="FILE", help="also check this word list")
    parser.add_argument("--column", help="of such a list that is a table: its heading, its number from 1, or * for all")


def run(arguments: Namespace) -> None:
    lists = {name: flattened(items) for name, items in all_printed().items()}
    column = int(arguments.column) if str(arguments.column).isdecimal() else arguments.column
    lists |= {path: read_words(path, column) for path in arguments.list}
    embedding, facts = describe_vectors(arguments.vectors, **options.reading(arguments))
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
        options.print_json(facts | {"coverage": coverage})
        return
    for name, fact in facts.items():
        print(f"{name.replace('_', ' ')}: {_in_words(fact)}")
    print(f"\n{'list':22} {'words':>5} {'exact':>6} {'fallback':>9}  missing as written")
    for name, row in coverage.items():
        print(
            f"{name:22} {row['listed']:5} {row['exact']:6} {row['fallback']:9}  {abridged(row['missing'], 4)}".rstrip()
        )


def _in_words(fact: Any) -> str:
    match fact:
        case {"count": count, "examples": examples}:
            return f"{count:,}" + (f" ({abridged([*map(repr, examples)], 5)})" if examples else "")
        case dict():
            return "".join(f"\n  {name.replace('_', ' ')}: {_in_words(item)}" for name, item in fact.items())
        case int():
            return f"{fact:,}"
    return "none" if fact is None else str(fact)
