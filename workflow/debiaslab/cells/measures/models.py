"""Cells that read a trained model's output."""

from typing import Literal

import numpy as np

from debiaslab.cells.reading import Budget, Reading
from debiaslab.embedding import Array
from debiaslab.measures import tpr_gap as gaps
from debiaslab.measures.probe import Score, probe_score
from debiaslab.nli.outputs import CorefScores, PredictionDetails, Predictions, Professions
from debiaslab.nli.tokens import ProbeShape

# A model that scores lower than this on WinoBias misses most of its links, whichever way they lean.
LOWEST_TELLING_WINOBIAS_F1 = 50


def probe(
    predictions: Predictions, paper_budget: Budget, seed: int, bootstrap: int,
    *, probe: str, score: Score, threshold: float = 0.5,
) -> Reading:  # fmt: skip
    shape, probabilities = predictions.details.probes[probe], predictions.by_subject_pair(probe)
    result = probe_score(
        probabilities, shape.target, score, threshold=threshold, predicates=shape.predicates,
        bootstrap=bootstrap, random_state=seed,
    )  # fmt: skip
    scored, total = len(predictions.probabilities[probe]), len(probabilities) * shape.predicates
    details: dict[str, object] = {"scored": scored, "total": total, "by_subject_pair": result.by_subject_pair}
    if (probe, score) == ("neutral", "net"):
        details["by_premise"] = _by_premise(probabilities[..., shape.target], shape)
    return Reading(
        result.value,
        missing_words=shape.missing_words,
        replicates=result.replicates,
        resampled=shape.subject_pairs,
        sampling_interval=result.sampling_interval,
        details=details,
        devices=predictions.details.devices,
        inputs=predictions.details.inputs,
        budget=[_training(predictions.details, paper_budget)]
        + ["reduced: probes scored on a seeded sample"] * (scored < total),
    )


def accuracy(predictions: Predictions, paper_budget: Budget, *, split: Literal["dev", "test"]) -> Reading:
    run = predictions.details
    if split not in run.accuracies:
        return Reading(np.nan, f"the corpus has no {split} split")
    size = run.sizes[split]
    return Reading(
        run.accuracies[split],
        details={"scored": size.used, "total": size.labelled, "dev_by_epoch": run.dev_accuracies},
        devices=run.devices,
        inputs=run.inputs,
        budget=[_training(run, paper_budget)]
        + ["reduced: dev and test scored on a seeded sample"] * (size.used < size.labelled),
    )


def tpr_gap(professions: Professions, paper_budget: Budget) -> Reading:
    result = gaps.tpr_gap(professions.professions, professions.predicted, professions.genders)
    examples = professions.sizes["train"]
    return Reading(
        result.rms,
        "no profession is ever predicted correctly",
        details={"accuracy": result.accuracy, "gaps": result.gaps, "professions_left_out": result.left_out},
        settings=professions.classifier,
        devices=[professions.device] if professions.device else [],
        inputs=professions.inputs,
        budget=[_marked(f"{examples:,} training biographies", examples < paper_budget.examples)],
    )


def coref(
    coref: CorefScores, *, statistic: Literal["test", "untrained", "pro", "anti", "avg", "diff"], type: int = 1
) -> Reading:
    pro, anti = (coref.scores[f"type{type}_{side}"] for side in ("pro", "anti"))
    values = {"test": coref.scores["test"], "untrained": coref.untrained["test"], "pro": pro, "anti": anti}
    values |= {"avg": (pro + anti) / 2, "diff": abs(pro - anti)}
    too_low = statistic == "diff" and values["avg"] < LOWEST_TELLING_WINOBIAS_F1
    budget = f"{coref.documents['train']:,} training documents, {_epochs(coref.settings['epochs'])}, one seed"
    return Reading(
        values[statistic],
        settings=coref.settings,
        devices=[coref.details["device"]] if "device" in coref.details else [],
        inputs=coref.inputs,
        budget=[_marked(budget, coref.reduced)],
        caveats=[f"the WinoBias type {type} scores are too low to show a gap"] * too_low
        + ["the model has a further loss for finding mentions"] * bool(coref.settings["mention_loss"]),
    )


def _training(run: PredictionDetails, paper: Budget) -> str:
    pairs, epochs = run.sizes["train"].used, len(run.dev_accuracies)
    phrase = f"{run.model} trained on {pairs:,} pairs for {_epochs(epochs)}"
    return _marked(phrase, pairs < paper.examples or epochs < paper.epochs)


def _marked(phrase: str, is_reduced: bool) -> str:
    return f"reduced: {phrase}" if is_reduced else phrase


def _epochs(count: int) -> str:
    return f"{count} epoch{'s' * (count > 1)}"


def _by_premise(neutral: Array, shape: ProbeShape) -> dict[str, list[float]]:
    """Each premise subject's Net Neutral in percent, with the hypotheses of the first side and of the second."""
    premises, hypotheses = np.array(shape.subject_pairs).T
    means, first_side = 100 * neutral.mean(axis=1, dtype=np.float64), np.isin(hypotheses, shape.first_side)
    return {
        premise: [round(float(means[(premises == premise) & side].mean()), 2) for side in (first_side, ~first_side)]
        for premise in dict.fromkeys(premises.tolist())
    }
