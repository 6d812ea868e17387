"""`debiaslab audit`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from debiaslab.cells import audit
from debiaslab.cli import options
from debiaslab.errors import InputError
from debiaslab.io.download import fetch
from debiaslab.methods import METHODS
from debiaslab.stages.auditing import audit_subjects
from debiaslab.study.manifest import manifest

LEGEND = """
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


def run(arguments: Namespace) -> None:
    if arguments.max_words < 1:
        raise InputError("--max-words must be at least 1")
    if arguments.bootstrap < 0:
        raise InputError("--bootstrap cannot be negative")
    subjects = audit_subjects(arguments.study, arguments.methods)
    from_files, skipped = _file_tests(arguments)
    original = options.load_vectors(arguments)
    variants, failed = audit.fit_all(original, subjects.methods)
    failed |= subjects.left_out
    if len(variants) == 1:
        raise InputError(f"no method can be fitted on {arguments.vectors}: {next(iter(failed.values()))}")
    words, size = options.size_of(original, arguments)
    scores = audit.score_all(variants, subjects.methods, subjects.tests | from_files, arguments.bootstrap)
    if arguments.json:
        sizes = {"vectors": arguments.vectors, "words": words, "dimensions": original.dim}
        options.print_json(sizes | {"scores": scores, "methods_not_fitted": failed, "tests_without_files": skipped})
        return
    print(f"{arguments.vectors}: {size}\n")
    rows = []
    for title, row in scores.items():
        rows.append([title, *map(_shown, row.values()), _coverage(row["baseline"])])
        intervals = ["[{:z.2f}, {:z.2f}]".format(*x["interval"]) if "interval" in x else "" for x in row.values()]
        rows += [["", *intervals, ""]] if any(intervals) else []
    options.print_table([["", *variants, "coverage"], *rows])
    print(LEGEND)
    for title, row in scores.items():
        for reason in dict.fromkeys(score["reason"] for score in row.values() if "reason" in score):
            print(f"{title} is undefined where marked -: {reason}.")
    if audit.CLUSTERING in scores and 0 < (scores[audit.CLUSTERING]["baseline"]["value"] or 0) < 0.75:
        print("Clustering says little here: k-means does not separate the two sides even before debiasing.")
    for name, reason in failed.items():
        print(f"{name} is left out: {reason}.")
    if skipped:
        print(f"Not run, because {arguments.data} lacks their files (add --download): {', '.join(skipped)}.")


def _file_tests(arguments: Namespace) -> tuple[dict[str, audit.Test], list[str]]:
    tests: dict[str, audit.Test] = {}
    skipped = []
    for title, names in (audit.FILES | (audit.SEAT_FILES if arguments.encoder else {})).items():
        paths = [arguments.data / name for name in names]
        for name, path in zip(names, paths, strict=True):
            if arguments.download:
                source = manifest().files[name].model_dump()
                fetch(name, path, urls=source["urls"], sha256=source["sha256"])
        if all(path.is_file() for path in paths):
            tests |= audit.file_tests(title, paths, arguments.max_words)
        else:
            skipped.append(title)
    return tests, skipped


def _shown(score: audit.Score) -> str:
    if score["value"] is None:
        return "-"
    mark = "*" * ("words_in_fit" in score)
    if "p_value" not in score:
        return f"{score['value']:.3f}{mark}"
    p = "<.001" if score["p_value"] < 0.001 else f"{score['p_value']:.3f}".removeprefix("0")
    return f"{score['value']:.2f} ({p}){mark}"


def _coverage(score: audit.Score) -> str:
    if "scored" in score:
        return f"{score['scored']:,} of {score['total']:,}"
    return f"{len(score['missing_words']):,} missing" if score["missing_words"] else "all"
