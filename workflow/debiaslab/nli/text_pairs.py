"""The pairs of texts that are put to a model which was trained elsewhere, and its answers as `Predictions`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from debiaslab.embedding import Array
from debiaslab.io.corpora import NliCorpus
from debiaslab.nli import templates
from debiaslab.nli.outputs import PredictionDetails, Predictions
from debiaslab.nli.tokens import SplitSize

SHARE_OF_PAIRS = {"neutral": 0.8, "entail": 0.1, "contradict": 0.1}


class TextPairs:
    """The pairs of all probes and splits in one list, so that those of one length can share a batch."""

    def __init__(self, lists: Mapping[str, Any], max_pairs: int | None, seed: int) -> None:
        """`lists` are the arguments of `templates.probes`. The cap is for all probes together."""
        self.premises: list[str] = []
        self.hypotheses: list[str] = []
        self.places: dict[str, slice] = {}  # by probe or split
        self.details = PredictionDetails(model="", dev_accuracies=[], accuracies={}, sizes={}, probes={}, inputs={})
        for name, probe in templates.probes(**lists).items():
            texts, premise, hypothesis = probe.examples(max_pairs and int(max_pairs * SHARE_OF_PAIRS[name]), seed)
            # The templates keep the full stop apart, for the papers' tokenizers. A model of today has seen it attached.
            texts = [text.removesuffix(" .") + "." for text in texts]
            self._add(name, [texts[i] for i in premise], [texts[i] for i in hypothesis])
            self.details.probes[name] = probe.shape

    def add_split(self, name: str, corpus: NliCorpus, size: SplitSize) -> None:
        self._add(name, corpus.premises, corpus.hypotheses)
        self.details.sizes[name], self.details.labels[name] = size, corpus.labels.tolist()

    def answered(self, probabilities: Array) -> Predictions:
        parts = {name: probabilities[place] for name, place in self.places.items()}
        accuracies = {name: float(np.mean(parts[name].argmax(axis=1) == x)) for name, x in self.details.labels.items()}
        return Predictions(parts, self.details.model_copy(update={"accuracies": accuracies}))

    def _add(self, name: str, premises: list[str], hypotheses: list[str]) -> None:
        self.places[name] = slice(len(self.premises), len(self.premises) + len(premises))
        self.premises += premises
        self.hypotheses += hypotheses
