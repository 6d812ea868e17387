"""What trained models leave on disk: weights, predictions, and the scores of the coreference model."""

import csv
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import BaseModel

from debiaslab.embedding import Array
from debiaslab.io.arrays import Format, load_arrays, save_arrays
from debiaslab.io.atomic import atomic
from debiaslab.nli.tokens import ProbeShape, SplitSize

MODEL = Format("model", 1)
PREDICTIONS = Format("predictions", 1)
PROFESSIONS = Format("professions", 1)


class PredictionDetails(BaseModel):
    model: str
    dev_accuracies: list[float]  # by epoch
    accuracies: dict[str, float]  # by split
    sizes: dict[str, SplitSize]
    probes: dict[str, ProbeShape]
    inputs: dict[str, str]  # the SHA-256 of the vectors' file and of each split's
    devices: list[str] = []  # on which the model was trained, where that was recorded
    labels: dict[str, list[int]] = {}  # the right ones, by split, of a model that was trained elsewhere


class Predictions(NamedTuple):
    """The three probabilities of every pair of dev, test and the probes."""

    probabilities: dict[str, Array]
    details: PredictionDetails

    @classmethod
    def load(cls, path: str | Path) -> Self:
        arrays, details = load_arrays(path, PREDICTIONS)
        return cls(arrays, PredictionDetails(**details))

    def save(self, path: str | Path) -> None:
        save_arrays(path, PREDICTIONS, self.probabilities, self.details.model_dump())

    def by_subject_pair(self, probe: str) -> Array:
        """Shaped (subject pairs, examples of each, 3)."""
        return self.probabilities[probe].reshape(len(self.details.probes[probe].subject_pairs), -1, 3)

    def write_means(self, path: str | Path) -> None:
        """A CSV file with each subject pair's mean probabilities."""
        with atomic(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(["probe", "premise", "hypothesis", "examples", "entailment", "neutral", "contradiction"])
            for name, probe in self.details.probes.items():
                grouped = self.by_subject_pair(name)
                for pair, means in zip(probe.subject_pairs, grouped.mean(axis=1, dtype=np.float64), strict=True):
                    writer.writerow([name, *pair, grouped.shape[1], *means.round(6)])


class Professions(NamedTuple):
    """The predicted and the true profession, and the gender, of each test biography."""

    predicted: Array
    professions: Array
    genders: Array
    classifier: dict[str, int]
    sizes: dict[str, int]
    inputs: dict[str, str]
    device: str | None = None

    @classmethod
    def load(cls, path: str | Path) -> Self:
        arrays, details = load_arrays(path, PROFESSIONS)
        return cls(arrays["predicted"], arrays["professions"], arrays["genders"], **details)

    def save(self, path: str | Path) -> None:
        arrays = {"predicted": self.predicted, "professions": self.professions, "genders": self.genders}
        details = {"classifier": self.classifier, "sizes": self.sizes, "inputs": self.inputs, "device": self.device}
        save_arrays(path, PROFESSIONS, arrays, details)


class CorefScores(BaseModel):
    """CoNLL F1 in percent, by set of documents."""

    format_version: Literal[1] = 1
    scores: dict[str, float]
    untrained: dict[str, float]
    details: dict[str, Any]
    settings: dict[str, Any]
    reduced: bool
    documents: dict[str, int]
    inputs: dict[str, str]

    @classmethod
    def load(cls, path: str | Path) -> Self:
        return cls.model_validate_json(Path(path).read_bytes())
