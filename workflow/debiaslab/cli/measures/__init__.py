"""The measures that a table file can name. Each fills one cell from its subject and the table's settings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from debiaslab.cli.measures import association, models, neighbourhood, quality
from debiaslab.cli.measures.subject import Reading


@dataclass(frozen=True)
class Measure:
    compute: Callable[..., Reading]
    modules: tuple[str, ...]  # whose code decides the value
    reads: Literal["vectors", "predictions", "professions", "coref"] = "vectors"
    needs_original: bool = False  # the table's undebiased embedding, beside the row's own
    whole_vocabulary: bool = True

    @property
    def code(self) -> tuple[str, ...]:
        return (self.compute.__module__, *self.modules)


_CLUSTERING = (".measures.clustering", ".vocabulary", ".directions")
_LEANING = (".measures.leaning", ".directions")

MEASURES = {
    "weat": Measure(association.weat, (".measures.weat",), whole_vocabulary=False),
    "control": Measure(association.control, (".measures.weat",)),
    "ect": Measure(association.ect, (".measures.ect",), whole_vocabulary=False),
    "gap": Measure(association.gap, _LEANING, whole_vocabulary=False),
    "plane": Measure(association.plane, (".methods.oscar", *_LEANING), needs_original=True, whole_vocabulary=False),
    "similarity": Measure(
        quality.similarity, (".measures.similarity", ".measures.ect", ".io.benchmarks"), whole_vocabulary=False
    ),
    "analogy": Measure(quality.analogy, (".measures.analogy", ".io.benchmarks")),
    "categories": Measure(quality.categories, (".measures.categories", ".io.benchmarks"), whole_vocabulary=False),
    "clustering": Measure(neighbourhood.accuracy, _CLUSTERING, needs_original=True),
    "stability": Measure(neighbourhood.stability, _CLUSTERING, needs_original=True),
    "search": Measure(neighbourhood.search, _CLUSTERING, needs_original=True),
    "tsne": Measure(neighbourhood.tsne, _CLUSTERING, needs_original=True),
    "probe": Measure(models.probe, (".measures.probe",), reads="predictions"),
    "accuracy": Measure(models.accuracy, (), reads="predictions"),
    "tpr-gap": Measure(models.tpr_gap, (".measures.tpr_gap",), reads="professions"),
    "coref": Measure(models.coref, (), reads="coref"),
}
