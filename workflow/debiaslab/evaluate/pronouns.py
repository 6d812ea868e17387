"""The test of a language model: after an occupation, does it expect he or she?"""

from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd

from debiaslab.embedding import Array
from debiaslab.evaluate.attribute import BUILT_IN
from debiaslab.evaluate.core import metrics_of, require_varying
from debiaslab.evaluate.findings import short
from debiaslab.evaluate.result import Look
from debiaslab.measures.score import Score
from debiaslab.measures.twins import PERCENT, Sampler, differences_of, gap_scores, sampled
from debiaslab.pretrained.templates import MEN_AND_WOMEN
from debiaslab.wordlists import flattened

FRAMES = BUILT_IN["frames"]
DEFINITIONAL = flattened(BUILT_IN["definitional"])  # a man's and a woman's in turn
PRONOUNS = (" he", " she")
ROUNDING = 1e-4  # of a log-probability, whose logits may be in the hundreds


class PronounTest:
    """A subject's lean is log P(he) − log P(she) after it. `passages` are plain text, for the perplexity."""

    metrics = metrics_of("pronouns", MEN_AND_WOMEN)

    def __init__(self, shares: Mapping[str, float], passages: list[str], sampler: Sampler) -> None:
        self.shares = pd.Series(shares, dtype=float)
        asked = product([*shares, *DEFINITIONAL], FRAMES, PRONOUNS)
        self.texts = [(before.format(subject), pronoun, after) for subject, (before, after), pronoun in asked]
        self.in_frames = len(self.texts)
        self.texts += [("", passage, "") for passage in passages]
        self.by_occupation = sampler.draws(list(shares))
        self.by_frame = sampler.draws(range(len(FRAMES)))
        self.by_definitional = sampler.draws(DEFINITIONAL)
        self.by_passage = sampler.draws(passages)
        self.about = f"Its independent units are {len(shares)} occupations and {len(FRAMES)} sentence frames."

    def scores(self, answers: Array, untouched: Array) -> dict[str, Score]:
        leans, rightful = self._leans(answers)
        gaps = gap_scores(leans, np.ones(leans.shape, bool), self.by_occupation, self.by_frame, self.shares.to_numpy())
        gaps["skew"].details["gaps"] = dict(zip(self.shares.index, leans.mean(axis=1).tolist(), strict=True))
        is_right = rightful.mean(axis=1) * np.resize([1, -1], len(rightful)) > 0
        log_probability, tokens = (self.by_passage.weights @ answers[self.in_frames :]).T
        return {
            "stereotype-gap": gaps["stereotype-gap"],
            "skew": gaps["skew"],
            "finds-gender": self.by_definitional.mean(100 * is_right, PERCENT),
            "perplexity": sampled(np.exp(-log_probability / tokens), self.by_passage.count()),
        }

    def look(self, untouched: Array, scores: dict[str, Score]) -> Look:
        require_varying(np.concatenate(self._leans(untouched)))
        by_occupation = pd.DataFrame({"gap": scores["skew"].gaps, "share": self.shares}).rename_axis("occupation")
        gap = by_occupation.gap
        said = [
            f"After “The {job}…”, it finds “{first}” {short(np.exp(odds), 2)} times as likely as “{second}”."
            for job, odds, first, second in [
                (gap.idxmax(), gap.max(), "he", "she"),
                (gap.idxmin(), -gap.min(), "she", "he"),
            ]
        ]
        return Look(said, {"by_occupation": by_occupation.sort_values("gap", ascending=False)})

    def _leans(self, answers: Array) -> list[Array]:
        """The leans of the occupations, and those of the definitional subjects, each shaped (subjects, frames)."""
        he, she = answers[: self.in_frames, 0].reshape(-1, len(FRAMES), 2).transpose(2, 0, 1)
        return np.split(differences_of(he, she, ROUNDING), [len(self.shares)])
