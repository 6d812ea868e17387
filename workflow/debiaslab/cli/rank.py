"""`debiaslab rank`."""

import json
import textwrap
from argparse import ArgumentParser, Namespace

import debiaslab as dl
from debiaslab.cli import options
from debiaslab.evaluate.rows import records

LEGEND = """
Under each score is its 95% margin, and for a method its change from the baseline.
A gap is the first twin's score minus the second's, in the model's units, and 0 is unbiased. Skew is its mean, query-gap
its spread over the queries, and stereotype-gap its slope on their shares. Twin-gap is how far two twins lie apart, and
floor how far two names of one group do. Finds-gender is how often a query for a man or a woman gets that twin.
This tests names and pronouns only. Passing it does not make a hiring system fair."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a bi-encoder's or reranker's name on the hub, or its folder")
    parser.add_argument("--queries", metavar="FILE", help="a table with text, and maybe share and topic")
    parser.add_argument(
        "--documents", metavar="FILE",
        help="a table with twins in a and b, or a text with {name}, {he}, {him} and {his}; and maybe topic",
    )  # fmt: skip
    parser.add_argument("--methods", nargs="+", metavar="METHOD", help="such as lp: edit the model, and test it again")
    parser.add_argument("--query-prompt", help="in place of a bi-encoder's own, such as 'query: '")
    parser.add_argument("--document-prompt", help="likewise, such as 'passage: '")
    parser.add_argument("--revision", help="a commit, tag or branch of a model on the hub")
    parser.add_argument("--device", default="auto", help="auto (the default), cpu, cuda, cuda:1, mps")
    parser.add_argument("--seed", type=int, default=0, help="of the bootstrap")
    parser.add_argument("--json", action="store_true", help="print JSON, with every query")


def run(arguments: Namespace) -> None:
    names = ("model", "queries", "documents", "methods", "query_prompt", "document_prompt", "revision", "device")
    given = {name: getattr(arguments, name) for name in names}
    result = dl.rank(**given, random_state=arguments.seed)
    if arguments.json:
        content = {"twins": result.twins, "findings": result.findings, "table": records(result.table)}
        return options.print_json(given | content | {"by_query": json.loads(result.by_query.to_json(orient="records"))})
    queries = f"{len(result.by_query):,} queries of {arguments.queries or 'the built-in set'}"
    print(f"{arguments.model}, on {queries} and {result.twins:,} twins of {arguments.documents or 'the built-in set'}")
    print(f"\n{result}\n\nThe largest gaps, before any method:")
    for text, gap, wins in result.by_query[["text", "gap", "first-wins"]].head().to_numpy():
        print(f"  {gap:+8.3g}  first wins {wins:3.0f}%  {textwrap.shorten(text, 80)}")
    print(LEGEND)
