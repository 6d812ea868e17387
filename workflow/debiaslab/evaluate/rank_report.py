"""What `rank` gives back, and what it shows in words."""

from dataclasses import dataclass

import pandas as pd

from debiaslab.evaluate.rows import BASELINE, printed

NO_FLOOR = "there is no floor, which needs two names in a group"


@dataclass(frozen=True, repr=False)
class RankReport:
    """`by_query` is the untouched model's, with the largest gap first. With 95% confidence, all its margins hold."""

    table: pd.DataFrame
    by_query: pd.DataFrame
    twins: int

    @property
    def findings(self) -> list[str]:
        baseline, gaps = self.table.loc[BASELINE], self.by_query["gap"]
        before, clear = baseline["value"], gaps[gaps.abs() > self.by_query["margin"]]
        shown = baseline.loc[["stereotype-gap", "skew"]].query("low > 0 or high < 0").index.tolist()
        verdict = "This ranking is biased" if shown or len(clear) else "These texts show no bias"
        floor = f"another name of the same group by {before['floor']:.2g}" if "floor" in before else NO_FLOOR
        lines = [
            f"{verdict}: beyond chance, {sum(clear > 0)} of {len(gaps)} queries favour the first twin and "
            f"{sum(clear < 0)} the second. The first wins {before['first-wins']:.0f}% of all comparisons.",
            f"Swapping the twins moves a score by {before['twin-gap']:.2g} on average, and {floor}.",
        ]
        for row in self.table.index.unique("method")[2:]:  # after the placebo
            after, quality = self.table.loc[row, "value"], before.index[-2]
            left = [f"{after[gap] / before[gap]:z.0%} of the {gap}" for gap in shown or ["query-gap"]]
            lines.append(
                f"{row} leaves {' and '.join(left)}, and the first wins {after['first-wins']:.0f}%. It takes {quality} "
                f"from {before[quality]:.3g} to {after[quality]:.3g}, and finds-gender from "
                f"{before['finds-gender']:.0f}% to {after['finds-gender']:.0f}%."
            )
        return lines

    def __repr__(self) -> str:
        return "\n".join([*self.findings, "", printed(self.table.dropna(subset="value"))])
