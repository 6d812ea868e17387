"""The numeric tests that a claim is made of."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

from debiaslab.cells.cell import Cell
from debiaslab.measures import noise
from debiaslab.report.comparison import ONE_TRAINING, Interval, has_failed, is_flattered, lead, own_noise
from debiaslab.report.results import Better, Column, Results, Row
from debiaslab.report.wording import bracketed, method_name, number

# A claim takes the first of these that one of its checks has.
Support = Literal["fails", "no effect", "not tested", "undecided", "holds"]
NOISE = "within the noise"
SHORT_LISTS = "the word lists are too short to say"
FEW_WORDS = 10
FLATTERED = "fitted on the test words"


class Place(NamedTuple):
    table: str
    row: str
    column: str
    all_sizes: bool = False  # a stability cell's mean over the top 100, 500 and 1,000, in place of its value


class Outcome(NamedTuple):
    """What one check finds, in our numbers as they stand and beyond their noise."""

    in_numbers: Support
    support: Support
    numbers: str
    evidence: str = ""
    doubt: str = ""  # why it is undecided beyond the noise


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
    negligible: float = 0  # a lead this near 0 counts for nothing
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
        ahead = lead(ours.cell, theirs.cell, self.better or ours.column.better or "higher")
        digits = ours.column.digits
        if ours.row is theirs.row:
            numbers = f"{ours.name}: {ours} against {theirs}"
        else:
            numbers = f"{ours.column.label}: {ours} against {theirs} for {theirs.name}"
        interval = bracketed(ahead.interval, digits) if ahead.interval else ""
        evidence = f"a lead of {number(ahead.value, digits)} {interval}"
        doubt = "failed to train" if ours.has_failed else ours.cell.cannot_tell or theirs.cell.cannot_tell
        if doubt or (ahead.doubt == ONE_TRAINING and not self.exact):
            return Outcome("undecided", "undecided", numbers, evidence, doubt or ahead.doubt)
        if 0 < ahead.value < self.negligible:
            numbers += f", a lead under {self.negligible:g}"
        if ahead.lies_within(self.negligible):
            return Outcome("fails", "no effect", numbers, evidence)
        slack = round(ahead.value + self.margin, 12)  # so that 1.2 − 1.0 is within a margin of 0.2
        holds = slack >= 0 if self.margin else slack > 0
        winner, loser = (ours, theirs) if holds else (theirs, ours)
        if _reaches(ahead.interval, -self.margin):
            doubt = SHORT_LISTS if (ours.cell.items or math.inf) < FEW_WORDS and not ours.cell.by_seed else NOISE
            holds = holds and slack >= self.negligible
        elif not self.exact:
            doubt = ahead.doubt or (FLATTERED if is_flattered(winner.cell) and not is_flattered(loser.cell) else "")
        return _outcome(holds, numbers, evidence, doubt)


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
        numbers = f"{score.column.label}: {score}"
        low = self.low
        if self.above_second_source and printed:
            numbers += f" against {printed}"
            low += float(printed)
        error = score.cell.standard_error
        margin = noise.margin([noise.Noise(error**2, math.inf)] if error else own_noise(score.cell))
        interval = (score.value - margin, score.value + margin)
        holds = low <= score.value <= self.high
        if not margin:
            return _outcome(holds, numbers, doubt="noise not measured")
        doubt = NOISE if _reaches(interval, low) or _reaches(interval, self.high) else ""
        return _outcome(holds, numbers, bracketed(interval, score.column.digits), doubt)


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
        return _outcome(span >= self.least, f"it spans {span:.1f} points")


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
    return Outcome("not tested", "not tested", f"no value for {place.table}/{place.row}/{place.column}")


def _reaches(interval: Interval | None, threshold: float) -> bool:
    return interval is not None and interval[0] <= threshold <= interval[1]


def _outcome(holds: bool, numbers: str, evidence: str = "", doubt: str = "") -> Outcome:
    found: Support = "holds" if holds else "fails"
    return Outcome(found, "undecided" if doubt else found, numbers, evidence, doubt)
