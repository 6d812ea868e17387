"""`debiaslab debias`."""

import inspect
import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import debiaslab as dl
from debiaslab.cli import options
from debiaslab.cli.audit import for_json, shown
from debiaslab.errors import InputError, UntestableError, abridged
from debiaslab.evaluate.attribute import named_groups
from debiaslab.evaluate.auditing import left_and_kept
from debiaslab.evaluate.setup import Setup
from debiaslab.io.overwriting import refuse_overwriting
from debiaslab.methods import METHODS
from debiaslab.methods.saving import without_texts
from debiaslab.pretrained.loading import model_folder
from debiaslab.pretrained.templates import genders_of
from debiaslab.pretrained.twins import read_twins
from debiaslab.study.schema import Settings
from debiaslab.wordlists import texts_in

FOR_THE_TEST = ("twins", "groups", "kind", "labels", "corpus", "queries", "query_prompt", "revision")
NOT_TESTED = "This export was not tested, so nothing says that it is less biased than its source, or that it works."


def add_arguments(parser: ArgumentParser) -> None:
    options.add_vectors(parser)
    parser.add_argument("--method", required=True, help=f"{', '.join(METHODS)}, or module:Class")
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=JSON",
        help="""a setting of the method, such as rounds=10 or 'spare=["midwife"]'""",
    )  # fmt: skip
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
    test = parser.add_argument_group("the test of an exported model", "These and --twins are as in probe and rank.")
    test.add_argument("--groups", nargs=2, metavar="NAME")
    test.add_argument("--kind", choices=["nli", "classifier", "causal", "masked", "reranker"])
    test.add_argument("--labels", nargs=3, metavar="LABEL")
    test.add_argument("--corpus", metavar="FILE")
    test.add_argument("--queries", metavar="FILE")
    test.add_argument("--query-prompt", help="by default the model's own, or --prompt")
    test.add_argument("--force", action="store_true", help="write a model even if the method harms it")


def run(arguments: Namespace) -> Iterator:
    settings = dict(map(_setting, arguments.set))
    method = Setup().method(arguments.method, **settings)
    is_export = arguments.output and (arguments.encoder or arguments.format == "model")
    _check_outputs(arguments, method, is_export)
    given = {name: value for name in FOR_THE_TEST if (value := getattr(arguments, name)) is not None}
    if not is_export and (unused := given.keys() - {"revision", "twins", "groups" if arguments.twins else ""}):
        raise InputError(f"--{min(unused)} is for the test of a model that is exported with -o".replace("_", "-"))
    if arguments.encoder:
        arguments.twins = arguments.twins and read_twins(arguments.twins, named_groups(arguments.groups))
        if arguments.prompt is None:
            arguments.prompt = "document"  # a method learns from the twins as documents
        else:
            given.setdefault("query_prompt", arguments.prompt)
    elif is_export:
        arguments.twins = None  # the test reads them
    original = options.load_vectors(arguments)
    if is_export:
        facts, lines = _export(arguments, original, method, given)
    else:
        facts, lines = _save(arguments, original, method)
    if arguments.save_method:
        dl.save_method(without_texts(method) if arguments.encoder else method, arguments.save_method)
    written = arguments.output or arguments.save_method
    words, size = options.size_of(original, arguments)
    if arguments.json:
        facts |= {"output": str(written), "method": arguments.method, "words": words}
        facts |= {"dimensions": method.transform(original).dim, "missing_words": method.missing_words_}
        yield facts | {"prompt": getattr(original, "prompt", None)}
        return
    yield f"Wrote {written}: {arguments.method} applied to {size}."
    yield from lines
    if method.missing_words_:
        own_first = sorted(method.missing_words_, key=lambda word: word not in texts_in(list(settings.values())))
        yield f"Listed words that the embedding lacks: {abridged(own_first)}"


def _save(arguments: Namespace, original: dl.Embedding, method: dl.Method) -> tuple[Settings, list[str]]:
    """Write the debiased vectors, if they are wanted. Returns their scores, for programs and for people."""
    debiased = method.fit_transform(original)
    scores = left_and_kept(original, debiased, method)
    if arguments.output:
        dl.save(debiased, arguments.output, arguments.format, skip_unwritable=arguments.skip_unwritable)
    lines = ["Gender in single words, in percent of the original's, with 95% intervals:"]
    for title, score in zip(("stereotype left", "gender kept"), scores.values(), strict=True):
        said = shown(score, in_percent=True) if score.is_defined else ["undefined:", score.reason]
        lines.append(" ".join([f"  {title:15}", *said]))
    if any(score.words_in_fit for score in scores.values()):
        lines.append("* Some of the words also fitted the method, which flatters it. `audit` scores unseen ones too.")
    facts = {name: for_json(x) if x.is_defined else None for name, x in scores.items()}
    return facts, [] if arguments.groups and not genders_of(arguments.groups) else lines


def _export(arguments: Namespace, original: Any, method: dl.Method, given: Settings) -> tuple[Settings, list[str]]:
    """Test the edited model, and write it unless it is harmed. Returns the result, for programs and for people."""
    from debiaslab.evaluate.exporting import own_test
    from debiaslab.pretrained import export
    from debiaslab.report.document import render_test
    from debiaslab.report.escaping import markdown

    if arguments.encoder:
        given["document_prompt"] = original.prompt
    try:
        result = own_test(getattr(original, "model", arguments.vectors), arguments.method, method, given)
    except UntestableError as error:
        if given.keys() & {"twins", "kind", "groups"}:
            raise
        method.fit(original)
        section = NOT_TESTED
        test = None
        said = f"{NOT_TESTED} The reason: {error}."
    else:
        if not arguments.force and (harm := result.harmful.get(arguments.method)):
            can_take_twins = "twins" in result.details and "twins" not in given
            way_out = "Fit it on texts like your own, with --twins FILE" if can_take_twins else "Try another --method"
            raise InputError(
                f"{arguments.method} {harm}, so nothing is written. {way_out}, or add --force to write it all the same"
            )
        finding = markdown(result.findings[-1])  # it names the groups and a classifier's labels
        section = render_test("model-card.txt", result.cells, finding=finding, has_twins="twins" in given)
        test = result.as_json()
        said = f"This is its test, with the source as the baseline.\n\n{result}"
    notes = export.write(arguments.vectors, arguments.revision, original, method, arguments.output, section)
    return {"notes": notes, "test": test}, [*notes, "", said]


def _check_outputs(arguments: Namespace, method: dl.Method, is_export: bool) -> None:
    if not (arguments.output or arguments.save_method):
        raise InputError("say where to write, with -o or --save-method")
    if arguments.format and arguments.encoder:
        raise InputError("--encoder takes no --format")
    if arguments.format == "model" and not options.is_model(arguments):
        raise InputError("--format model needs --transformers")
    folder = arguments.output
    if is_export and folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists already; name a new folder, so that nothing is lost")
    source = Path(arguments.vectors).expanduser()
    if (arguments.encoder or arguments.transformers) and not source.is_dir():
        source = model_folder(arguments.vectors, arguments.revision).parents[1]  # all that the hub's cache has of it
    inputs = [
        source,
        arguments.twins,
        arguments.vocabulary,
        arguments.corpus,
        arguments.queries,
        inspect.getfile(type(method)),
    ]
    refuse_overwriting([arguments.output, arguments.save_method], inputs)


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--set {text}: expected NAME=VALUE")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value  # a bare word, such as match=exact
