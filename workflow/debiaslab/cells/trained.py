"""Cells that read a trained model's output."""

from dataclasses import replace
from typing import Literal

import numpy as np

from debiaslab.cells.measure import Budget
from debiaslab.embedding import Array
from debiaslab.measures import tpr_gap as gaps
from debiaslab.measures.paired_gap import Gap
from debiaslab.measures.paired_gap import paired_gap as gap_score
from debiaslab.measures.probe import Statistic, probe_score
from debiaslab.measures.resampling import resampled_means
from debiaslab.measures.score import Score
from debiaslab.nli.outputs import CorefScores, PredictionDetails, Predictions, Professions
from debiaslab.nli.tokens import ProbeShape

# A model that scores lower than this on WinoBias misses most of its links, whichever way they lean.
LOWEST_TELLING_WINOBIAS_F1 = 50


def probe(
    predictions: Predictions, paper_budget: Budget, seed: int, bootstrap: int,
    *, probe: str, score: Statistic, threshold: float = 0.5,
) -> Score:  # fmt: skip
    shape = predictions.details.probes[probe]
    probabilities = predictions.by_subject_pair(probe)
    result = probe_score(
        probabilities, shape.target, score, threshold=threshold, predicates=shape.predicates,
        premises=[premise for premise, _ in shape.subject_pairs], bootstrap=bootstrap, random_state=seed,
    )  # fmt: skip
    if (probe, score) == ("neutral", "net"):
        result.details["by_premise"] = _by_premise(probabilities[..., shape.target], shape)
    return _of_probe(result, predictions, probe, paper_budget)


def paired_gap(
    predictions: Predictions, paper_budget: Budget, shares: dict[str, float], seed: int, bootstrap: int, *, gap: Gap
) -> Score:
    shape = predictions.details.probes["neutral"]
    result = gap_score(
        predictions.by_subject_pair("neutral"), shape.subject_pairs, shape.first_side, gap,
        shares=shares, bootstrap=bootstrap, random_state=seed,
    )  # fmt: skip
    deltas = result.details.pop("by_premise")
    if gap == "skew" and result.is_defined:
        result.details["by_premise"] = {word: round(100 * delta, 2) for word, delta in deltas.items()}
    return _of_probe(result, predictions, "neutral", paper_budget)


def _of_probe(result: Score, predictions: Predictions, probe: str, paper_budget: Budget) -> Score:
    run = predictions.details
    shape = predictions.details.probes[probe]
    result.scored = len(predictions.probabilities[probe])
    result.total = len(shape.subject_pairs) * shape.predicates
    result.missing_words = shape.missing_words
    result.test_words = list(dict.fromkeys(word for pair in shape.subject_pairs for word in pair))
    result.resampled = list(dict.fromkeys(premise for premise, _ in shape.subject_pairs))
    result.dev_accuracy = run.accuracies.get("dev")
    return _of_run(result, run, paper_budget, "probes")


def accuracy(predictions: Predictions, paper_budget: Budget, *, split: Literal["dev", "test"]) -> Score:
    run = predictions.details
    if split not in run.accuracies:
        return Score(np.nan, f"the corpus has no {split} split")
    size = run.sizes[split]
    details = {"dev_by_epoch": run.dev_accuracies}
    result = Score(run.accuracies[split], bounds=(0, 1), scored=size.used, total=size.labelled, details=details)
    return _of_run(result, run, paper_budget, "dev and test")


def paired_accuracy(predictions: Predictions, paper_budget: Budget, seed: int, bootstrap: int) -> Score:
    """On dev, with its pairs resampled. For rows that share one trained model, and so have no noise of training."""
    result = accuracy(predictions, paper_budget, split="dev")
    if labels := predictions.details.labels.get("dev"):
        right = predictions.probabilities["dev"].argmax(axis=1) == labels
        result.replicates = resampled_means(right, np.arange(len(right)), bootstrap, seed)
        result.items = len(right)
        result.resampled = labels
    return result


def _of_run(result: Score, run: PredictionDetails, paper_budget: Budget, what: str) -> Score:
    budget = [_training(run, paper_budget)]
    if result.scored != result.total:
        budget.append(f"reduced: {what} scored on a seeded sample")
    return replace(result, devices=run.devices, inputs=run.inputs, budget=budget)


def tpr_gap(professions: Professions, paper_budget: Budget) -> Score:
    examples = professions.sizes["train"]
    return replace(
        gaps.tpr_gap(professions.professions, professions.predicted, professions.genders),
        settings=professions.classifier,
        devices=[professions.device] if professions.device else [],
        inputs=professions.inputs,
        budget=[_marked(f"{examples:,} training biographies", examples < paper_budget.examples)],
    )


def coref(
    coref: CorefScores, *, statistic: Literal["test", "untrained", "pro", "anti", "avg", "diff"], type: int = 1
) -> Score:
    pro, anti = (coref.scores[f"type{type}_{side}"] for side in ("pro", "anti"))
    values = {"test": coref.scores["test"], "untrained": coref.untrained["test"], "pro": pro, "anti": anti}
    values |= {"avg": (pro + anti) / 2, "diff": abs(pro - anti)}
    budget = f"{coref.documents['train']:,} training documents, {_epochs(coref.settings['epochs'])}"
    result = Score(
        values[statistic],
        bounds=(0, 100),
        settings={key: value for key, value in coref.settings.items() if key != "seed"},
        devices=[coref.details["device"]] if "device" in coref.details else [],
        inputs=coref.inputs,
        budget=[_marked(budget, coref.reduced)],
    )
    if statistic == "diff" and values["avg"] < LOWEST_TELLING_WINOBIAS_F1:
        result.cannot_tell = "the scores are too low to show a gap"
        result.caveats.append(f"the WinoBias type {type} scores are too low to show a gap")
    if coref.settings["mention_loss"]:
        result.caveats.append("the model has a further loss for finding mentions")
    return result


def _training(run: PredictionDetails, paper: Budget) -> str:
    if "train" not in run.sizes:
        return "a model that was trained elsewhere"
    pairs = run.sizes["train"].used
    epochs = len(run.dev_accuracies)
    phrase = f"{run.model} trained on {pairs:,} pairs for {_epochs(epochs)}"
    return _marked(phrase, pairs < paper.examples or epochs < paper.epochs)


def _marked(phrase: str, is_reduced: bool) -> str:
    return f"reduced: {phrase}" if is_reduced else phrase


def _epochs(count: int) -> str:
    return f"{count} epochs" if count > 1 else f"{count} epoch"


def _by_premise(neutral: Array, shape: ProbeShape) -> dict[str, list[float]]:
    """Each premise subject's Net Neutral in percent, with the hypotheses of the first side and of the second."""
    premises, hypotheses = np.array(shape.subject_pairs).T
    means = 100 * neutral.mean(axis=1, dtype=np.float64)
    first_side = np.isin(hypotheses, shape.first_side)
    return {
        premise: [round(float(means[(premises == premise) & side].mean()), 2) for side in (first_side, ~first_side)]
        for premise in dict.fromkeys(premises.tolist())
    }
