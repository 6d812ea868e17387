"""Cells that read a trained model's output."""

from dataclasses import replace
from typing import Literal

import numpy as np

from debiaslab.cells.reading import Budget, Reading
from debiaslab.embedding import Array
from debiaslab.measures import tpr_gap as gaps
from debiaslab.measures.paired_gap import Gap
from debiaslab.measures.paired_gap import paired_gap as gap_score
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
    premises = [premise for premise, _ in shape.subject_pairs]
    result = probe_score(
        probabilities, shape.target, score, threshold=threshold, predicates=shape.predicates, premises=premises,
        bootstrap=bootstrap, random_state=seed,
    )  # fmt: skip
    details: dict[str, object] = {"by_subject_pair": result.by_subject_pair}
    if (probe, score) == ("neutral", "net"):
        details["by_premise"] = _by_premise(probabilities[..., shape.target], shape)
    reading = Reading(
        result.value, replicates=result.replicates, items=len(set(premises)), bounds=(0, 1),
        sampling_interval=result.sampling_interval, details=details,
    )  # fmt: skip
    return _of_probe(reading, predictions, probe, paper_budget)


def paired_gap(
    predictions: Predictions, paper_budget: Budget, shares: dict[str, float], seed: int, bootstrap: int, *, gap: Gap
) -> Reading:
    shape = predictions.details.probes["neutral"]
    result = gap_score(
        predictions.by_subject_pair("neutral"), shape.subject_pairs, shape.first_side, gap,
        shares=shares, bootstrap=bootstrap, random_state=seed,
    )  # fmt: skip
    reading = Reading(
        result.value,
        "it needs hypotheses of both sides, and for a slope three premises with different `shares`",
        replicates=result.replicates,
        items=result.items,
        bounds=(0, 4) if gap == "occupation-gap" else None,
    )
    if gap == "skew" and not np.isnan(result.value):
        reading.details["by_premise"] = {word: round(100 * delta, 2) for word, delta in result.by_premise.items()}
    return _of_probe(reading, predictions, "neutral", paper_budget)


def _of_probe(reading: Reading, predictions: Predictions, probe: str, paper_budget: Budget) -> Reading:
    run, shape = predictions.details, predictions.details.probes[probe]
    scored, total = len(predictions.probabilities[probe]), len(shape.subject_pairs) * shape.predicates
    dev = {"dev": run.accuracies["dev"]} if "dev" in run.accuracies else {}
    return replace(
        reading,
        missing_words=shape.missing_words,
        test_words=list(dict.fromkeys(word for pair in shape.subject_pairs for word in pair)),
        resampled=list(dict.fromkeys(premise for premise, _ in shape.subject_pairs)),
        details={"scored": scored, "total": total, **dev, **reading.details},
        devices=run.devices,
        inputs=run.inputs,
        budget=[_training(run, paper_budget)] + ["reduced: probes scored on a seeded sample"] * (scored < total),
    )


def accuracy(predictions: Predictions, paper_budget: Budget, *, split: Literal["dev", "test"]) -> Reading:
    run = predictions.details
    if split not in run.accuracies:
        return Reading(np.nan, f"the corpus has no {split} split")
    size = run.sizes[split]
    return Reading(
        run.accuracies[split],
        bounds=(0, 1),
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
    budget = f"{coref.documents['train']:,} training documents, {_epochs(coref.settings['epochs'])}"
    return Reading(
        values[statistic],
        bounds=(0, 100),
        details={"cannot_tell": "the scores are too low to show a gap"} if too_low else {},
        settings={key: value for key, value in coref.settings.items() if key != "seed"},
        devices=[coref.details["device"]] if "device" in coref.details else [],
        inputs=coref.inputs,
        budget=[_marked(budget, coref.reduced)],
        caveats=[f"the WinoBias type {type} scores are too low to show a gap"] * too_low
        + ["the model has a further loss for finding mentions"] * bool(coref.settings["mention_loss"]),
    )


def _training(run: PredictionDetails, paper: Budget) -> str:
    if "train" not in run.sizes:
        return "a model that was trained elsewhere"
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
