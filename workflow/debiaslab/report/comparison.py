"""Which differences between cells are larger than the noise."""

import math
import statistics
from collections.abc import Iterable
from typing import NamedTuple

from debiaslab.cells.model import Cell
from debiaslab.measures import noise
from debiaslab.report.results import Better, Column, Row, Table

Interval = tuple[float, float]

# Fewer paired draws than this say nothing about the outer 2.5%.
MIN_REPLICATES = 40
# A model this far under its baseline on dev has failed to train. The paper's own worst, HD, is 0.045 under.
FAILED_BELOW_BASELINE = 0.05


class Advantage(NamedTuple):
    value: float
    interval: Interval | None  # 95%, over all the noise that was measured
    lacks_seeds: bool  # a model was trained once, so the interval leaves training out


def merit(value: float, better: Better) -> float:
    """The value on a scale where more is better."""
    return {"higher": value, "lower": -value, "zero": -abs(value)}[better]


def advantage(cell: Cell, rival: Cell, better: Better) -> Advantage:
    """How much better `cell` is. Their items are paired, and their seeds count as independent."""
    assert cell.value is not None and rival.value is not None
    value = merit(cell.value, better) - merit(rival.value, better)
    lacks_seeds = 1 in map(len, (cell.draws, rival.draws)) or trained_apart(cell, rival)
    if not (cell.draws or rival.draws) and (paired := _paired(cell, rival)):
        cuts = statistics.quantiles([merit(a, better) - merit(b, better) for a, b in paired], n=40, method="inclusive")
        return Advantage(value, (cuts[0], cuts[-1]), lacks_seeds)
    return Advantage(value, around(value, noise_of_difference(cell, rival, better)), lacks_seeds)


def noise_of_difference(cell: Cell, rival: Cell, better: Better) -> list[noise.Source]:
    """Empty if the cells have items that cannot be paired."""
    sources = [*own_noise(cell), *own_noise(rival)]
    items = cell.details.get("items") or cell.details.get("shortest_list")
    if (paired := _paired(cell, rival)) and items != 1:
        # Taking each draw's absolute value would shrink the noise of a cell near 0.
        ours, theirs = (math.copysign(1, x.value or 0) if better == "zero" else 1 for x in (cell, rival))
        return [*sources, noise.over_items([ours * a - theirs * b for a, b in paired], items)]
    return [] if cell.replicates or "items" in cell.details else sources


def own_noise(cell: Cell) -> list[noise.Source]:
    """That of its seeds and, for a score of k-means, that of a share among so many words."""
    sources = [noise.over_seeds(cell.draws)] if len(cell.draws) > 1 else []
    sizes = {"clustering": 2 * cell.settings.get("top", 0), "categories": cell.details.get("scored")}
    if cell.value is not None and (words := sizes.get(cell.settings.get("measure", ""))):
        whole = 100 if cell.value > 1 else 1  # a table shows a percentage or a share
        sources.append(noise.Source(max(cell.value * (whole - cell.value), 0) / words, math.inf))
    return sources


def trained_apart(cell: Cell, rival: Cell) -> bool:
    """Whether their vectors come from different trainings on text. Each has run once, so its noise is unknown."""
    return cell.settings.get("trained_from_text") != rival.settings.get("trained_from_text")


def around(value: float, sources: list[noise.Source]) -> Interval | None:
    """Seeds that all agree have measured no noise."""
    margin = noise.margin(sources)
    return (value - margin, value + margin) if margin else None


def beats(cell: Cell, rival: Cell, better: Better) -> bool:
    lead = advantage(cell, rival, better)
    return lead.value > 0 and lead.interval is not None and lead.interval[0] > 0 and not lead.lacks_seeds


def families(rows: Iterable[Row]) -> list[list[Row]]:
    """Rows on static vectors, on RoBERTa, on each encoder and so on. Only those of one family compete."""
    grouped: dict[str, list[Row]] = {}
    for row in rows:
        grouped.setdefault(row.family, []).append(row)
    return list(grouped.values())


def failed_to_train(table: Table, row: Row) -> str | None:
    """The evidence, if the row's models are far less accurate than the baseline's. Their probes then say little."""
    baselines = (x for x in table.rows if x.role == "baseline" and x.family == row.family)
    ours, best = _dev(row), next(filter(None, map(_dev, baselines)), None)
    if row.role == "baseline" or ours is None or best is None or best - ours <= FAILED_BELOW_BASELINE:
        return None
    return f"{ours:.1%} on dev, against the baseline's {best:.1%}"


def mostly_fitted(cell: Cell) -> bool:
    """Whether its method was fitted on over half of its test words. Such a score wins nothing."""
    fitted, tested = cell.details.get("words_in_fit", (0, 0))
    return 2 * fitted > tested


def best_rows(table: Table, column: Column) -> set[str]:
    """In each family, the debiased row that beats every other and the placebo, if there is one."""
    if column.better is None:
        return set()
    best = set()
    for family in families(table.rows):
        contest = [row for row in family if row.role != "baseline" and not failed_to_train(table, row)]
        if any(column.id not in row.cells for row in contest):
            continue  # the one that has not run might win
        cells = {row.id: row.cells[column.id] for row in contest if row.cells[column.id].value is not None}
        for row in contest:
            rivals = [rival for rival_id, rival in cells.items() if rival_id != row.id]
            competes = row.role == "method" and row.id in cells and rivals and not mostly_fitted(cells[row.id])
            if competes and all(beats(cells[row.id], rival, column.better) for rival in rivals):
                best.add(row.id)
    return best


def _dev(row: Row) -> float | None:
    return next((cell.details["dev"] for cell in row.cells.values() if "dev" in cell.details), None)


def _paired(cell: Cell, rival: Cell) -> list[tuple[float, float]]:
    if cell.resampled is None or cell.resampled != rival.resampled or len(cell.replicates) != len(rival.replicates):
        return []
    pairs = [(a, b) for a, b in zip(cell.replicates, rival.replicates, strict=True) if a is not None and b is not None]
    return pairs if len(pairs) >= MIN_REPLICATES else []
