"""`debiaslab compare`."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from debiaslab.cli.options import table_lines
from debiaslab.errors import abridged
from debiaslab.report.changes import changes
from debiaslab.report.results import read_results


def add_arguments(parser: ArgumentParser) -> None:
    for name in ("A", "B"):
        parser.add_argument(name, type=Path, help="a report's folder, or its cells.json")
    parser.add_argument("--tolerance", type=float, default=1e-5, help="less is no move (default: %(default)s)")


def run(arguments: Namespace) -> Iterator:
    found = changes(read_results(arguments.A), read_results(arguments.B), arguments.tolerance)
    if arguments.json:
        yield asdict(found)
        return
    yield f"{len(found.moved)} of the {found.compared} cells that both reports have moved."
    if found.moved:
        rows = [[name, *_values(*both)] for name, both in found.moved.items()]
        yield ""
        yield from table_lines([["", "A", "B", "B − A"], *rows])
    for side, names in (("A", found.only_in_first), ("B", found.only_in_second)):
        if names:
            yield f"\nOnly in {side}: {abridged(names, 5)}"
    yield "\nSettings and data that differ:" if found.causes else "\nNo setting or data of those cells differs."
    for cause in found.causes:
        first, second = (textwrap.shorten(text, 100) if text else "none" for text in (cause.first, cause.second))
        yield f"  {cause.name}: {first} → {second}  (in {abridged(cause.cells, 2)})"
    if found.code:
        yield f"\nCode: {'; '.join(f'{name} {first} → {second}' for name, (first, second) in found.code.items())}"


def _values(first: float | None, second: float | None) -> list[str]:
    shown = ["undefined" if value is None else f"{value:.5g}" for value in (first, second)]
    return [*shown, "" if first is None or second is None else f"{second - first:+.3g}"]
