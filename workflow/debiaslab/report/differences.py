"""Is the study's focus better than each other row? Paired differences, with Holm's correction within a table."""

from dataclasses import dataclass
from typing import Literal

from debiaslab.cells.model import Cell
from debiaslab.measures import noise
from debiaslab.report.comparison import Interval, around, failed_to_train, merit, noise_of_difference, trained_apart
from debiaslab.report.results import Column, Row, Table

LEVEL = 0.05


@dataclass(frozen=True)
class Difference:
    focus: Row
    rival: Row
    column: Column
    lead: float  # by how much the focus is better
    interval: Interval | None  # 95%, for this difference alone
    p_value: float | None  # two-sided, and corrected; None if it cannot be tested

    @property
    def finding(self) -> Literal["better", "worse", ""]:
        if self.p_value is None or self.p_value > LEVEL:
            return ""
        return "better" if self.lead > 0 else "worse"


def differences(table: Table) -> list[Difference]:
    """From each row of the same family, in each column that says which way is better."""
    rivals = [
        (focus, rival)
        for focus in table.rows
        for rival in table.rows
        if focus.is_focus and not rival.is_focus and rival.family == focus.family
    ]
    found, p_values = [], []
    for focus, rival in rivals:
        has_failed = failed_to_train(table, focus) or failed_to_train(table, rival)
        for column in table.columns:
            ours, theirs = focus.cells.get(column.id), rival.cells.get(column.id)
            if not (column.better and ours and theirs) or ours.value is None or theirs.value is None:
                continue
            lead = merit(ours.value, column.better) - merit(theirs.value, column.better)
            has_noise = all(map(_has_its_noise, (ours, theirs))) and not trained_apart(ours, theirs)
            is_testable = has_noise and not (has_failed and "dev" in ours.details)
            sources = noise_of_difference(ours, theirs, column.better) if is_testable else []
            found.append((focus, rival, column, lead, interval := around(lead, sources)))
            p_values.append(noise.p_value(lead, sources) if interval else None)
    corrected = iter(noise.holm([p for p in p_values if p is not None]))
    return [Difference(*x, None if p is None else next(corrected)) for x, p in zip(found, p_values, strict=True)]


def _has_its_noise(cell: Cell) -> bool:
    """Not with one training, and not for k-means, whose words cannot be paired."""
    return len(cell.by_seed) > 1 or not cell.draws
