"""The numeric tests that a claim is made of."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

from debiaslab.cells.cell import Cell
from debiaslab.measures import noise
from debiaslab.report.comparison import Interval, has_failed, lead, mostly_fitted, own_noise
from debiaslab.report.results import Better, Column, Results, Row
from debiaslab.report.wording import bracketed, method_name, number

# A claim takes the first of these that one of its checks has.
Support = Literal["not supported", "no effect", "not tested", "inconclusive", "supported"]
NOISE = "within the noise"


class Place(NamedTuple):
    table: str
    row: str
    column: str
    all_sizes: bool = False  # a stability cell's mean over the top 100, 500 and 1,000, in place of its value


class Outcome(NamedTuple):
    support: Support
    numbers: str
    evidence: str = ""
    doubt: str = ""  # why it is inconclusive
    slack: float = 0  # how far the numbers are on the passing side


class Observed(NamedTuple):
    row: Row
    column: Column
    cell: Cell
    value: float
    name: str
    has_failed: bool  # the cell is a probe's, and its model failed to train

    def __str__(self) -> str:
        return number(self.value, self.column.digits)


@dataclass(frozen=True)
class Beats:
    """Holds if one cell is better than another or, given a margin, worse by no more than that."""

    place: Place
    rival: Place
    margin: float = 0
    negligible: float = 0  # a lead whose interval lies this near 0 is no effect
    better: Better | None = None  # by default, as the column says
    exact: bool = False  # the claim is about these very items, and nothing is drawn at random
    stand_in: "Beats | None" = None  # for a rival that failed to train

    def evaluate(self, results: Results) -> Outcome | None:
        """None if the rival failed to train, and nothing stands in for it."""
        ours, theirs = observed_at(results, self.place), observed_at(results, self.rival)
        if not (ours and theirs):
            return _missing(self.rival if ours else self.place)
        if theirs.has_failed:
            return self.stand_in.evaluate(results) if self.stand_in else None
        ahead, digits = lead(ours.cell, theirs.cell, self.better or ours.column.better or "higher"), ours.column.digits
        if ours.row is theirs.row:
            numbers = f"{ours.name}: {ours} against {theirs}"
        else:
            numbers = f"{ours.column.label}: {ours} against {theirs} for {theirs.name}"
        slack = round(ahead.value + self.margin, 12)  # so that 1.2 − 1.0 is within a margin of 0.2
        holds = slack >= 0 if self.margin else slack > 0
        winner, loser = (ours, theirs) if holds else (theirs, ours)
        doubt = "failed to train" if ours.has_failed else ours.cell.cannot_tell or theirs.cell.cannot_tell
        if not self.exact:
            doubt = doubt or ahead.doubt
        evidence = (
            f"a lead of {number(ahead.value, digits)} {bracketed(ahead.interval, digits) if ahead.interval else ''}"
        )
        if not doubt and ahead.lies_within(self.negligible):
            return Outcome("no effect", numbers, evidence)
        doubt = doubt or _within_the_noise(ahead.interval, -self.margin)
        if not (doubt or self.exact) and mostly_fitted(winner.cell) and not mostly_fitted(loser.cell):
            doubt = "fitted on the test words"
        return Outcome(_support(holds, doubt), numbers, evidence, doubt, slack)


@dataclass(frozen=True)
class Bound:
    """Holds if a cell's value lies within limits."""

    place: Place
    low: float = -math.inf
    high: float = math.inf
    above_second_source: bool = False  # `low` counts from the value that the table's second source prints

    def evaluate(self, results: Results) -> Outcome:
        score = observed_at(results, self.place)
        printed = score and score.row.also_published.get(score.column.id)
        if not score or (self.above_second_source and not printed):
            return _missing(self.place)
        numbers, low = f"{score.column.label}: {score}", self.low
        if self.above_second_source and printed:
            numbers, low = f"{numbers} against {printed}", low + float(printed)
        error = score.cell.standard_error
        margin = noise.margin([noise.Noise(error**2, math.inf)] if error else own_noise(score.cell))
        interval = (score.value - margin, score.value + margin)
        doubt = _within_the_noise(interval, low, self.high) if margin else "noise not measured"
        slack = min(score.value - low, self.high - score.value)
        evidence = bracketed(interval, score.column.digits) if margin else ""
        return Outcome(_support(slack >= 0, doubt), numbers, evidence, doubt, slack)


@dataclass(frozen=True)
class Spread:
    """Holds if a cell's values under the seeds of k-means span at least so much."""

    place: Place
    least: float

    def evaluate(self, results: Results) -> Outcome:
        score = observed_at(results, self.place)
        if not (score and score.cell.draws):
            return _missing(self.place)
        span = max(score.cell.draws) - min(score.cell.draws)
        return Outcome(_support(span >= self.least, ""), f"it spans {span:.1f} points")


Check = Beats | Bound | Spread


@dataclass(frozen=True)
class Claim:
    topic: str
    statement: str
    rule: str
    checks: dict[str, list[Check]]  # by the method or model that is judged; "" for a claim with one subject


def compare(
    table: str,
    columns: Iterable[str],
    row: str,
    rivals: Iterable[str],
    margin: float = 0,
    negligible: float = 0,
    better: Better | None = None,
) -> list[Check]:
    """One comparison of `row` with each rival in each column."""
    return [
        Beats(Place(table, row, column), Place(table, rival, column), margin, negligible, better)
        for column in columns
        for rival in rivals
    ]


def observed_at(results: Results, place: Place) -> Observed | None:
    table = results.table(place.table)
    row, column = (table.row(place.row), table.column(place.column)) if table else (None, None)
    value = row.value(place.column) if row else None
    if not (table and row and column) or value is None:
        return None
    cell = row.cells[column.id]
    if place.all_sizes:
        draws = [fmean(sizes) for sizes in zip(*cell.details["accuracies"].values(), strict=True)]
        value = fmean(draws)
        cell = cell.model_copy(update={"value": value, "k_means_draws": draws, "share_of": None})
    is_probe = column.id not in ("dev", "test")
    return Observed(row, column, cell, value, method_name(table, row), is_probe and has_failed(table, row))


def _missing(place: Place) -> Outcome:
    return Outcome("not tested", f"no value for {place.table}/{place.row}/{place.column}")


def _within_the_noise(interval: Interval | None, *thresholds: float) -> str:
    is_within = interval and any(interval[0] <= threshold <= interval[1] for threshold in thresholds)
    return NOISE if is_within else ""


def _support(holds: bool, doubt: str) -> Support:
    return "inconclusive" if doubt else "supported" if holds else "not supported"
