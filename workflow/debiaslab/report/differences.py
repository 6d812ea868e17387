"""Is a row better than the others? Paired differences, with Holm's correction within a table."""

from dataclasses import dataclass
from typing import Literal

from debiaslab.measures import noise
from debiaslab.report.comparison import LEVEL, Lead, has_failed, lead
from debiaslab.report.results import Column, Row, Table


@dataclass
class Difference:
    focus: Row
    rival: Row
    column: Column
    lead: Lead  # of the focus; its interval is for this difference alone
    p_value: float | None = None  # two-sided, and corrected; None if it cannot be tested

    @property
    def finding(self) -> Literal["better", "worse", ""]:
        if self.p_value is None or self.p_value > LEVEL:
            return ""
        return "better" if self.lead.value > 0 else "worse"


def differences(table: Table) -> list[Difference]:
    """Of the study's focus from each other row of its family."""
    focused = [row for row in table.rows if row.is_focus]
    return tested(table, [(x, y) for x in focused for y in table.rows if not y.is_focus and y.family == x.family])


def tested(table: Table, pairs: list[tuple[Row, Row]]) -> list[Difference]:
    """In each column that says which way is better."""
    found = []
    for row, rival in pairs:
        for column in table.columns:
            if not column.better or None in (row.value(column.id), rival.value(column.id)):
                continue
            ahead = lead(row.cells[column.id], rival.cells[column.id], column.better)
            if column.id not in ("dev", "test") and (has_failed(table, row) or has_failed(table, rival)):
                ahead = Lead(ahead.value, "a model failed")
            found.append(Difference(row, rival, column, ahead))
    testable = [difference for difference in found if difference.lead.interval]
    for difference, p_value in zip(testable, noise.holm([x.lead.p_value() for x in testable]), strict=True):
        difference.p_value = p_value
    return found
