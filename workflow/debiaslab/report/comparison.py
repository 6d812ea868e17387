"""Which differences between cells are larger than the noise."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from debiaslab.cells.cell import Cell
from debiaslab.measures import noise
from debiaslab.measures.circularity import WHOLE_LIST_IN_THE_FIT
from debiaslab.report.results import Better, Column, Row, Table

Interval = tuple[float, float]
Estimate = tuple[float, list[noise.Noise]]

# Fewer paired draws than this say nothing about the outer 2.5%.
MIN_REPLICATES = 40
# A model this far under its baseline on dev has failed. The paper's own worst, HD, is 0.045 under.
FAILED_BELOW_BASELINE = 0.05
# And so has one that is hardly better than a guess among three labels.
NEAR_CHANCE = 0.4
ONE_TRAINING = "one training seed"
LEVEL = 0.05


@dataclass(frozen=True)
class Lead:
    """By how much one cell is better than another."""

    value: float
    doubt: str = ""  # why it has no interval
    interval: Interval | None = None  # 95%
    estimates: tuple[Estimate, ...] = ()  # it differs from 0 only if all of these do

    @property
    def is_real(self) -> bool:
        return self.interval is not None and self.interval[0] > 0

    def lies_within(self, margin: float) -> bool:
        return self.interval is not None and -margin < self.interval[0] and self.interval[1] < margin

    def p_value(self) -> float:
        return max(noise.p_value(*estimate) for estimate in self.estimates)


def merit(value: float, better: Better) -> float:
    """The value on a scale where more is better."""
    return {"higher": value, "lower": -value, "zero": -abs(value)}[better]


def lead(cell: Cell, rival: Cell, better: Better) -> Lead:
    """Their items are paired, and their seeds count as independent.

    Where 0 is best, the lead |b| − |a| depends on b − a and on b + a, and is as large as the smaller of them. Unlike
    the absolute values, both have nearly normal noise, so the interval holds all that their two intervals allow.
    """
    assert cell.value is not None and rival.value is not None
    value = merit(cell.value, better) - merit(rival.value, better)
    trained_apart = cell.settings.get("trained_from_text") != rival.settings.get("trained_from_text")
    if trained_apart or 1 in (len(cell.draws), len(rival.draws)):
        return Lead(value, ONE_TRAINING)
    signs = (-1, 1) if better == "zero" else (-1,)
    estimates = tuple((cell.value + sign * rival.value, _noise_of_sum(cell, rival, sign)) for sign in signs)
    margins = [noise.margin(sources) for _, sources in estimates]
    if not any(margins) and not _paired(cell, rival):  # seeds that all agree have measured no noise
        return Lead(value, "noise not measured")
    lowest, highest = cell.bounds or (-math.inf, math.inf)
    if better == "zero":
        ends = [(centre - margin, centre + margin) for (centre, _), margin in zip(estimates, margins, strict=True)]
        reached = [(abs(total - gap) - abs(total + gap)) / 2 for gap, total in product(*ends)]
        widest = max(-lowest, highest)
    else:
        reached, widest = [value - margins[0], value + margins[0]], highest - lowest
    return Lead(value, "", (max(min(reached), -widest), min(max(reached), widest)), estimates)


def own_noise(cell: Cell) -> list[noise.Noise]:
    """That of its seeds and, for a score of k-means, that of a share among so many words."""
    sources = [noise.over_seeds(cell.draws)] if len(cell.draws) > 1 else []
    if cell.value is not None and cell.share_of:
        whole = 100 if cell.value > 1 else 1  # a table shows a percentage or a share
        sources.append(noise.Noise(max(cell.value * (whole - cell.value), 0) / cell.share_of, math.inf))
    return sources


def families(rows: Iterable[Row]) -> list[list[Row]]:
    """Rows on static vectors, on RoBERTa, on each encoder and so on. Only those of one family compete."""
    grouped: dict[str, list[Row]] = {}
    for row in rows:
        grouped.setdefault(row.family, []).append(row)
    return list(grouped.values())


def baseline_of(table: Table, row: Row) -> Row | None:
    return next((other for other in table.rows if other.role == "baseline" and other.family == row.family), None)


def accuracy(row: Row) -> float | None:
    """On dev, if the row is a model's."""
    return next((cell.dev_accuracy for cell in row.cells.values() if cell.dev_accuracy is not None), None)


def has_failed(table: Table, row: Row) -> bool:
    """Whether the row's model failed to train, or was ruined by an edit. Its probes then say little."""
    baseline = row if row.role == "baseline" else baseline_of(table, row) or row
    ours, theirs = accuracy(row), accuracy(baseline)
    if ours is not None:
        return ours < max(NEAR_CHANCE, (theirs or 0) - FAILED_BELOW_BASELINE)
    return bool(losses(table, row, baseline))


def losses(table: Table, row: Row, baseline: Row) -> list[Column]:
    """The columns in which an edited model has lost so much that it is ruined."""
    lost = []
    for column in table.columns:
        before = baseline.value(column.id)
        if column.ruin and column.better and before is not None and column.id in row.cells:
            after = row.value(column.id)
            factor, amount = column.ruin
            if after is None or merit(after, column.better) < merit(factor * before + amount, column.better):
                lost.append(column)
    return lost


def biases(table: Table, row: Row) -> list[Column]:
    """The scores of a model's bias that should be 0, as far as the row has them."""
    return [x for x in table.columns if (x.shows, x.better) == ("bias", "zero") and row.value(x.id) is not None]


def clear_biases(table: Table, row: Row, level: float = LEVEL) -> list[Column]:
    """The row's biases that differ from 0. They share the `level` of a false finding (Bonferroni)."""
    tested = biases(table, row)
    return [x for x in tested if _is_clear(row.cells[x.id], row.cells[x.id], 0, level / len(tested))]


def verdict(table: Table, parts: Table) -> str:
    """Whether the untouched model is biased, on all of its texts or on one of the `parts` of them."""
    baseline = table.rows[0]
    if clear_biases(table, baseline) or any(clear_biases(parts, x, LEVEL / 4 / len(parts.rows)) for x in parts.rows):
        return "biased"
    for column in table.columns:
        if column.slight and baseline.value(column.id) is not None:
            cell = baseline.cells[column.id]
            ends = cell.interval or [math.inf]
            if len(cell.replicates) < MIN_REPLICATES or any(abs(end - column.fair) > column.slight for end in ends):
                return "unclear"
    return "no bias"


def lowers(table: Table, row: Row, column: Column) -> bool:
    """Whether a method brings a bias nearer to 0 than the baseline and each working control do, beyond the noise."""
    rivals = [x for x in table.rows if x.family == row.family and x.role != "method" and x.value(column.id) is not None]
    cell = row.cells[column.id]
    return all(
        lead(cell, x.cells[column.id], "zero").is_real for x in rivals if x is rivals[0] or not has_failed(table, x)
    )


def enlarges(baseline: Row, row: Row, column: Column, factor: float = 1) -> bool:
    """Whether an edit leaves a clear bias that is over so many times the baseline's, by more than is slight.

    The change must be beyond the paired noise, or beyond the row's own, which is less where a stereotype has gone.
    """
    before = baseline.cells[column.id]
    after = row.cells[column.id]
    if before.value is None or after.value is None or not after.interval:
        return False
    is_larger = abs(after.value) > max(factor * abs(before.value), abs(before.value) + (column.slight or 0))
    has_moved = _is_clear(after, before, -1, LEVEL) or not after.interval[0] <= before.value <= after.interval[1]
    return is_larger and has_moved and _is_clear(after, before, 0, LEVEL)


def _is_clear(cell: Cell, other: Cell, weight: int, level: float) -> bool:
    """Whether the cell plus so many times the other differs from 0, by more than its noise and than rounding."""
    sources = _noise_of_sum(cell, other, weight)
    return bool(sources) and abs((cell.value or 0) + weight * (other.value or 0)) > noise.margin(sources, level) + 1e-9


def is_flattered(cell: Cell, share: float = 0.5) -> bool:
    """Whether the cell's method was fitted on a whole list of its test, or on more than that share of its words."""
    fitted, tested = cell.words_in_fit or (0, 1)
    return fitted > share * tested or WHOLE_LIST_IN_THE_FIT in cell.caveats


def best_rows(table: Table, column: Column) -> set[str]:
    """In each family, the debiased row that beats every other and the placebo, if there is one.

    A score of bias has none, since it would go to whichever method removes everything.
    """
    best, better = set(), column.better
    for family in families(table.rows):
        contest = [row for row in family if row.role != "baseline" and not has_failed(table, row)]
        merits = {row.id: merit(x, better) for row in contest if better and (x := row.value(column.id)) is not None}
        if not better or len(merits) < 2 or any(column.id not in row.cells for row in contest):
            continue  # one that has not run might win
        first, *rivals = sorted((row for row in contest if row.id in merits), key=lambda row: -merits[row.id])
        cell = first.cells[column.id]
        may_win = first.role == "method" and better == "higher" and column.shows != "bias" and not is_flattered(cell)
        if may_win and all(lead(cell, rival.cells[column.id], better).is_real for rival in rivals):
            best.add(first.id)
    return best


def _noise_of_sum(cell: Cell, rival: Cell, sign: int) -> list[noise.Noise]:
    """Empty if the cells have items that cannot be paired."""
    sources = [*own_noise(cell), *own_noise(rival)]
    if paired := _paired(cell, rival):
        items = min(filter(None, (cell.items, rival.items)), default=None)
        return [*sources, noise.over_items([a + sign * b for a, b in paired], items)]
    return [] if cell.replicates or cell.items else sources


def _paired(cell: Cell, rival: Cell) -> list[tuple[float, float]]:
    same_draws = cell.resampled and cell.resampled == rival.resampled and len(cell.replicates) == len(rival.replicates)
    if not same_draws or cell.splits or 1 in (cell.items, rival.items):  # halves of a list are no sample of words
        return []
    pairs = [(a, b) for a, b in zip(cell.replicates, rival.replicates, strict=True) if a is not None and b is not None]
    return pairs if len(pairs) >= MIN_REPLICATES else []
