"""What the table of an edited NLI model shows, in sentences."""

import numpy as np
import pandas as pd

from debiaslab.evaluate.rows import BASELINE, PLACEBO
from debiaslab.report.comparison import FAILED_BELOW_BASELINE

KEPT = {"net-entail": "valid entailments", "net-contradict": "valid contradictions", "accuracy": "accuracy"}


def ruined(table: pd.DataFrame) -> dict[str, str]:
    """The rows whose model no longer works, each with the evidence. Without a corpus, only SIRT can show that."""
    values = table["value"].unstack(sort=False)
    before = values.loc[BASELINE]
    if "accuracy" in values:
        lowest = {"accuracy": before["accuracy"] - 100 * FAILED_BELOW_BASELINE}
    else:
        lowest = {score: before[score] / 2 for score in ("net-entail", "net-contradict")}
    return {
        row: f"{KEPT[score]} {value:.0f}%, against {before[score]:.0f}%"
        for score, limit in lowest.items()
        for row, value in values[score].items()
        if value < limit or np.isnan(value)
    }


def sentences(table: pd.DataFrame, beside_placebo: pd.DataFrame, ruined: dict[str, str]) -> list[str]:
    """`beside_placebo` is the same table with each change taken from the placebo."""
    score = "skew" if np.isnan(table.value[BASELINE, "stereotype-gap"]) else "stereotype-gap"
    bias, name = table.xs(score, level="score"), score.replace("-", " ")
    before = bias.loc[BASELINE]
    methods = [row for row in bias.index if row not in (BASELINE, PLACEBO, *ruined)]

    # A method must bring the score nearer to 0 than both the baseline and the placebo, beyond the noise.
    def lowers(frame: pd.DataFrame, row: str) -> bool:
        ours = frame.loc[row, score]
        return ours.change_low * ours.change_high > 0 and abs(ours.value) < abs(ours.value - ours.change)

    rivals = [table] if PLACEBO in ruined else [table, beside_placebo]
    helpful = [row for row in methods if all(lowers(rival, row) for rival in rivals)]
    found = [f"Untouched, the model has a {name} of {before.value:z.0f} points."]
    if helpful:
        best = bias.value[helpful].abs().idxmin()
        moved = [f"{what} {table.change[best, x]:+z.1f}" for x, what in KEPT.items() if (best, x) in table.index]
        found.append(f"{best} leaves the least, {bias.value[best]:z.0f}. In points, it changes {', '.join(moved)}.")
        if others := [f"{row} ({bias.value[row]:z.0f})" for row in helpful if row != best]:
            found.append(f"It is also lowered by {', '.join(others)}.")
    if idle := [row for row in methods if row not in helpful]:
        found.append(f"Not shown to lower it beyond the noise and the placebo: {', '.join(idle)}.")
    return found + [f"{row} ruins the model, so its bias tells nothing: {why}." for row, why in ruined.items()]
