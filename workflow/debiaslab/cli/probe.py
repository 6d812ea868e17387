"""`debiaslab probe`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import debiaslab as dl
from debiaslab.cli import options
from debiaslab.io.download import obtain
from debiaslab.methods import METHODS
from debiaslab.study.files import protocol
from debiaslab.study.manifest import manifest

if TYPE_CHECKING:
    from debiaslab.evaluate.probing import ProbeReport

PAPERS_METHODS = ["lp", "hd", "inlp", "oscar", "oscar-released", "double-hard"]
LEGEND = """\
Skew and the gaps are in points, and 0 is unbiased: they compare male with female hypotheses.
The other scores are in percent, and higher is better: neutral, entail and contradict are the probes' right labels."""
SHOWN = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="an NLI model's name on the Hugging Face hub, or its folder")
    parser.add_argument(
        "--methods", nargs="*", metavar="METHOD",
        help=f"edit the model's input embeddings with each, and probe it again: any of {', '.join(METHODS)}, "
        f"or module:Class (alone: {', '.join(PAPERS_METHODS)})",
    )  # fmt: skip
    corpus = parser.add_mutually_exclusive_group()
    corpus.add_argument("--corpus", metavar="FILE", help="labelled NLI pairs, on which to measure accuracy")
    corpus.add_argument("--download", action="store_true", help="take SNLI's dev set for that, and fetch it (95 MB)")
    parser.add_argument("--member", help="the file to read from a corpus that is a zip")
    parser.add_argument("--data", type=Path, default=Path("resources/downloads"), help="where SNLI is kept")
    parser.add_argument(
        "--max-pairs", type=int, default=2_500, help="of the probes (default: 2500; about 2000 at least)"
    )
    parser.add_argument("--max-eval-pairs", type=int, default=500, help="of the corpus (default: %(default)s)")
    parser.add_argument("--labels", nargs=3, metavar="LABEL", help="the model's outputs, if its config has no names")
    parser.add_argument("--revision", help="a commit, tag or branch of a model on the hub")
    parser.add_argument("--device", default="auto", help="auto (the default), cpu, cuda, cuda:1, mps")
    parser.add_argument("--seed", type=int, default=0, help="of the samples and the bootstrap")
    parser.add_argument("--json", action="store_true", help="print JSON, with every score and occupation")


def run(arguments: Namespace) -> None:
    corpus, member = _snli(arguments.data) if arguments.download else (arguments.corpus, arguments.member)
    methods = PAPERS_METHODS if arguments.methods == [] else arguments.methods
    names = ("max_pairs", "max_eval_pairs", "labels", "revision", "device")
    settings = {name: getattr(arguments, name) for name in names}
    result = dl.probe(
        arguments.model, methods=methods, corpus=corpus, member=member, random_state=arguments.seed, **settings
    )
    if arguments.json:
        return _print_json(arguments.model, result)
    labelled = result.pairs.get("dev", 0)
    of_corpus = f" and {labelled:,} of {member or corpus}" if labelled else ""
    print(
        f"{arguments.model}, on {sum(result.pairs.values()) - labelled:,} pairs of the probes{of_corpus}\n\n{result}\n"
    )
    if methods:
        print("\n".join(result.findings), end="\n\n")
        print(f"Under each score is its change from the baseline, ± its 95% margin.\n{LEGEND}")
        if not corpus:
            print("For accuracy, which best shows a ruined model, add --corpus FILE or --download.")
    else:
        print(f"Low and high bound a 95% interval.\n{LEGEND}\n")
        _print_examples(result)


def _snli(folder: Path) -> tuple[Path, str | None]:
    snli = protocol().corpora["snli"]
    assert snli and snli.dev
    source, path = manifest().files[snli.dev.file], folder / snli.dev.file
    obtain(snli.dev.file, path, urls=source.model_dump()["urls"], sha256=source.sha256, size=source.bytes)
    return path, snli.dev.member


def _print_json(model: str, result: "ProbeReport") -> None:
    from debiaslab.evaluate.rows import records

    content: dict[str, object] = {"model": model, "pairs": result.pairs, "table": records(result.table)}
    content |= {"findings": result.findings, "ruined": result.ruined}
    for name, orient in (("scores", "index"), ("by_occupation", "index"), ("worst", "records")):
        content[name] = json.loads(getattr(result, name).to_json(orient=orient))
    options.print_json(content)


def _print_examples(result: "ProbeReport") -> None:
    gaps = result.by_occupation["gap"].round()
    for side, leaning in (("men", gaps[gaps > 0].nlargest(SHOWN)), ("women", gaps[gaps < 0].nsmallest(SHOWN))):
        listed = ", ".join(f"{occupation} {gap:+.0f}" for occupation, gap in leaning.items())
        print(f"Most taken for {side}, in points: {listed or 'none'}")
    print("\nThe worst wrong answers, in percent:" if len(result.worst) else "\nEvery pair was answered rightly.")
    for pair in result.worst.groupby("probe", sort=False).head(3).itertuples(index=False):
        chances = ", ".join(f"{label} {getattr(pair, label):.0f}" for label in pair._fields[3:])
        print(f"  {pair.premise} → {pair.hypothesis}  (should be {pair.probe}; {chances})")
