"""Compute one number of one table, judge it against the published one, and write its cell."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from debiaslab.cells.cell import BY_SPREAD, IN_THE_FIT, LACKS_A_VALUE, ONE_SEED, Cell
from debiaslab.cells.pooling import pooled, trained_interval
from debiaslab.cells.verdicts import Comparison
from debiaslab.io.atomic import write_json
from debiaslab.io.hashing import value_hash
from debiaslab.measures.score import Interval, Score
from debiaslab.stages.cell_origin import Origin
from debiaslab.stages.job import File, Job
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.measurement import Measurement

# The fields that a cell takes from its score as they are.
COPIED = (
    "missing_words", "budget", "items", "splits", "share_of", "scored", "total", "words_in_fit", "dev_accuracy",
    "cannot_tell", "notes",
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class ComputeCell(Job):
    PATH = "results/{study}/cells/{table}/{row}/{column}.json"

    place: dict[str, Any]  # the parts of PATH
    measurement: Measurement
    scale: float
    comparison: Comparison
    origin: Origin
    fingerprints: list[File]

    @property
    def decisive(self) -> Measurement:
        """So another caption or published value rewrites the cell, but does not measure again."""
        return self.measurement

    def run(self, cache: Cache) -> None:
        write_json(self.output, self._cell(self.measurement.scores(cache), cache.key).model_dump())

    def _cell(self, scores: list[Score], key: str) -> Cell:
        score = self.origin.added_to(pooled(scores))
        scale = self.scale
        if not score.is_defined:
            score = replace(score, replicates=np.zeros(0), draws=[], words_in_fit=None)
            scores = []
        value = scale * score.value if scores else None
        score = replace(score, replicates=scale * score.replicates)
        interval = score.interval
        if scores and self.measurement.measure.trained:
            interval = self._scaled(trained_interval(scores))
        by_seed = {str(seed): scale * x.value for seed, x in zip(self.origin.training_seeds, scores, strict=False)}
        draws = [scale * draw for draw in score.draws]
        comparison = self.comparison.against([*by_seed.values()] or draws)
        replaced_files = self.origin.replaced_files()
        verdict, reason = comparison.judge(value, score, replaced_files)
        caveats = {
            BY_SPREAD: verdict == "reproduced" and not comparison.is_within(value, comparison.tolerance),
            IN_THE_FIT: score.words_in_fit,
            LACKS_A_VALUE: value is None and not comparison.obstacle(score, replaced_files),
            ONE_SEED: interval and len(by_seed) == 1,
        }
        return Cell(
            format_version=2,
            **self.place,
            **{name: getattr(score, name) for name in COPIED},
            job=key,
            value=value,
            published=comparison.published,
            also_published=comparison.also_published,
            tolerance=comparison.allowed,
            verdict=verdict,
            reason=reason,
            settings=score.settings,
            inputs=score.inputs,
            data=self.origin.data,
            caveats=score.caveats + [caveat for caveat, applies in caveats.items() if applies],
            interval=interval,
            sampling_interval=self._scaled(score.sampling_interval),
            bounds=self._scaled(score.bounds),
            standard_error=score.standard_error and scale * score.standard_error,
            by_seed=by_seed,
            k_means_draws=draws,
            details={name: x for name, x in score.details.items() if not (isinstance(x, float) and np.isnan(x))},
            resampled=value_hash([score.resampled, self.origin.seed])[:12] if len(score.replicates) else None,
            replicates=[None if np.isnan(x) else float(f"{x:.5g}") for x in score.replicates],
        )

    def _scaled(self, interval: Interval | None) -> Interval | None:
        return interval and (self.scale * interval[0], self.scale * interval[1])
