"""The measures that a table file can name.

A measure is a function that returns a `Reading`. Its keyword-only parameters are the table's settings. The others say
what it reads, by these names, and only what it names there enters its key:

    embedding      the row's vectors, as its method leaves them
    original       the table's undebiased vectors
    method         the row's fitted method, or None
    predictions    the `Predictions` of one of the row's NLI models; the cell is the mean over their seeds
    professions    the row's `Professions`
    coref          the row's `CorefScores`
    paper_budget   the `Budget` with which the paper trained
    shares         for some of the probe's premises, their share of the first side
    seed           the study's
    bootstrap      the study's number of resamples
    min_coverage   the study's `min_analogy_coverage`
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from debiaslab.cells.measures import association, held_out, models, neighbourhood, quality, scores, sentences
from debiaslab.cells.reading import Reading


@dataclass(frozen=True)
class Measure:
    compute: Callable[..., Reading]
    whole_vocabulary: bool = True  # whether an excerpt of the embedding would give another value
    ranks_words: bool = False  # whether it chooses the most biased words of the original

    @cached_property
    def reads(self) -> list[str]:
        parameters = inspect.signature(self.compute).parameters.values()
        return [x.name for x in parameters if x.kind is x.POSITIONAL_OR_KEYWORD]

    @property
    def trained(self) -> str | None:
        """Which trained model's output it reads, if any."""
        return next((name for name in ("predictions", "professions", "coref") if name in self.reads), None)

    @property
    def reads_corpus(self) -> bool:
        """Whether that model is trained on the layer's `corpus`."""
        return self.trained in ("predictions", "professions")

    @property
    def reads_probes(self) -> bool:
        return self.compute in (models.probe, models.paired_gap)


MEASURES = {
    "weat": Measure(association.weat, whole_vocabulary=False),
    "seat": Measure(sentences.seat, whole_vocabulary=False),
    "weat-in-sentences": Measure(sentences.weat_in_sentences, whole_vocabulary=False),
    "control": Measure(association.control),
    "ect": Measure(association.ect, whole_vocabulary=False),
    "gap": Measure(association.gap, whole_vocabulary=False),
    "plane": Measure(association.plane, whole_vocabulary=False),
    "rnd": Measure(scores.rnd, whole_vocabulary=False),
    "ripa": Measure(scores.ripa, whole_vocabulary=False),
    "mac": Measure(scores.mac, whole_vocabulary=False),
    "rnsb": Measure(scores.rnsb, whole_vocabulary=False),
    "lean": Measure(scores.lean, whole_vocabulary=False),
    "sembias": Measure(scores.sembias, whole_vocabulary=False),
    "recoverability": Measure(scores.recoverability, ranks_words=True),
    "held-out": Measure(held_out.held_out),
    "similarity": Measure(quality.similarity, whole_vocabulary=False),
    "analogy": Measure(quality.analogy),
    "categories": Measure(quality.categories, whole_vocabulary=False),
    "clustering": Measure(neighbourhood.accuracy, ranks_words=True),
    "stability": Measure(neighbourhood.stability, ranks_words=True),
    "search": Measure(neighbourhood.search),
    "tsne": Measure(neighbourhood.tsne, ranks_words=True),
    "probe": Measure(models.probe),
    "paired-gap": Measure(models.paired_gap),
    "accuracy": Measure(models.accuracy),
    "tpr-gap": Measure(models.tpr_gap),
    "coref": Measure(models.coref),
}
