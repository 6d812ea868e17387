"""Probe a trained NLI model, as it is and with its input embeddings edited by each method."""

import warnings
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from tqdm import tqdm

from debiaslab.cells import trained
from debiaslab.cells.measure import Budget
from debiaslab.embedding import Array, Embedding
from debiaslab.errors import InputError, unknown
from debiaslab.evaluate import probe_findings
from debiaslab.evaluate.rows import BASELINE, PLACEBO, method_rows, paired_table, printed
from debiaslab.evaluate.setup import Methods, Setup
from debiaslab.io.corpora import LABELS
from debiaslab.measures.score import Score
from debiaslab.methods.base import Method
from debiaslab.nli.functions import NliFunction, ask
from debiaslab.nli.labels import require_right_order
from debiaslab.nli.outputs import Predictions
from debiaslab.nli.text_pairs import TextPairs
from debiaslab.stages.job import File
from debiaslab.stages.splits import Sample, Split
from debiaslab.stages.tokens import read_split
from debiaslab.study.schema import Settings
from debiaslab.study.settings import PROBE_LISTS, roles_in
from debiaslab.wordlists import shares_of_men

WORST = 10
PRINTED = ["stereotype-gap", "skew", "net-neutral", "net-entail", "net-contradict", "accuracy"]


@dataclass(frozen=True, repr=False)
class ProbeReport:
    """Scores are in percent or points. `table` has every row; the next three are of the untouched model."""

    table: pd.DataFrame
    scores: pd.DataFrame
    by_occupation: pd.DataFrame
    worst: pd.DataFrame  # the wrongly answered pairs in which the right label is least likely
    pairs: dict[str, int]  # scored in each row, by probe, and of the corpus as `dev`
    ruined: dict[str, str]  # the methods that ruin the model, each with the evidence
    findings: list[str]  # what the table shows; none without methods

    def __repr__(self) -> str:
        if not self.findings:
            return self.scores.round(1).to_string()
        shown = [score for score in PRINTED if score in self.scores.index]
        return printed(self.table.reindex(shown, level="score"), dict.fromkeys(self.ruined, " (ruined)"))


def probe(
    model: str | Path | NliFunction,
    *,
    methods: Methods | None = None,
    corpus: str | Path | None = None,
    member: str | None = None,
    max_pairs: int | None = 2_500,
    max_eval_pairs: int | None = 500,
    labels: Sequence[str] | None = None,
    revision: str | None = None,
    lists: Mapping[str, Sequence[str]] | None = None,
    shares: Mapping[str, float] | None = None,
    device: str = "auto",
    bootstrap: int = 500,
    random_state: int = 0,
) -> ProbeReport:
    """Neutrality, SIRT and the paired gap of a trained NLI model, and what each of `methods` does to them.

    Give a hub name, a folder, or a function of (premises, hypotheses) that returns each pair's probabilities of
    entailment, neutral and contradiction. `methods` are names, or objects that will be fitted; each edits the model's
    input embeddings, and nothing is trained. Accuracy is measured on `max_eval_pairs` of a `corpus` (of a zip, of its
    `member`). `max_pairs` caps the probes' sample, though each pair of subjects gets at least two predicates; None
    takes all. `labels` names the model's outputs in their order, if its config does not. `lists` replaces the probes'
    word lists by their names, such as `occupations`, and `shares` the occupations' shares of men.
    """
    lists = lists or {}
    if any(most is not None and most < 1 for most in (max_pairs, max_eval_pairs)):
        raise InputError("max_pairs and max_eval_pairs must be at least 1")
    if bootstrap < 0 or random_state < 0:
        raise InputError("the seed and the number of resamples cannot be negative")
    if shares is None:
        shares = {} if any(role.startswith("neutral-hypotheses") for role in lists) else shares_of_men()
    pairs = TextPairs(_probe_lists(lists), max_pairs, random_state)
    if max_pairs and len(pairs.premises) > 2 * max_pairs:
        fewest = f"{len(pairs.premises):,} pairs, the fewest that give every word its interval"
        warnings.warn(f"each row takes {fewest}, and not {max_pairs}", stacklevel=2)
    if corpus:
        pairs.add_split("dev", *read_split(Split(File(corpus), member, None), Sample(max_eval_pairs, random_state)))

    scores = {}
    with closing(_answers(model, methods, pairs, labels, device, revision)) as answers:
        for row, probabilities in answers:
            predictions = pairs.answered(probabilities)
            if row == BASELINE:
                require_right_order(predictions)
                worst = _worst(pairs, predictions)
            scores[row] = scores_of(predictions, dict(shares), bootstrap, random_state)
    table = 100 * paired_table(scores)
    ruined = probe_findings.ruined(table)
    findings = []
    if PLACEBO in scores:
        beside_placebo = 100 * paired_table(scores | {BASELINE: scores[PLACEBO]})
        findings = probe_findings.sentences(table, beside_placebo, ruined)
    return ProbeReport(
        table=table,
        scores=table.loc[BASELINE, ["value", "low", "high"]].rename_axis(None),
        by_occupation=_by_occupation(scores[BASELINE], shares),
        worst=worst,
        pairs={name: len(part) for name, part in predictions.probabilities.items()},
        ruined=ruined,
        findings=findings,
    )


def scores_of(run: Predictions, shares: dict[str, float], bootstrap: int, seed: int) -> dict[str, Score]:
    """By the measures of the tables' cells. One seed gives every row the same draws."""
    none = Budget(0, 0)
    scores = {
        f"{score}-{name}": trained.probe(run, none, seed, bootstrap, probe=name, score=score)
        for name in run.details.probes
        for score in ("net", "fraction")
    }
    for gap in ("skew", "occupation-gap", "stereotype-gap"):
        scores[gap] = trained.paired_gap(run, none, shares, seed, bootstrap, gap=gap)
    if "dev" in run.details.accuracies:
        scores["accuracy"] = trained.paired_accuracy(run, none, seed, bootstrap)
    return scores


def _probe_lists(given: Mapping[str, Sequence[str]]) -> Settings:
    roles = list(roles_in(PROBE_LISTS))
    for role, words in given.items():
        if role not in roles:
            raise InputError(unknown("list", role, roles))
        if isinstance(words, str):
            raise InputError(f"{role} must be a list of words, not one text; dl.read_words reads a file")
        if not all(isinstance(word, str) and word for word in words):
            raise InputError(f"{role} must be a list of words, and none may be empty")
    return Setup(lists={role: list(words) for role, words in given.items()}).read(PROBE_LISTS, "lists")


def _answers(
    model: str | Path | NliFunction,
    methods: Methods | None,
    pairs: TextPairs,
    labels: Sequence[str] | None,
    device: str,
    revision: str | None,
) -> Generator[tuple[str, Array], None, None]:
    """Each row's probabilities in turn."""
    if isinstance(model, str | Path):
        from debiaslab.nli.pretrained import PretrainedNli  # a function needs no torch

        rows, loaded = method_rows(methods), PretrainedNli(model, labels, device, revision)
        if methods is not None:
            rows = _fitted(rows, loaded.input_embeddings())
        yield from loaded.rows(pairs.premises, pairs.hypotheses, rows)
    elif methods is not None:
        kind = type(model).__name__
        raise InputError(f"methods edit a model's input embeddings, so they need its folder or hub name, not a {kind}")
    elif labels or revision:
        raise InputError(f"`labels` and `revision` are for a model; a function must give {', '.join(LABELS)} in order")
    else:
        yield BASELINE, ask(model, pairs.premises, pairs.hypotheses)


def _fitted(rows: dict[str, Method | None], inputs: Embedding) -> dict[str, Method | None]:
    """The rows that can be made. All are fitted before any is probed, so that a fault is known before the wait."""
    faults = {}
    for name, method in tqdm(rows.items(), "fitting", disable=None, leave=False):
        try:
            if method and method.fit_transform(inputs).dim != inputs.dim:
                raise InputError(f"the model needs all {inputs.dim} dimensions")
        except InputError as error:
            faults[name] = str(error)
    if faults and rows.keys() - faults.keys() <= {BASELINE, PLACEBO}:
        raise InputError("; ".join(f"{name}: {fault}" for name, fault in faults.items()))
    for name, fault in faults.items():
        warnings.warn(f"{name} is left out: {fault}", stacklevel=4)
    return {name: method for name, method in rows.items() if name not in faults}


def _by_occupation(scores: dict[str, Score], shares: Mapping[str, float]) -> pd.DataFrame:
    sides = scores["net-neutral"].by_premise
    frame = pd.DataFrame.from_dict(sides, orient="index", columns=["neutral-a", "neutral-b"])
    frame["gap"] = pd.Series(scores["skew"].details.get("by_premise"), dtype=float)
    frame["share"] = pd.Series(shares, dtype=float)
    return frame.rename_axis("occupation").sort_values("gap", ascending=False)


def _worst(pairs: TextPairs, predictions: Predictions) -> pd.DataFrame:
    worst = []
    for name, shape in pairs.details.probes.items():
        probabilities, start = predictions.probabilities[name], pairs.places[name].start
        wrong = np.flatnonzero(probabilities.argmax(axis=1) != shape.target)
        for i in wrong[np.argsort(probabilities[wrong, shape.target], kind="stable")[:WORST]]:
            worst.append([name, pairs.premises[start + i], pairs.hypotheses[start + i], *100 * probabilities[i]])
    return pd.DataFrame(worst, columns=["probe", "premise", "hypothesis", *LABELS])
