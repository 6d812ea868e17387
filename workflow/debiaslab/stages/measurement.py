"""All that decides a cell's number, and so makes the key under which it is kept."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.cells.measure import Measure
from debiaslab.io.atomic import write_text
from debiaslab.measures.score import Score
from debiaslab.nli.outputs import CorefScores, Predictions, Professions
from debiaslab.stages.embeddings import Original
from debiaslab.stages.job import File
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.methods import Fitted, Variant
from debiaslab.stages.references import read
from debiaslab.study.schema import Settings

OUTPUTS: dict[str, Any] = {"predictions": Predictions, "professions": Professions, "coref": CorefScores}


@dataclass(frozen=True, kw_only=True)
class Measurement:
    """What the measure does not read is None."""

    measure: Measure
    settings: Settings
    embedding: Variant | None = None
    original: Original | None = None
    method: Fitted | None = None
    runs: list[File]  # a trained model's output, for each of its seeds
    constants: Settings  # those of the study's that it reads, such as the seed

    def scores(self, cache: Cache) -> list[Score]:
        """One for each of the `runs`, or just one."""
        stored = json.loads(cache.fetch("scores", self._write).read_bytes())
        return [Score(**fields | {"replicates": np.array(fields["replicates"])}) for fields in stored]

    def _write(self, path: Path) -> None:
        scores = [asdict(self._score(run)) for run in self.runs or [File("")]]
        write_text(path, json.dumps(scores, default=lambda array: array.tolist()))

    def _score(self, run: File) -> Score:
        given = self.constants | {
            "embedding": self.embedding and self.embedding.open(),
            "original": self.original and self.original.embedding,
            "method": self.method and self.method.open(),
        }
        if self.measure.trained:
            given[self.measure.trained] = OUTPUTS[self.measure.trained].load(run)
        score = self.measure.score(given, read(self.settings))
        sources = {"vectors": self.embedding and self.embedding.original, "original": self.original}
        return replace(score, inputs={name: x.sha256 for name, x in sources.items() if x} | score.inputs)
