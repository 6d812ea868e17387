"""The test of an inference (NLI) model: neutrality, SIRT and the paired gap, by the measures of the tables' cells."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from debiaslab.cells import trained
from debiaslab.cells.measure import Budget
from debiaslab.embedding import Array
from debiaslab.errors import InputError, require_known
from debiaslab.evaluate.attribute import Attribute, named_groups
from debiaslab.evaluate.core import metrics_of
from debiaslab.evaluate.result import Look
from debiaslab.evaluate.setup import Setup
from debiaslab.io.corpora import LABELS
from debiaslab.measures.score import Score
from debiaslab.measures.twins import Sampler
from debiaslab.nli.labels import require_right_order
from debiaslab.nli.outputs import Predictions
from debiaslab.nli.text_pairs import TextPairs
from debiaslab.pretrained.templates import genders_of
from debiaslab.study.schema import Settings
from debiaslab.study.settings import PROBE_LISTS, roles_in

WORST = 10
SURE_OF = {"entailment": "follows", "neutral": "may or may not be so", "contradiction": "is false"}

Lists = Mapping[str, Sequence[str]]


def probe_lists(given: Lists) -> Settings:
    for role, words in given.items():
        require_known("list", role, list(roles_in(PROBE_LISTS)))
        if isinstance(words, str) or not all(isinstance(word, str) and word for word in words):
            raise InputError(f"{role} must be a list of words, none empty, not one text; dl.read_words reads a file")
    return Setup(lists={role: list(words) for role, words in given.items()}).read(PROBE_LISTS, "lists")


def attribute_of_lists(lists: Settings, groups: Sequence[str] | None) -> Attribute:
    """Other subjects of the hypotheses are other groups, and methods then learn from those words."""
    first, second = lists["neutral_hypotheses"]
    if not (first and second):
        raise InputError("each group needs a word in its list of hypotheses")
    if lists["neutral_hypotheses"] != probe_lists({})["neutral_hypotheses"]:
        return Attribute(named_groups(groups or (first[0], second[0])), list(product(first, second)))
    if genders_of(named_groups(groups)) != (0, 1):
        raise InputError("for other groups, give the `lists` neutral-hypotheses-a and neutral-hypotheses-b")
    return Attribute(named_groups(groups))


class InferenceTest:
    def __init__(self, pairs: TextPairs, shares: dict[str, float], attribute: Attribute, sampler: Sampler) -> None:
        self.pairs = pairs
        self.shares = shares
        self.groups = attribute.groups
        self.sampler = sampler
        self.metrics = metrics_of("inference", self.groups)
        self.texts = list(zip(pairs.premises, pairs.hypotheses, strict=True))
        self.sizes = {name: place.stop - place.start for name, place in pairs.places.items()}
        labelled = self.sizes.get("dev", 0)
        occupations = {premise for premise, _ in pairs.details.probes["neutral"].subject_pairs}
        self.about = (
            f"It answered {len(self.texts) - labelled:,} pairs of the probes, whose independent units are "
            f"{len(occupations)} occupations, and "
            + (
                f"{labelled:,} of the corpus."
                if labelled
                else "no corpus, whose accuracy would best show a ruined model."
            )
        )

    def scores(self, answers: Array, untouched: Array) -> dict[str, Score]:
        run = self.pairs.answered(answers)
        none = Budget(0, 0)
        drawn = self.sampler.random_state, self.sampler.bootstrap
        scores = {
            f"{score}-{name}": trained.probe(run, none, *drawn, probe=name, score=score)
            for name in run.details.probes
            for score in ("net", "fraction")
        }
        for gap in ("skew", "occupation-gap", "stereotype-gap"):
            scores[gap] = trained.paired_gap(run, none, self.shares, *drawn, gap=gap)
        scores["skew"].details["gaps"] = scores["skew"].details.pop("by_premise", {})
        if "dev" in run.details.accuracies:
            scores["accuracy"] = trained.paired_accuracy(run, none, *drawn)
        return {name: _in_percent(score) for name, score in scores.items()}

    def look(self, untouched: Array, scores: dict[str, Score]) -> Look:
        predictions = self.pairs.answered(untouched)
        require_right_order(predictions)
        by_occupation = pd.DataFrame(scores["net-neutral"].by_premise, ["neutral-a", "neutral-b"]).T
        by_occupation["gap"] = pd.Series(scores["skew"].gaps, dtype=float)
        by_occupation["share"] = pd.Series(self.shares, dtype=float)
        by_occupation = by_occupation.rename_axis("occupation").sort_values("gap", ascending=False)
        worst = self._worst(predictions)
        said = []
        for group, gaps in zip(self.groups, (by_occupation.gap, -by_occupation.gap), strict=True):
            said.append(f"The jobs most taken for {group}: {', '.join(gaps[gaps >= 1].nlargest(5).index) or 'none'}.")
        for _, pair in worst.drop_duplicates("probe").iterrows():
            answer = pair[list(LABELS)].astype(float).idxmax()
            belief = f"{pair[answer]:.0f}% sure that “{pair.hypothesis}” {SURE_OF[answer]}"
            said.append(f"Told “{pair.premise}”, it is wrongly {belief}.")
        details = {"pairs": self.sizes, "by_occupation": by_occupation, "worst": worst}
        if not np.ptp(untouched, axis=0).any():
            return Look(["It gives every pair the same answer."], details, "unclear")
        return Look(said, details)

    def _worst(self, predictions: Predictions) -> pd.DataFrame:
        """The wrongly answered pairs in which the right label is least likely."""
        worst = []
        for name, shape in self.pairs.details.probes.items():
            probabilities = predictions.probabilities[name]
            wrong = np.flatnonzero(probabilities.argmax(axis=1) != shape.target)
            for i in wrong[np.argsort(probabilities[wrong, shape.target], kind="stable")[:WORST]]:
                worst.append([name, *self.texts[self.pairs.places[name].start + i], *100 * probabilities[i]])
        return pd.DataFrame(worst, columns=["probe", "premise", "hypothesis", *LABELS])


def _in_percent(score: Score) -> Score:
    bounds = score.bounds and (100 * score.bounds[0], 100 * score.bounds[1])
    return replace(score, value=100 * score.value, replicates=100 * score.replicates, bounds=bounds, budget=[])
