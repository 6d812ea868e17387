"""`debiaslab debias`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import debiaslab as dl
from debiaslab.cli import options
from debiaslab.errors import InputError, abridged
from debiaslab.methods import METHODS
from debiaslab.pretrained.encoder import Encoder


def add_arguments(parser: ArgumentParser) -> None:
    options.add_vectors(parser)
    parser.add_argument("--method", required=True, help=f"{', '.join(METHODS)}, or module:Class")
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=JSON", help="a setting of the method, such as rounds=10"
    )
    parser.add_argument(
        "-o", "--output", type=Path,
        help="word2vec binary if it ends in .bin, word2vec text if in .vec, else GloVe text; add .gz to compress. "
        "A new folder, for --encoder and --format model",
    )  # fmt: skip
    parser.add_argument(
        "--format", choices=["glove", "word2vec-text", "word2vec-binary", "model"],
        help="whatever the ending; `model` is a whole transformers model with debiased input embeddings",
    )  # fmt: skip
    parser.add_argument("--skip-unwritable", action="store_true", help="leave out words that the format cannot hold")
    parser.add_argument("--save-method", type=Path, metavar="FILE", help="also store the fitted method")


def run(arguments: Namespace) -> None:
    method = options.make_method(arguments.method, dict(map(_setting, arguments.set)))
    for path in filter(None, (arguments.output, arguments.save_method)):
        if path.resolve() == Path(arguments.vectors).resolve():
            raise InputError(f"{path} is the input; write to another file, so that the original is kept")
    is_folder = arguments.encoder or arguments.format == "model"
    if not (arguments.output or arguments.save_method):
        raise InputError("say where to write, with -o or --save-method")
    if arguments.format and (arguments.encoder or (is_folder and not options.is_model(arguments))):
        raise InputError("--format model needs --transformers, and --encoder takes no --format")
    if is_folder and arguments.output:
        from debiaslab.pretrained import export

        export.require_free(arguments.output)
    debiased = method.fit_transform(original := options.load_vectors(arguments))
    if arguments.output and isinstance(original, Encoder):
        export.write_encoder(original, method, arguments.output)
    elif arguments.output and is_folder:
        export.write_model(arguments.vectors, debiased, arguments.output)
    elif arguments.output:
        dl.save(debiased, arguments.output, arguments.format, skip_unwritable=arguments.skip_unwritable)
    if arguments.save_method:
        dl.save_method(method, arguments.save_method)
    written, (words, size) = arguments.output or arguments.save_method, options.size_of(debiased, arguments)
    if arguments.json:
        facts = {"output": str(written), "method": arguments.method, "words": words, "dimensions": debiased.dim}
        return options.print_json(facts | {"missing_words": method.missing_words_})
    if method.missing_words_:
        print(f"Listed words that the embedding lacks: {abridged(method.missing_words_)}")
    print(f"Wrote {written}: {arguments.method} applied to {size}.")


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--set {text}: expected NAME=VALUE")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value  # a bare word, such as match=exact
