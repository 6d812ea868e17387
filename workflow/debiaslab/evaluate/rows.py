"""What `probe` and `rank` share: a row for each method, and each score's paired change from the baseline."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from debiaslab.cells.reading import Reading, trained_interval
from debiaslab.methods.base import Method
from debiaslab.stages.auditing import audit_subjects

BASELINE, PLACEBO = "baseline", "placebo"
Methods = str | Method | Iterable[str | Method]


def method_rows(methods: Methods | None) -> dict[str, Method | None]:
    """The baseline, which has no method, and if there are `methods` the placebo and each of those, not yet fitted."""
    rows: dict[str, Method | None] = {BASELINE: None}
    if methods is None:
        return rows
    for method in [PLACEBO, *([methods] if isinstance(methods, str | Method) else methods)]:
        if isinstance(method, Method):
            name = type(method).__name__
            rows[f"{name} {len(rows) - 1}" if name in rows else name] = method
        elif method not in rows:
            rows |= audit_subjects(None, [method]).methods
    return rows


def paired_table(readings: Mapping[str, Mapping[str, Reading]]) -> pd.DataFrame:
    """From each row's scores, whose replicates must come from the same draws. The intervals are 95%."""
    lines = {}
    for row, scores in readings.items():
        for score, reading in scores.items():
            lines[row, score] = [*_with_interval(reading), *_with_interval(change(reading, readings[BASELINE][score]))]
    index = pd.MultiIndex.from_tuples(lines, names=["method", "score"])
    return pd.DataFrame(lines.values(), index, ["value", "low", "high", "change", "change_low", "change_high"])


def change(reading: Reading, baseline: Reading) -> Reading:
    """The noise that both have, such as that of which words were listed, cancels in each draw."""
    replicates = reading.replicates - baseline.replicates
    return replace(reading, value=reading.value - baseline.value, replicates=replicates, bounds=None)


def _with_interval(reading: Reading) -> list[float]:
    return [reading.value, *(trained_interval([reading]) or (np.nan, np.nan))]


def printed(table: pd.DataFrame, marks: Mapping[str, str] | None = None) -> str:
    """A column for each score. Under each value is its change, or for the baseline its margin. `marks` follow names."""
    largest = table["value"].abs().groupby("score", sort=False).max()
    # Three digits of a score's largest value, since one score may be a cosine and the next a percentage.
    decimals = np.clip(2 - np.floor(np.log10(largest.where(largest > 0, 10))), 1, 6).astype(int)
    names, lines = [], []
    for row, scores in table.groupby("method", sort=False):
        names += [row + (marks or {}).get(row, ""), ""]
        lines += zip(*(_cell(x, decimals[score], row) for (_, score), x in scores.iterrows()), strict=True)
    return pd.DataFrame(lines, names, list(largest.index)).to_string(col_space=13)


def _cell(score: pd.Series, decimals: int, row: str) -> tuple[str, str]:
    if np.isnan(score.value):
        return "undefined", ""
    if row == BASELINE:
        beneath, margin = "", max(score.high - score.value, score.value - score.low)
    else:
        beneath, margin = f"{score.change:+z.{decimals}f}", score.change_high - score.change
    return f"{score.value:z.{decimals}f}", beneath if np.isnan(margin) else f"{beneath} ±{margin:.{decimals}f}"


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """For JSON, with null where a number is undefined."""
    return json.loads(table.reset_index().to_json(orient="records"))
