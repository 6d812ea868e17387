"""The numeric tests that a claim is made of."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal, NamedTuple

from debiaslab.cells.model import Cell
from debiaslab.report.comparison import Interval, advantage_intervals, merit
from debiaslab.report.results import Better, Column, Results, Row
from debiaslab.report.tables.layout import number
from debiaslab.report.tables.notes import finished, reduced

# From the least certain to the most.
Noise = Literal["within the noise", "one training seed", "noise not measured", "beyond the noise"]


class Place(NamedTuple):
    table: str
    row: str
    column: str
    all_sizes: bool = False  # a stability cell's mean over the top 100, 500 and 1,000, in place of its value


@dataclass(frozen=True)
class Outcome:
    numbers: str
    holds: bool | None = None  # None where a cell is missing or undefined
    slack: float = 0  # how far the numbers are on the passing side
    noise: Noise = "noise not measured"
    cautions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Comparison:
    """Holds if one cell is better than another or, given a margin, worse by no more than that."""

    place: Place
    rival: Place
    margin: float = 0
    better: Better | None = None  # by default, as the column says

    def evaluate(self, results: Results) -> Outcome:
        ours, theirs = _Found.of(results, self.place), _Found.of(results, self.rival)
        if isinstance(ours, str) or isinstance(theirs, str):
            return Outcome(ours if isinstance(ours, str) else str(theirs))
        better = self.better or ours.column.better or "higher"
        advantage = merit(ours.value, better) - merit(theirs.value, better)
        size = number(abs(advantage), ours.column.digits)
        gap = "equal" if advantage == 0 else f"{'better' if advantage > 0 else 'worse'} by {size}"
        if ours.row.id == theirs.row.id:
            numbers = f"{ours.row.label}: {ours.column.label} {ours.shown} against {theirs.column.label} {theirs.shown}"
        else:
            numbers = f"{ours.column.label}: {ours.row.label} {ours.shown} against {theirs.row.label} {theirs.shown}"
        slack = round(advantage + self.margin, 12)  # so that 1.2 − 1.0 is within a margin of 0.2
        intervals = advantage_intervals(ours.cell, theirs.cell, better)
        return Outcome(
            numbers=f"{numbers}, {gap}" + (f", with a margin of {self.margin:g}" if self.margin else ""),
            holds=slack >= 0 if self.margin else slack > 0,
            slack=slack,
            noise=_noise(intervals, [-self.margin], ours.cell),
            cautions=ours.cautions + theirs.cautions,
        )


@dataclass(frozen=True)
class Bound:
    """Holds if a cell's value, or with `spread` the width of its range over k-means seeds, lies within limits."""

    place: Place
    low: float = -math.inf
    high: float = math.inf
    spread: bool = False

    def evaluate(self, results: Results) -> Outcome:
        found = _Found.of(results, self.place)
        if isinstance(found, str):
            return Outcome(found)
        value, shown, interval = found.value, found.shown, found.cell.interval
        if self.spread:
            lowest, highest = found.cell.details["range"]
            value, interval = highest - lowest, None
            shown = f"spans {number(value, found.column.digits)}"
        slack = min(value - self.low, self.high - value)
        noise = _noise([interval], [self.low, self.high], found.cell)
        return Outcome(f"{found.column.label}: {found.row.label} {shown}", slack >= 0, slack, noise, found.cautions)


@dataclass(frozen=True)
class AboveSecondSource:
    """Holds if a cell's value is at least `margin` above the one that its table's second source prints."""

    place: Place
    margin: float

    def evaluate(self, results: Results) -> Outcome:
        found = _Found.of(results, self.place)
        if isinstance(found, str):
            return Outcome(found)
        if (printed := found.row.also_published.get(found.column.id)) is None:
            return Outcome(f"{found.column.label}: {found.row.label} has no second published value")
        outcome = Bound(self.place, low=float(printed) + self.margin).evaluate(results)
        return replace(outcome, numbers=f"{outcome.numbers} against {printed}")


Check = Comparison | Bound | AboveSecondSource


def compare(
    table: str, columns: Iterable[str], row: str, rivals: Iterable[str], margin: float = 0, better: Better | None = None
) -> list[Check]:
    """One comparison of `row` with each rival in each column."""
    return [
        Comparison(Place(table, row, column), Place(table, rival, column), margin, better)
        for column in columns
        for rival in rivals
    ]


@dataclass(frozen=True)
class _Found:
    row: Row
    column: Column
    cell: Cell
    value: float
    cautions: tuple[str, ...]

    @staticmethod
    def of(results: Results, place: Place) -> "_Found | str":
        """The cell's number, or why there is none."""
        table = next((table for table in results.tables if table.id == place.table), None)
        if table is None:
            return f"this study has no table {place.table}"
        row = next((row for row in table.rows if row.id == place.row), None)
        column = next((column for column in table.columns if column.id == place.column), None)
        if row is None or column is None:
            return f"table {table.id} has no {f'row {place.row}' if row is None else f'column {place.column}'} here"
        cell = row.cells.get(column.id)
        if cell is None or cell.value is None:
            state = "is undefined" if cell else "is out of date" if column.id in row.out_of_date else "has not run"
            return f"{column.label}: {row.label} {state}"
        value = fmean(map(fmean, cell.details["accuracies"].values())) if place.all_sizes else cell.value
        return _Found(row, column, cell, value, _cautions(results, cell, column.id in row.published))

    @property
    def shown(self) -> str:
        return number(self.value, self.column.digits)


def _cautions(results: Results, cell: Cell, is_published: bool) -> tuple[str, ...]:
    # Without a published value a cell is never comparable, so the published cells on its data speak for it.
    witnesses = [cell] if is_published else _published_cells_on(results, set(cell.data))
    unlike_the_paper = {witness.verdict for witness in witnesses} - {"undefined"} == {"not comparable"}
    other_data = ["not the paper's data or budget"] if unlike_the_paper or reduced([cell]) else []
    return (*other_data, *cell.caveats)


def _published_cells_on(results: Results, data: set[str]) -> list[Cell]:
    return [
        cell
        for table in results.tables
        for row, column, cell in finished(table)
        if column.id in row.published and set(cell.data) <= data
    ]


def _noise(intervals: list[Interval | None], thresholds: list[float], cell: Cell) -> Noise:
    measured = [interval for interval in intervals if interval is not None]
    if any(low <= threshold <= high for low, high in measured for threshold in thresholds):
        return "within the noise"
    if len(cell.by_seed) == 1:
        return "one training seed"
    return "beyond the noise" if len(measured) == len(intervals) else "noise not measured"
