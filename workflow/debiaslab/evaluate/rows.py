"""What `probe` and `rank` share: a row for each method, and each score's paired change from the baseline."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from debiaslab.cells.pooling import trained_interval
from debiaslab.evaluate.setup import Methods, ready_methods
from debiaslab.measures.score import Score
from debiaslab.methods.base import Method

BASELINE, PLACEBO = "baseline", "placebo"


def method_rows(methods: Methods | None) -> dict[str, Method | None]:
    """The baseline, which has no method, and if there are `methods` the placebo and each of those, not yet fitted."""
    if methods is None:
        return {BASELINE: None}
    listed = [methods] if isinstance(methods, str | Method) else methods
    return {BASELINE: None, **ready_methods([PLACEBO, *(method for method in listed if method != BASELINE)])}


def paired_table(scores_by_row: Mapping[str, Mapping[str, Score]]) -> pd.DataFrame:
    """From each row's scores, whose replicates must come from the same draws. The intervals are 95%."""
    lines = {}
    for row, scores in scores_by_row.items():
        for name, score in scores.items():
            change = _change(score, scores_by_row[BASELINE][name])
            lines[row, name] = [*_with_interval(score), *_with_interval(change)]
    index = pd.MultiIndex.from_tuples(lines, names=["method", "score"])
    return pd.DataFrame(lines.values(), index, ["value", "low", "high", "change", "change_low", "change_high"])


def _change(score: Score, baseline: Score) -> Score:
    """The noise that both have, such as that of which words were listed, cancels in each draw."""
    replicates = score.replicates - baseline.replicates
    return replace(score, value=score.value - baseline.value, replicates=replicates, bounds=None)


def _with_interval(score: Score) -> list[float]:
    return [score.value, *(trained_interval([score]) or (np.nan, np.nan))]


def printed(table: pd.DataFrame, marks: Mapping[str, str] | None = None) -> str:
    """A column for each score. Under each value is its change, or for the baseline its margin. `marks` follow names."""
    largest = table["value"].abs().groupby("score", sort=False).max()
    # Three digits of a score's largest value, since one score may be a cosine and the next a percentage.
    decimals = np.clip(2 - np.floor(np.log10(largest.where(largest > 0, 10))), 1, 6).astype(int)
    names, lines = [], list[tuple[str, ...]]()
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
