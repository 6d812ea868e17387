"""Judge a number against the published one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from debiaslab.cells.model import Verdict
from debiaslab.cells.reading import Reading
from debiaslab.errors import abridged
from debiaslab.measures.noise import reach_of_one_draw


@dataclass(frozen=True, kw_only=True)
class Comparison:
    published: float | None
    also_published: float | None = None
    tolerance: float | None
    rounding: float = 0  # one unit in the published value's last digit
    magnitude: bool  # the paper prints the absolute value
    differences: list[str]  # what the study has other than the paper
    unchecked: Sequence[str] = ()  # published files that the data stands for, but has not been shown to be
    excerpt: bool  # the embedding is a part of the paper's
    whole_vocabulary: bool  # the method or the measure reads beyond its lists

    def against(self, draws: Sequence[float]) -> Self:
        """A published number that came from one random draw is judged by the spread of ours, if we have several."""
        if len(draws) < 2 or self.tolerance is None:
            return self
        return replace(self, tolerance=reach_of_one_draw(draws) + self.rounding)

    def judge(
        self, value: float | None, reading: Reading, replaced_files: Iterable[str] = ()
    ) -> tuple[Verdict, str | None]:
        """The verdict, and its reason if it is no comparison."""
        if value is None:
            return "undefined", reading.reason
        if self.published is None or self.tolerance is None:
            return "not comparable", "no value is published"
        if differences := [*self.differences, *(f"file {name}" for name in replaced_files)]:
            return "not comparable", f"the study differs from the paper in: {', '.join(differences)}"
        if self.unchecked:
            return (
                "not comparable",
                f"the data has not been shown to be the published file: {', '.join(self.unchecked)}",
            )
        if self.excerpt and self.whole_vocabulary:
            return "not comparable", "it depends on the whole vocabulary, and the embedding is an excerpt"
        if self.excerpt and reading.missing_words:
            return "not comparable", f"the excerpt lacks {abridged(reading.missing_words)}"
        gap = abs((abs(value) if self.magnitude else value) - self.published)
        return "reproduced" if gap <= self.tolerance + 1e-12 else "differs", None
