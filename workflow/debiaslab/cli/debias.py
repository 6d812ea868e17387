"""`debiaslab debias`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import debiaslab as dl
from debiaslab.cli import options
from debiaslab.errors import InputError, abridged
from debiaslab.methods import METHODS


def add_arguments(parser: ArgumentParser) -> None:
    options.add_vectors(parser)
    parser.add_argument("--method", required=True, help=f"{', '.join(METHODS)}, or module:Class")
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=JSON", help="a setting of the method, such as rounds=10"
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path,
        help="word2vec binary if it ends in .bin, word2vec text if in .vec, else GloVe text; add .gz to compress",
    )  # fmt: skip
    parser.add_argument("--format", choices=["glove", "word2vec-text", "word2vec-binary"], help="whatever the ending")
    parser.add_argument("--skip-unwritable", action="store_true", help="leave out words that the format cannot hold")
    parser.add_argument("--save-method", type=Path, metavar="FILE", help="also store the fitted method")


def run(arguments: Namespace) -> None:
    method = options.make_method(arguments.method, dict(map(_setting, arguments.set)))
    for path in filter(None, (arguments.output, arguments.save_method)):
        if path.resolve() == Path(arguments.vectors).resolve():
            raise InputError(f"{path} is the input; write to another file, so that the original is kept")
    debiased = method.fit_transform(options.load_vectors(arguments))
    dl.save(debiased, arguments.output, arguments.format, skip_unwritable=arguments.skip_unwritable)
    if arguments.save_method:
        dl.save_method(method, arguments.save_method)
    if arguments.json:
        sizes = {"words": len(debiased), "dimensions": debiased.dim}
        names = {"output": str(arguments.output), "method": arguments.method}
        options.print_json(names | sizes | {"missing_words": method.missing_words_})
        return
    if method.missing_words_:
        print(f"Listed words that the embedding lacks: {abridged(method.missing_words_)}")
    print(
        f"Wrote {arguments.output}: {arguments.method} applied to {len(debiased):,} words in {debiased.dim} dimensions."
    )


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--set {text}: expected NAME=VALUE")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value  # a bare word, such as match=exact
