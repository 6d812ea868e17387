"""Which differences between cells are larger than the noise."""

import math
import statistics
from collections.abc import Iterable

from debiaslab.cells.model import Cell
from debiaslab.report.results import Better, Column, Row, Table

Interval = tuple[float, float]

# Fewer paired draws than this say nothing about the outer 2.5%.
MIN_REPLICATES = 40


def merit(value: float, better: Better) -> float:
    """The value on a scale where more is better."""
    return {"higher": value, "lower": -value, "zero": -abs(value)}[better]


def advantage_intervals(cell: Cell, rival: Cell, better: Better) -> list[Interval | None]:
    """The 95% interval of `cell`'s advantage for each source of noise; None for one that was not measured."""
    intervals = [_over_items(cell, rival, better)]
    if cell.by_seed or rival.by_seed:
        intervals.append(_over_seeds(cell, rival, better))
    return intervals


def beats(cell: Cell, rival: Cell, better: Better) -> bool:
    if cell.value is None or rival.value is None or merit(cell.value, better) <= merit(rival.value, better):
        return False
    return all(interval is not None and interval[0] > 0 for interval in advantage_intervals(cell, rival, better))


def families(rows: Iterable[Row]) -> list[list[Row]]:
    """Rows on static vectors and rows on RoBERTa, which never compete."""
    grouped: dict[str, list[Row]] = {}
    for row in rows:
        grouped.setdefault(row.family, []).append(row)
    return list(grouped.values())


def best_rows(table: Table, column: Column) -> set[str]:
    """In each family, the debiased row that beats every other, if there is one."""
    if column.better is None:
        return set()
    best = set()
    for family in families(table.rows):
        debiased = [row for row in family if row.role == "method"]
        if any(column.id not in row.cells for row in debiased):
            continue  # the one that has not run might win
        cells = {row.id: row.cells[column.id] for row in debiased if row.cells[column.id].value is not None}
        for row_id, cell in cells.items():
            rivals = [rival for rival_id, rival in cells.items() if rival_id != row_id]
            if rivals and all(beats(cell, rival, column.better) for rival in rivals):
                best.add(row_id)
    return best


def _over_items(cell: Cell, rival: Cell, better: Better) -> Interval | None:
    if cell.resampled is None or cell.resampled != rival.resampled or len(cell.replicates) != len(rival.replicates):
        return None
    advantages = [
        merit(ours, better) - merit(theirs, better)
        for ours, theirs in zip(cell.replicates, rival.replicates, strict=True)
        if ours is not None and theirs is not None
    ]
    if len(advantages) < MIN_REPLICATES:
        return None
    cuts = statistics.quantiles(advantages, n=40, method="inclusive")
    return cuts[0], cuts[-1]


def _over_seeds(cell: Cell, rival: Cell, better: Better) -> Interval | None:
    advantages = [
        merit(value, better) - merit(rival.by_seed[seed], better)
        for seed, value in cell.by_seed.items()
        if seed in rival.by_seed
    ]
    if len(advantages) < 2:
        return None
    from scipy.special import stdtrit  # slow to import, and most studies have one seed

    margin = float(stdtrit(len(advantages) - 1, 0.975)) * statistics.stdev(advantages) / math.sqrt(len(advantages))
    mean = statistics.fmean(advantages)
    return mean - margin, mean + margin
