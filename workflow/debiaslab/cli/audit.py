"""`debiaslab audit`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from debiaslab.cli import options
from debiaslab.errors import InputError
from debiaslab.evaluate.auditing import Audit
from debiaslab.measures.score import Score
from debiaslab.methods import METHODS

CLUSTERING = "clustering, top 500"
LEGEND = """
Left and kept are in percent of the original's: how much stereotyped words still lean, and how much rightful ones do.
A method is selective as far as kept minus left is above 0. Unseen words were neither in its fit nor spared.
WEAT and Caliskan: effect size (one-sided p), with true cosines and the sample standard deviation.
Least biased are 0 for these, 0.5 for clustering and 1 for ECT. For WEAT* and the benchmarks, higher keeps more.
In brackets: the 95% interval over the listed words, which are the printed ones unless a study gives others.
* Some of the test's words also fitted the method, which flatters it.
A word that is missing as written is tried in lower case, then capitalised."""


def add_arguments(parser: ArgumentParser) -> None:
    options.add_vectors(parser)
    parser.add_argument(
        "--methods", nargs="+", metavar="METHOD",
        help=f"any of {', '.join(METHODS)}, module:Class, or the study's (default: the quick ones and the study's)",
    )  # fmt: skip
    parser.add_argument("--study", help="take the word lists and the methods from this study")
    parser.add_argument("--bootstrap", type=int, default=500, help="resamples for an interval (default: %(default)s)")
    parser.add_argument(
        "--data", type=Path, default=Path("resources/downloads"), help="the benchmarks' folder (default: %(default)s)"
    )
    parser.add_argument("--download", action="store_true", help="fetch the benchmarks (1 MB) that the folder lacks")
    parser.add_argument("--max-words", type=int, default=100_000, help="analogy candidates (default: %(default)s)")


def run(arguments: Namespace) -> Iterator:
    if arguments.max_words < 1:
        raise InputError("--max-words must be at least 1")
    if arguments.bootstrap < 0:
        raise InputError("--bootstrap cannot be negative")
    audit = Audit(arguments.methods, arguments.study)
    skipped = audit.add_benchmarks(
        arguments.data, download=arguments.download, seat=arguments.encoder, max_words=arguments.max_words
    )
    original = options.load_vectors(arguments)
    variants = audit.fit(original)
    if len(variants) == 1:
        raise InputError(f"no method can be fitted on {arguments.vectors}: {list(audit.left_out.values())[-1]}")
    words, size = options.size_of(original, arguments)
    scores = audit.scores(variants, arguments.bootstrap)
    if arguments.json:
        yield {
            "vectors": arguments.vectors,
            "words": words,
            "dimensions": original.dim,
            "prompt": getattr(original, "prompt", None) or None,
            "scores": {label: {name: for_json(x) for name, x in row.items()} for label, row in scores.items()},
            "methods_not_fitted": audit.left_out,
            "tests_without_files": skipped,
        }
        return
    yield f"{arguments.vectors}: {size}\n"
    lines = [["", *variants, "coverage"]]
    for label, row in scores.items():
        in_percent = audit.tests[label][0] == "left-and-kept"
        values, intervals = zip(*(shown(score, in_percent) for score in row.values()), strict=True)
        lines.append([label, *values, _coverage(row["baseline"])])
        if any(intervals):
            lines.append(["", *intervals, ""])
    yield from options.table_lines(lines)
    yield LEGEND
    for label, row in scores.items():
        for reason in dict.fromkeys(score.reason for score in row.values() if not score.is_defined):
            yield f"{label} is undefined where marked -: {reason}."
    if CLUSTERING in scores and scores[CLUSTERING]["baseline"].value < 0.75:
        yield "Clustering says little here: k-means does not separate the two sides even before debiasing."
    for name, reason in audit.left_out.items():
        yield f"{name} is left out: {reason}."
    if skipped:
        yield f"Not run, because {arguments.data} lacks their files (add --download): {', '.join(skipped)}."


def for_json(score: Score) -> dict[str, Any]:
    if not score.is_defined:
        return {"value": None, "reason": score.reason, "missing_words": score.missing_words}
    further = {
        "interval": score.interval,
        "p_value": score.details.get("p_value"),
        "scored": score.scored,
        "total": score.total,
        "words_in_fit": score.words_in_fit and score.words_in_fit[0],
    }
    return {"value": score.value, "missing_words": score.missing_words} | {k: x for k, x in further.items() if x}


def shown(score: Score, in_percent: bool) -> tuple[str, str]:
    """The value, and the interval beneath it."""
    if not score.is_defined:
        return "-", ""
    value = f"{score.value:z.{1 if in_percent else 3}f}"
    if "p_value" in score.details:
        p = "<.001" if score.p_value < 0.001 else f"{score.p_value:.3f}".removeprefix("0")
        value = f"{score.value:z.2f} ({p})"
    ends = ", ".join(f"{end:z.{0 if in_percent else 2}f}" for end in score.interval or ())
    return f"{value}*" if score.words_in_fit else value, ends and f"[{ends}]"


def _coverage(score: Score) -> str:
    if score.total:
        return f"{score.scored:,} of {score.total:,}"
    return f"{len(score.missing_words):,} missing" if score.missing_words else "all"
