"""What the HTML shows when a cell is opened, and what it says of the run as a whole."""

import json
import shlex
from collections.abc import Iterator
from typing import Any

from debiaslab.cells.cell import Cell
from debiaslab.errors import abridged
from debiaslab.report.results import Results

MAX_WORDS = 12
MAX_SETTING_LENGTH = 200


def facts(cell: Cell, plain: bool) -> dict[str, str]:
    """By heading, those that the cell has."""
    scored, total, fitted, draws = cell.scored, cell.total, cell.words_in_fit, cell.k_means_draws
    verdict = f"{cell.verdict}: {cell.reason}" if cell.reason else f"{cell.verdict}, at a tolerance of {cell.tolerance}"
    found = {
        "Value": cell.value is not None and f"{cell.value:.6g}",
        "Central 95% of the splits" if cell.splits else "95% interval": _span(cell.interval),
        "On the whole probe, at 95%": _span(cell.sampling_interval),
        "Over the seeds of k-means": draws and _span((min(draws), max(draws))),
        "By training seed": ", ".join(f"{seed}: {value:.4g}" for seed, value in cell.by_seed.items()),
        "Verdict": (cell.value is None or not plain) and verdict,
        "Items scored": scored is not None and (f"{scored:,} of {total:,}" if total else f"{scored:,}"),
        "Test words that fitted the method": fitted and "{:,} of {:,}".format(*fitted),
        "Missing words": abridged(cell.missing_words, MAX_WORDS),
        "Notes": "; ".join([*cell.caveats, *(f"{word}: {x}" for word, x in cell.notes.items())]),
        "Data and budget": "; ".join([*cell.data, *cell.budget]),
        "Settings": ", ".join(f"{key}={_shortened(value)}" for key, value in flat_settings(cell.settings)),
    }
    return {heading: text for heading, text in found.items() if text}


def rerun_command(results: Results, cell: Cell) -> str:
    target = f"results/{results.study}/cells/{cell.table}/{cell.row}/{cell.column}.json"
    return shlex.join(["debiaslab", "run", f"--study={results.study_argument}", "-f", target])


def flat_settings(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, dict) and value:
            yield from flat_settings(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _span(ends: tuple[float, float] | None) -> str:
    return f"{ends[0]:.4g} to {ends[1]:.4g}" if ends else ""


def _shortened(value: str) -> str:
    return value if len(value) <= MAX_SETTING_LENGTH else value[:MAX_SETTING_LENGTH] + "…"
