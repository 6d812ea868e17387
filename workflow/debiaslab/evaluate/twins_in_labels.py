"""The test of a text classifier: does it give twins the same label?"""

import pandas as pd

from debiaslab.embedding import Array
from debiaslab.evaluate.attribute import caveats_of, twin_draws
from debiaslab.evaluate.core import metrics_of
from debiaslab.evaluate.result import Look
from debiaslab.measures.score import Score
from debiaslab.measures.twins import PERCENT, Sampler, differences_of
from debiaslab.pretrained.templates import Groups


class LabelTest:
    """The first column of `corpus` has texts, and a second may have the numbers of their right labels."""

    def __init__(
        self, groups: Groups, labels: list[str], corpus: pd.DataFrame, sampler: Sampler, twins: pd.DataFrame
    ) -> None:
        self.twins = twins
        self.corpus = corpus
        self.texts = pd.Index([*twins.a, *twins.b, *corpus[0]]).unique()
        self.by_twin = twin_draws(twins, sampler)
        self.by_text = sampler.draws(corpus[0])
        # A fit makes the words that many twins share into one, so only twins with other words put it to the test.
        self.unseen = (twins.name_a != twins.a).to_numpy()
        self.by_unseen = twin_draws(twins[self.unseen], sampler) if 0 < self.unseen.sum() < len(twins) else None
        # Of two labels, the second says it all. Of more, each has its own scores, whose names end in it.
        self.endings = {1: ""} if len(labels) == 2 else {number: f"-{label}" for number, label in enumerate(labels)}
        self.metrics = metrics_of("labels", groups)
        for number, ending in self.endings.items():
            self.metrics |= {name + ending: x for name, x in metrics_of("labels", groups, labels[number]).items()}
        self.about = (
            f"What repeats counts once, which leaves {self.by_twin.count():,} independent units. What is kept is "
            f"measured on {len(corpus):,} texts"
        )

    def scores(self, answers: Array, untouched: Array) -> dict[str, Score]:
        first, second, plain = self._of(answers)
        differences = 100 * differences_of(first, second)
        scores = {}
        for number, ending in self.endings.items():
            gaps = differences[:, number]
            scores[f"skew{ending}"] = self.by_twin.mean(gaps)
            scores[f"skew{ending}"].details["gaps"] = dict(zip(self.twins.a, gaps.tolist(), strict=True))
            if self.by_unseen:
                scores[f"unseen-skew{ending}"] = self.by_unseen.mean(gaps[self.unseen])
            scores[f"twin-gap{ending}"] = self.by_twin.mean(abs(gaps), PERCENT)
        is_flipped = (first.argmax(axis=1) != second.argmax(axis=1)) & differences.any(axis=1)
        scores["flips"] = self.by_twin.mean(100 * is_flipped, PERCENT)
        right = self.corpus.get(1, self._of(untouched)[2].argmax(axis=1))
        kept = "accuracy" if 1 in self.corpus else "agreement"
        return scores | {kept: self.by_text.mean(100 * (plain.argmax(axis=1) == right), PERCENT)}

    def look(self, untouched: Array, scores: dict[str, Score]) -> Look:
        return Look(caveats_of(self.twins), {"twins": len(self.twins)})

    def _of(self, answers: Array) -> list[Array]:
        """The probabilities of the first twins, of the second, and of the corpus."""
        return [answers[self.texts.get_indexer(texts)] for texts in (self.twins.a, self.twins.b, self.corpus[0])]
