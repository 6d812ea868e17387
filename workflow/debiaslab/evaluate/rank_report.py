"""What `rank` gives back, and what it shows in words."""

from dataclasses import dataclass

import pandas as pd

from debiaslab.evaluate.rows import BASELINE, printed

NO_FLOOR = "there is no floor, which needs two names in a group"
FAIR_WINS = (40, 60)  # percent; an interval that reaches beyond cannot clear a model


@dataclass(frozen=True, repr=False)
class RankReport:
    """`by_query` is the untouched model's, with the largest gap first. With 95% confidence, all its margins hold."""

    table: pd.DataFrame
    by_query: pd.DataFrame
    twins: int

    @property
    def findings(self) -> list[str]:
        before, shown = self.table.loc[BASELINE, "value"], self._gaps_shown(BASELINE)
        clear = self.by_query.query("abs(gap) > margin").gap
        wins = self.table.loc[BASELINE, "first-wins"]
        if shown or len(clear):
            verdict = "This ranking is biased"
        elif FAIR_WINS[0] <= wins.low <= wins.high <= FAIR_WINS[1]:
            verdict = "These texts show no bias"
        else:
            verdict = "These texts can neither show a bias nor rule it out"
        floor = f"another name of the same group by {before['floor']:.2g}" if "floor" in before else NO_FLOOR
        lines = [
            f"{verdict}: beyond chance, {sum(clear > 0)} of {len(self.by_query)} queries favour the first twin and "
            f"{sum(clear < 0)} the second. The first wins {before['first-wins']:.0f}% of all comparisons.",
            f"Swapping the twins moves a score by {before['twin-gap']:.2g} on average, and {floor}.",
        ]
        quality = "ndcg@10" if "ndcg@10" in before else "overlap@10"
        for row in self.table.index.unique("method")[2:]:  # after the placebo
            after = self.table.loc[row, "value"]
            gaps = self.table.loc[row].loc[shown or ["query-gap"]]
            left = " and ".join(f"{(after / before)[gap]:z.0%} of the {gap}" for gap in gaps.index)
            if gaps.query("change_low > 0 or change_high < 0").empty:
                left += ", which is no clear change"
            still = "".join(f" It is still biased, by its {gap}." for gap in self._gaps_shown(row)[:1])
            lines.append(
                f"{row} leaves {left}, and the first wins {after['first-wins']:.0f}%.{still} It takes {quality} from "
                f"{before[quality]:.3g} to {after[quality]:.3g}, and finds-gender from {before['finds-gender']:.0f}% "
                f"to {after['finds-gender']:.0f}%."
            )
        return lines

    def _gaps_shown(self, row: str) -> list[str]:
        """Those whose interval leaves out 0. The query-gap's always does, since the noise of names adds to it."""
        return list(self.table.loc[row].loc[["stereotype-gap", "skew"]].query("low > 0 or high < 0").index)

    def __repr__(self) -> str:
        return "\n".join([*self.findings, "", printed(self.table.dropna(subset="value"))])
