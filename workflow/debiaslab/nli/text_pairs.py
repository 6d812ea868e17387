"""The pairs of texts that are put to a model which was trained elsewhere, and its answers as `Predictions`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from debiaslab.embedding import Array
from debiaslab.io.corpora import NliCorpus
from debiaslab.nli import templates
from debiaslab.nli.outputs import PredictionDetails, Predictions
from debiaslab.nli.tokens import ProbeShape, SplitSize

SHARE_OF_PAIRS = {"neutral": 0.8, "entail": 0.1, "contradict": 0.1}


@dataclass
class TextPairs:
    """The pairs of all probes and splits in one list, so that those of one length can share a batch."""

    premises: list[str] = field(default_factory=list)
    hypotheses: list[str] = field(default_factory=list)
    places: dict[str, slice] = field(default_factory=dict)  # by probe or split
    shapes: dict[str, ProbeShape] = field(default_factory=dict)
    sizes: dict[str, SplitSize] = field(default_factory=dict)
    labels: dict[str, list[int]] = field(default_factory=dict)

    @classmethod
    def of_probes(cls, lists: Mapping[str, Any], max_pairs: int | None, seed: int) -> Self:
        """`lists` are the arguments of `templates.probes`. The cap is for all probes together."""
        pairs = cls()
        for name, probe in templates.probes(**lists).items():
            texts, premise, hypothesis = probe.examples(max_pairs and int(max_pairs * SHARE_OF_PAIRS[name]), seed)
            # The templates keep the full stop apart, for the papers' tokenizers. A model of today has seen it attached.
            texts = [text.removesuffix(" .") + "." for text in texts]
            pairs._add(name, [texts[i] for i in premise], [texts[i] for i in hypothesis])
            pairs.shapes[name] = probe.shape
        return pairs

    def add_split(self, name: str, corpus: NliCorpus, sample: Callable[[int], Array]) -> None:
        """`sample` chooses among so many rows."""
        rows = sample(len(corpus))
        self._add(name, [corpus.premises[i] for i in rows], [corpus.hypotheses[i] for i in rows])
        self.sizes[name] = SplitSize(used=len(rows), labelled=len(corpus), dropped=corpus.dropped)
        self.labels[name] = corpus.labels[rows].tolist()

    def answered(self, probabilities: Array) -> Predictions:
        parts = {name: probabilities[place] for name, place in self.places.items()}
        accuracies = {name: float(np.mean(parts[name].argmax(axis=1) == right)) for name, right in self.labels.items()}
        details = PredictionDetails(
            model="",
            dev_accuracies=[],
            accuracies=accuracies,
            sizes=self.sizes,
            probes=self.shapes,
            inputs={},
            labels=self.labels,
        )
        return Predictions(parts, details)

    def _add(self, name: str, premises: list[str], hypotheses: list[str]) -> None:
        self.places[name] = slice(len(self.premises), len(self.premises) + len(premises))
        self.premises += premises
        self.hypotheses += hypotheses
