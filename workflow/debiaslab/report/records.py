"""What the report says about each cell, and about the run as a whole."""

import json
import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, get_args

from debiaslab.cells.model import Cell, Verdict
from debiaslab.errors import abridged
from debiaslab.report.results import Column, Results, Table
from debiaslab.report.tables.layout import anchor, number
from debiaslab.report.tables.notes import finished

VERDICTS = (*get_args(Verdict), "not run", "out of date")
MAX_WORDS = 12
MAX_SETTING_LENGTH = 300


@dataclass(frozen=True)
class Record:
    anchor: str
    name: str
    facts: str
    settings: str  # those that its table's other cells do not all share
    missing_words: str
    command: str


@dataclass(frozen=True)
class Records:
    shared_settings: str
    blocks: dict[str, str]  # groups of settings, such as a method's, by the name that cells use for them
    cells: list[Record]


def records(results: Results, table: Table) -> Records:
    run = list(finished(table))
    settings, blocks = _with_named_blocks([cell for _, _, cell in run])
    shared = {
        key: value for key, value in next(iter(settings), {}).items() if all(s.get(key) == value for s in settings)
    }
    cells = [
        Record(
            anchor=anchor(table, row, column),
            name=f"{row.label}, {column.label}",
            facts=_facts(cell, column, table.plain),
            settings=_listed({key: value for key, value in own.items() if key not in shared}),
            missing_words=abridged(cell.missing_words, MAX_WORDS),
            command=rerun_command(results, table.id, row.id, column.id),
        )
        for (row, column, cell), own in zip(run, settings, strict=True)
    ]
    return Records(_listed(shared), blocks, cells)


def rerun_command(results: Results, table: str, row: str, column: str) -> str:
    target = f"results/{results.study}/cells/{table}/{row}/{column}.json"
    return shlex.join(["debiaslab", "run", f"--study={results.study_argument}", "-f", target])


def count_verdicts(tables: Iterable[Table], shown: Iterable[str] = VERDICTS) -> dict[str, int]:
    counts = Counter(
        row.cells[column.id].verdict if column.id in row.cells else row.absence(column.id)
        for table in tables
        for row in table.rows
        for column in table.columns
    )
    return {verdict: counts[verdict] for verdict in VERDICTS if verdict in shown}


def distinct(results: Results, items_of: Callable[[Cell], Iterable[Any]]) -> list[Any]:
    """The items of all cells, each once, in the order in which they appear."""
    return list(
        dict.fromkeys(item for table in results.tables for *_, cell in finished(table) for item in items_of(cell))
    )


def seeds(results: Results) -> dict[str, str]:
    """The values of every setting that names a seed, and the seeds of training."""

    def named_seeds(cell: Cell) -> list[tuple[str, str]]:
        named = [
            (key, value)
            for key, value in flat_settings(cell.settings)
            if key.rsplit(".", 1)[-1] in ("seed", "random_state")
        ]
        return named + [("training", seed) for seed in cell.by_seed]

    values: dict[str, list[str]] = {}
    for name, value in distinct(results, named_seeds):
        values.setdefault(name, []).append(value)
    return {name: ", ".join(used) for name, used in values.items()}


def _facts(cell: Cell, column: Column, plain: bool) -> str:
    digits = column.digits + 2
    facts = [] if cell.value is None else [number(cell.value, digits)]
    if not plain or cell.value is None:
        facts.append(cell.verdict)
    if not plain and cell.verdict in ("reproduced", "differs") and cell.tolerance is not None:
        facts.append(f"published {cell.published}, tolerance {cell.tolerance:g}")
    if len(cell.by_seed) > 1:
        facts.append(", ".join(f"seed {seed}: {number(value, digits)}" for seed, value in cell.by_seed.items()))
    return "; ".join(facts + [note.rstrip(".") for note in cell.details.get("notes", [])])


def _with_named_blocks(cells: list[Cell]) -> tuple[list[dict[str, str]], dict[str, str]]:
    """Each cell's settings, with a name in place of every nested group, and the groups: many cells repeat them."""
    names: dict[str, str] = {}

    def named(value: Any) -> Any:
        if not isinstance(value, dict) or not value:
            return value
        return names.setdefault(_listed(dict(flat_settings(value))), f"G{len(names) + 1}")

    settings = [dict(flat_settings({key: named(value) for key, value in cell.settings.items()})) for cell in cells]
    return settings, {name: block for block, name in names.items()}


def flat_settings(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, dict) and value:
            yield from flat_settings(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _listed(settings: dict[str, str]) -> str:
    def cut(value: str) -> str:
        return value if len(value) <= MAX_SETTING_LENGTH else value[:MAX_SETTING_LENGTH] + "…"

    return ", ".join(f"{key}={cut(value)}" for key, value in settings.items())
