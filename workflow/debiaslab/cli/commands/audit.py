"""`debiaslab audit`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from tqdm import tqdm

import debiaslab as dl
from debiaslab.cli import audit_tests
from debiaslab.cli.commands import options
from debiaslab.cli.manifest import manifest
from debiaslab.errors import CoverageError, InputError
from debiaslab.io.download import fetch

LEGEND = """
WEAT and Caliskan: effect size (one-sided p), with true cosines and the sample standard deviation.
Least biased are 0 for these, 0.5 for clustering and 1 for ECT. For WEAT* and the benchmarks, higher keeps more.
Word lists are the printed ones, and a word that is missing as written is tried in lower case, then capitalised."""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_vectors(parser)
    parser.add_argument(
        "--methods", nargs="+", metavar="METHOD", default=[name for name in options.METHODS if name != "gp"],
        help=f"any of {', '.join(options.METHODS)} or module:Class (default: all but gp, which trains for minutes)",
    )  # fmt: skip
    parser.add_argument(
        "--data", type=Path, default=Path("resources/downloads"), help="the benchmarks' folder (default: %(default)s)"
    )
    parser.add_argument("--download", action="store_true", help="fetch the benchmarks (1 MB) that the folder lacks")
    parser.add_argument("--max-words", type=int, default=100_000, help="analogy candidates (default: %(default)s)")


def run(arguments: Namespace) -> None:
    if arguments.max_words < 1:
        raise InputError("--max-words must be at least 1")
    methods = {name: options.make_method(name, {}) for name in arguments.methods}
    from_files, skipped = _file_tests(arguments)
    original = options.load_vectors(arguments)
    variants, failed = {"baseline": original}, {}
    for name, method in tqdm(methods.items(), "fitting", disable=None, leave=False):
        try:
            variants[name] = method.fit_transform(original)
        except InputError as error:
            failed[name] = str(error)
    if len(variants) == 1:
        raise InputError(f"no method can be fitted on {arguments.vectors}: {next(iter(failed.values()))}")
    tests = audit_tests.built_in_tests(original) | from_files
    scores = {
        title: {name: _run_test(test, embedding) for name, embedding in variants.items()}
        for title, test in tqdm(tests.items(), "testing", disable=None, leave=False)
    }
    if arguments.json:
        sizes = {"vectors": arguments.vectors, "words": len(original), "dimensions": original.dim}
        options.print_json(sizes | {"scores": scores, "methods_not_fitted": failed, "tests_without_files": skipped})
        return
    print(f"{arguments.vectors}: {len(original):,} words in {original.dim} dimensions\n")
    rows = [[title, *map(_shown, row.values()), _coverage(row["baseline"])] for title, row in scores.items()]
    options.print_table([["", *variants, "coverage"], *rows])
    print(LEGEND)
    for title, row in scores.items():
        for reason in dict.fromkeys(score["reason"] for score in row.values() if "reason" in score):
            print(f"{title} is undefined where marked -: {reason}.")
    if 0 < (scores[audit_tests.CLUSTERING]["baseline"]["value"] or 0) < 0.75:
        print("Clustering says little here: k-means does not separate the two sides even before debiasing.")
    for name, reason in failed.items():
        print(f"{name} is left out: {reason}.")
    if skipped:
        print(f"Not run, because {arguments.data} lacks their files (add --download): {', '.join(skipped)}.")


def _file_tests(arguments: Namespace) -> tuple[dict[str, audit_tests.Test], list[str]]:
    tests: dict[str, audit_tests.Test] = {}
    skipped = []
    for title, names in audit_tests.FILES.items():
        paths = [arguments.data / name for name in names]
        for name, path in zip(names, paths, strict=True):
            if arguments.download:
                source = manifest().files[name].model_dump()
                fetch(name, path, urls=source["urls"], sha256=source["sha256"])
        if all(path.is_file() for path in paths):
            tests |= audit_tests.file_tests(title, paths, arguments.max_words)
        else:
            skipped.append(title)
    return tests, skipped


def _run_test(test: audit_tests.Test, embedding: dl.Embedding) -> dict[str, Any]:
    try:
        return test(embedding)
    except InputError as error:
        missing = error.missing_words if isinstance(error, CoverageError) else []
        return {"value": None, "reason": str(error), "missing_words": missing}


def _shown(score: dict[str, Any]) -> str:
    if score["value"] is None:
        return "-"
    if "p_value" not in score:
        return f"{score['value']:.3f}"
    p = "<.001" if score["p_value"] < 0.001 else f"{score['p_value']:.3f}".removeprefix("0")
    return f"{score['value']:.2f} ({p})"


def _coverage(score: dict[str, Any]) -> str:
    if "scored" in score:
        return f"{score['scored']:,} of {score['total']:,}"
    return f"{len(score['missing_words']):,} missing" if score["missing_words"] else "all"
