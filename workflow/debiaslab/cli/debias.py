"""`debiaslab debias`."""

import inspect
import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import debiaslab as dl
from debiaslab.cli import options
from debiaslab.cli.audit import for_json, shown
from debiaslab.errors import InputError, abridged
from debiaslab.evaluate.auditing import left_and_kept
from debiaslab.evaluate.setup import Setup
from debiaslab.io.overwriting import refuse_overwriting
from debiaslab.methods import METHODS
from debiaslab.methods.saving import without_texts
from debiaslab.pretrained.loading import model_folder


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
        help="whatever the ending; `model` is a copy of a transformer or a reranker with debiased input embeddings",
    )  # fmt: skip
    parser.add_argument("--skip-unwritable", action="store_true", help="leave out words that the format cannot hold")
    parser.add_argument("--save-method", type=Path, metavar="FILE", help="also store the fitted method")


def run(arguments: Namespace) -> None:
    method = Setup().method(arguments.method, **dict(map(_setting, arguments.set)))
    _check_outputs(arguments, method)
    original = options.load_vectors(arguments)
    debiased = method.fit_transform(original)
    scores = left_and_kept(original, debiased)
    notes = []
    if arguments.output and (arguments.encoder or arguments.format == "model"):
        from debiaslab.pretrained import export

        notes = export.write(arguments.vectors, arguments.revision, original, method, arguments.output)
    elif arguments.output:
        dl.save(debiased, arguments.output, arguments.format, skip_unwritable=arguments.skip_unwritable)
    if arguments.save_method:
        dl.save_method(without_texts(method) if arguments.encoder else method, arguments.save_method)
    written = arguments.output or arguments.save_method
    words, size = options.size_of(original, arguments)
    if arguments.json:
        facts = {"output": str(written), "method": arguments.method, "words": words, "dimensions": debiased.dim}
        facts |= {"prompt": getattr(original, "prompt", None), "missing_words": method.missing_words_, "notes": notes}
        return options.print_json(facts | {name: for_json(x) if x.is_defined else None for name, x in scores.items()})
    print(f"Wrote {written}: {arguments.method} applied to {size}.", *notes, sep="\n")
    print("Gender in single words, in percent of the original's, with 95% intervals:")
    for title, score in zip(("stereotype left", "gender kept"), scores.values(), strict=True):
        print(f"  {title:15}", *shown(score, in_percent=True) if score.is_defined else ["undefined:", score.reason])
    if method.missing_words_:
        print(f"Listed words that the embedding lacks: {abridged(method.missing_words_)}")


def _check_outputs(arguments: Namespace, method: dl.Method) -> None:
    if not (arguments.output or arguments.save_method):
        raise InputError("say where to write, with -o or --save-method")
    if arguments.format and arguments.encoder:
        raise InputError("--encoder takes no --format")
    if arguments.format == "model" and not options.is_model(arguments):
        raise InputError("--format model needs --transformers")
    folder = arguments.output if arguments.encoder or arguments.format == "model" else None
    if folder and folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists already; name a new folder, so that nothing is lost")
    source = Path(arguments.vectors).expanduser()
    if (arguments.encoder or arguments.transformers) and not source.is_dir():
        source = model_folder(arguments.vectors, arguments.revision).parents[1]  # all that the hub's cache has of it
    inputs = [source, arguments.twins, arguments.vocabulary, inspect.getfile(type(method))]
    refuse_overwriting([arguments.output, arguments.save_method], inputs)


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--set {text}: expected NAME=VALUE")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value  # a bare word, such as match=exact
