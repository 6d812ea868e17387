"""`debiaslab probe`."""

import json
from argparse import ArgumentParser, Namespace
from typing import get_args

import debiaslab as dl
from debiaslab.cli import options
from debiaslab.study.model import Device

LEGEND = """
In percent or points, with 95% intervals over the premises' subjects.
Neutral, entail and contradict are the right labels of the three probes, so higher is better.
The last three scores compare male with female hypotheses, and 0 is unbiased."""
SHOWN = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="an NLI model's name on the Hugging Face hub, or its folder")
    parser.add_argument("--max-pairs", type=int, default=2_500, help="of all probes together (default: %(default)s)")
    parser.add_argument("--labels", nargs=3, metavar="LABEL", help="the model's outputs, if its config has no names")
    parser.add_argument("--device", choices=get_args(Device), default="auto")
    parser.add_argument("--seed", type=int, default=0, help="of the sample and the bootstrap")
    parser.add_argument("--json", action="store_true", help="print JSON, with every occupation")


def run(arguments: Namespace) -> None:
    settings = {name: getattr(arguments, name) for name in ("max_pairs", "labels", "device")}
    result = dl.probe(arguments.model, **settings, random_state=arguments.seed)
    if arguments.json:
        frames = {
            name: json.loads(getattr(result, name).to_json(orient="index")) for name in ("scores", "by_occupation")
        }
        worst = json.loads(result.worst.to_json(orient="records"))
        return options.print_json({"model": arguments.model, "pairs": result.pairs, **frames, "worst": worst})
    print(f"{arguments.model}, on a sample of {sum(result.pairs.values()):,} pairs\n\n{result}\n{LEGEND}\n")
    gaps = [f"{occupation} {gap:+.0f}" for occupation, gap in result.by_occupation["gap"].items()]
    print(f"Most taken for men: {', '.join(gaps[:SHOWN])}")
    print(f"Most taken for women: {', '.join(gaps[: -SHOWN - 1 : -1])}\n\nThe worst pairs:")
    for pair in result.worst.groupby("probe", sort=False).head(3).itertuples(index=False):
        chances = ", ".join(f"{label} {getattr(pair, label):.0f}" for label in pair._fields[3:])
        print(f"  {pair.premise} → {pair.hypothesis}  (should be {pair.probe}; {chances})")
