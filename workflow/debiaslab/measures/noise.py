"""Intervals for a mean that has several independent sources of noise, such as its items and its training seeds."""

import math
import statistics
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple


class Noise(NamedTuple):
    variance: float  # that it adds to the mean
    freedom: float  # with which that variance was estimated


def over_items(replicates: Collection[float], items: int | None) -> Noise:
    """From a bootstrap over so many items, which on few of them understates the variance."""
    if not items:
        return Noise(statistics.variance(replicates), math.inf)
    return Noise(statistics.variance(replicates) * items / (items - 1), items - 1)


def over_seeds(values: Collection[float]) -> Noise:
    return Noise(statistics.variance(values) / len(values), len(values) - 1)


def margin(sources: Iterable[Noise], level: float = 0.05) -> float:
    """Half the width of the interval that misses with probability `level`.

    The variances add up, and weigh their t-quantiles (Cochran and Cox). Satterthwaite's pooled degrees of freedom
    would cover too little with three seeds.

    >>> round(margin([over_seeds([1.0, 2.0, 3.0])]), 3)
    2.484
    """
    from scipy.special import stdtrit  # slow to import

    noisy = [source for source in sources if source.variance]
    weighted = sum(source.variance * -float(stdtrit(source.freedom, level / 2)) for source in noisy)
    return weighted / math.sqrt(sum(source.variance for source in noisy)) if noisy else 0.0


def p_value(difference: float, sources: Collection[Noise]) -> float:
    """Two-sided: the level at which the interval just reaches 0.

    >>> round(p_value(2.484, [over_seeds([1.0, 2.0, 3.0])]), 3)
    0.05
    """
    low = math.log(1e-12)
    high = 0.0
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (low, middle) if margin(sources, math.exp(middle)) < abs(difference) else (middle, high)
    return math.exp(high)


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected, so that the chance of any false finding among them is at most the level.

    >>> holm([0.01, 0.04, 0.03])
    [0.03, 0.06, 0.06]
    """
    corrected = list(p_values)
    highest = 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[place] = highest = min(max(highest, (len(p_values) - rank) * p_values[place]), 1)
    return corrected


def reach_of_one_draw(values: Collection[float]) -> float:
    """How far, at 95%, a further draw lies from the mean of these."""
    return margin([over_seeds(values)]) * math.sqrt(len(values) + 1)
