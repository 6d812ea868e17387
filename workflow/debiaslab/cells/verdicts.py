"""Judge a number against the published one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from debiaslab.cells.cell import Verdict
from debiaslab.errors import abridged
from debiaslab.measures.noise import reach_of_one_draw
from debiaslab.measures.score import Score


@dataclass(frozen=True, kw_only=True)
class Comparison:
    published: float | None = None
    also_published: float | None = None
    tolerance: float | None = None
    rounding: float = 0  # one unit in the published value's last digit
    reach: float = 0  # how far from our mean one more random draw may lie
    magnitude: bool = False  # the paper prints the absolute value
    differences: Sequence[str] = ()  # what the study has other than the paper
    unchecked: Sequence[str] = ()  # published files that the data stands for, but has not been shown to be
    excerpt: bool = False  # the embedding is a part of the paper's
    whole_vocabulary: bool = False  # the method or the measure reads beyond its lists

    def against(self, draws: Sequence[float]) -> Self:
        """A published number that came from one random draw is judged by the spread of ours, if we have several."""
        return replace(self, reach=reach_of_one_draw(draws) + self.rounding) if len(draws) > 1 else self

    @property
    def allowed(self) -> float | None:
        """The tolerance stays as a floor, since our seeds may all agree where another library's would not."""
        return None if self.tolerance is None else max(self.tolerance, self.reach)

    def is_within(self, value: float | None, margin: float | None) -> bool:
        if value is None or self.published is None or margin is None:
            return False
        return abs((abs(value) if self.magnitude else value) - self.published) <= margin + 1e-12

    def judge(
        self, value: float | None, score: Score, replaced_files: Iterable[str] = ()
    ) -> tuple[Verdict, str | None]:
        """The verdict, and its reason if it is no comparison."""
        if value is None:
            return "undefined", score.reason
        if obstacle := self.obstacle(score, replaced_files):
            return "not comparable", obstacle
        return "reproduced" if self.is_within(value, self.allowed) else "differs", None

    def obstacle(self, score: Score, replaced_files: Iterable[str] = ()) -> str:
        """Why the score cannot be compared with a published value, if it cannot."""
        if self.published is None or self.tolerance is None:
            return "no value is published"
        if differences := [*self.differences, *(f"file {name}" for name in replaced_files)]:
            return f"the study differs from the paper in: {', '.join(differences)}"
        if self.unchecked:
            return f"the data has not been shown to be the published file: {', '.join(self.unchecked)}"
        if not self.excerpt:
            return ""
        if self.whole_vocabulary:
            return "it depends on the whole vocabulary, and the embedding is an excerpt"
        if score.settings.get("lowercased"):
            return "it reads capitalised words, and the excerpt has none"
        return f"the excerpt lacks {abridged(score.missing_words)}" if score.missing_words else ""
