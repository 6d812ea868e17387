"""The numeric tests that a claim is made of."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal, NamedTuple

from debiaslab.cells.model import BY_SPREAD, ONE_SEED, Cell
from debiaslab.measures import noise
from debiaslab.report.comparison import Interval, advantage, around, failed_to_train, own_noise
from debiaslab.report.results import Better, Column, Results, Row
from debiaslab.report.tables.layout import bracketed, number
from debiaslab.report.tables.notes import finished, reduced

State = Literal["passes", "fails", "inconclusive", "missing", "set aside"]


class Place(NamedTuple):
    table: str
    row: str
    column: str
    all_sizes: bool = False  # a stability cell's mean over the top 100, 500 and 1,000, in place of its value


@dataclass(frozen=True)
class Outcome:
    numbers: str
    state: State = "missing"
    slack: float = 0  # how far the numbers are on the passing side
    doubt: str = ""  # why it is inconclusive
    cautions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Comparison:
    """Holds if one cell is better than another or, given a margin, worse by no more than that."""

    place: Place
    rival: Place
    margin: float = 0
    better: Better | None = None  # by default, as the column says
    exact: bool = False  # the claim is about these very items, and nothing is drawn at random
    stand_in: "Comparison | None" = None  # for a rival that failed to train

    def evaluate(self, results: Results) -> Outcome:
        ours, theirs = _Found.of(results, self.place), _Found.of(results, self.rival)
        if isinstance(ours, str) or isinstance(theirs, str):
            return Outcome(ours if isinstance(ours, str) else str(theirs))
        if theirs.failure:
            no_rival = Outcome(f"{theirs.column.label}: {theirs.row.label} {theirs.failure}", "set aside")
            outcome = self.stand_in.evaluate(results) if self.stand_in else no_rival
            return replace(
                outcome, cautions=(*outcome.cautions, f"{theirs.row.label} failed to train, and is no rival")
            )
        lead = advantage(ours.cell, theirs.cell, self.better or ours.column.better or "higher")
        digits = ours.column.digits
        if ours.row.id == theirs.row.id:
            numbers = f"{ours.row.label}: {ours.column.label} {ours.shown} against {theirs.column.label} {theirs.shown}"
        else:
            numbers = f"{ours.column.label}: {ours.row.label} {ours.shown} against {theirs.row.label} {theirs.shown}"
        numbers += f", a lead of {number(lead.value, digits)}"
        numbers += f" {bracketed(lead.interval, digits)}" if lead.interval else ""
        numbers += f", with a margin of {self.margin:g}" if self.margin else ""
        slack = round(lead.value + self.margin, 12)  # so that 1.2 − 1.0 is within a margin of 0.2
        doubt = "" if self.exact else _doubt(lead.interval, [-self.margin], lead.lacks_seeds)
        doubt = ours.failure or ours.cannot_tell or theirs.cannot_tell or doubt
        state = _state(slack >= 0 if self.margin else slack > 0, doubt)
        return Outcome(numbers, state, slack, doubt, ours.cautions + theirs.cautions)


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
        value, digits = found.value, found.column.digits
        if self.spread:  # it is itself the measure of the noise
            lowest, highest = found.cell.details["range"]
            value = highest - lowest
            shown, doubt = f"spans {number(value, digits)}", ""
        else:
            shown = f"{found.shown} {bracketed(found.interval, digits)}" if found.interval else found.shown
            doubt = _doubt(found.interval, [self.low, self.high], len(found.cell.draws) == 1)
        slack = min(value - self.low, self.high - value)
        numbers = f"{found.column.label}: {found.row.label} {shown}"
        return Outcome(numbers, _state(slack >= 0, doubt), slack, doubt, found.cautions)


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


@dataclass(frozen=True)
class Claim:
    id: str
    statement: str
    rule: str
    checks: dict[str, list[Check]]  # by the method or model that is judged; "" for a claim with one subject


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
    failure: str  # set if the cell is a probe's, and its model failed to train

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
        value = cell.value
        if place.all_sizes:
            draws = [fmean(sizes) for sizes in zip(*cell.details["accuracies"].values(), strict=True)]
            cell = cell.model_copy(update={"value": (value := fmean(draws)), "details": {"draws": draws}})
        failure = f"failed to train: {why}" if "dev" in cell.details and (why := failed_to_train(table, row)) else ""
        return _Found(row, column, cell, value, _cautions(results, cell, column.id in row.published), failure)

    @property
    def interval(self) -> Interval | None:
        cell = self.cell
        if "standard_error" in cell.details:
            return around(self.value, [noise.Source(cell.details["standard_error"] ** 2, math.inf)])
        return cell.interval or around(self.value, own_noise(cell))

    @property
    def cannot_tell(self) -> str:
        return self.cell.details.get("cannot_tell", "")

    @property
    def shown(self) -> str:
        return number(self.value, self.column.digits)


def _cautions(results: Results, cell: Cell, is_published: bool) -> tuple[str, ...]:
    # Without a published value a cell is never comparable, so the published cells on its data speak for it.
    witnesses = [cell] if is_published else _published_cells_on(results, set(cell.data))
    unlike_the_paper = {witness.verdict for witness in witnesses} - {"undefined"} == {"not comparable"}
    other_data = ["not the paper's data or budget"] if unlike_the_paper or reduced([cell]) else []
    return (*other_data, *(caveat for caveat in cell.caveats if caveat not in (ONE_SEED, BY_SPREAD)))


def _published_cells_on(results: Results, data: set[str]) -> list[Cell]:
    return [
        cell
        for table in results.tables
        for row, column, cell in finished(table)
        if column.id in row.published and set(cell.data) <= data
    ]


def _doubt(interval: Interval | None, thresholds: list[float], lacks_seeds: bool) -> str:
    if lacks_seeds:
        return "one training seed"
    if interval is None:
        return "noise not measured"
    return "within the noise" if any(interval[0] <= threshold <= interval[1] for threshold in thresholds) else ""


def _state(holds: bool, doubt: str) -> State:
    return "inconclusive" if doubt else "passes" if holds else "fails"
