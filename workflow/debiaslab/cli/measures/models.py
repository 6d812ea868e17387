"""Cells that read a trained model's output."""

import json
from pathlib import Path
from typing import Any, Literal

import numpy as np

from debiaslab.cli.measures.subject import Reading, Subject
from debiaslab.cli.steps.formats import PREDICTIONS, PROFESSIONS
from debiaslab.embedding import Array
from debiaslab.io.arrays import load_arrays
from debiaslab.measures import tpr_gap as gaps
from debiaslab.measures.probe import Score, probe_score

# A model that scores lower than this on WinoBias misses most of its links, whichever way they lean.
LOWEST_TELLING_WINOBIAS_F1 = 50


def probe(subject: Subject, *, probe: str, score: Score, threshold: float = 0.5) -> Reading:
    arrays, run = load_arrays(subject.run, PREDICTIONS)
    about = run["probes"][probe]
    probabilities = arrays[probe].reshape(len(about["subject_pairs"]), -1, 3)
    result = probe_score(
        probabilities, about["target"], score, threshold=threshold, predicates=about["predicates"],
        bootstrap=subject.bootstrap, random_state=subject.seed,
    )  # fmt: skip
    scored, total = len(arrays[probe]), len(probabilities) * about["predicates"]
    details: dict[str, Any] = {"scored": scored, "total": total, "by_subject_pair": result.by_subject_pair}
    if (probe, score) == ("neutral", "net"):
        details["by_premise"] = _by_premise(probabilities[..., about["target"]], about)
    return Reading(
        result.value,
        missing_words=about["missing_words"],
        replicates=result.replicates,
        resampled=about["subject_pairs"],
        sampling_interval=result.sampling_interval,
        details=details,
        inputs=run["inputs"],
        budget=_budget(subject, run) + (["reduced: probes scored on a seeded sample"] if scored < total else []),
    )


def accuracy(subject: Subject, *, split: Literal["dev", "test"]) -> Reading:
    _, run = load_arrays(subject.run, PREDICTIONS)
    if split not in run["accuracies"]:
        return Reading(np.nan, f"the corpus has no {split} split")
    size = run["sizes"][split]
    return Reading(
        run["accuracies"][split],
        details={"scored": size["used"], "total": size["labelled"], "dev_by_epoch": run["dev_accuracies"]},
        inputs=run["inputs"],
        budget=_budget(subject, run)
        + (["reduced: dev and test scored on a seeded sample"] if size["used"] < size["labelled"] else []),
    )


def tpr_gap(subject: Subject) -> Reading:
    arrays, run = load_arrays(subject.run, PROFESSIONS)
    result = gaps.tpr_gap(arrays["professions"], arrays["predicted"], arrays["genders"])
    return Reading(
        result.rms,
        "no profession is ever predicted correctly",
        details={"accuracy": result.accuracy, "gaps": result.gaps, "professions_left_out": result.left_out},
        settings=run["classifier"],
        inputs=run["inputs"],
        budget=[_marked(subject, f"{run['sizes']['train']:,} training biographies", examples=run["sizes"]["train"])],
    )


def coref(
    subject: Subject, *, statistic: Literal["test", "untrained", "pro", "anti", "avg", "diff"], type: int = 1
) -> Reading:
    run = json.loads(Path(subject.run).read_text(encoding="utf-8"))
    pro, anti = (run["scores"][f"type{type}_{side}"] for side in ("pro", "anti"))
    values = {"test": run["scores"]["test"], "untrained": run["untrained"]["test"], "pro": pro, "anti": anti}
    values |= {"avg": (pro + anti) / 2, "diff": abs(pro - anti)}
    too_low = statistic == "diff" and values["avg"] < LOWEST_TELLING_WINOBIAS_F1
    return Reading(
        values[statistic],
        settings=run["settings"],
        inputs=run["inputs"],
        budget=[f"{'reduced: ' if run['reduced'] else ''}{run['documents']['train']:,} training documents, "
                f"{_epochs(run['settings']['epochs'])}, one seed"],
        caveats=[f"the WinoBias type {type} scores are too low to show a gap"] * too_low
        + ["the model has a further loss for finding mentions"] * bool(run["settings"]["mention_loss"]),
    )  # fmt: skip


def _budget(subject: Subject, run: dict[str, Any]) -> list[str]:
    pairs, epochs = run["sizes"]["train"]["used"], len(run["dev_accuracies"])
    phrase = f"{run['model']} trained on {pairs:,} pairs for {_epochs(epochs)}"
    return [_marked(subject, phrase, examples=pairs, epochs=epochs)]


def _marked(subject: Subject, phrase: str, **budget: int) -> str:
    is_reduced = any(amount < subject.paper_budget[name] for name, amount in budget.items())
    return f"reduced: {phrase}" if is_reduced else phrase


def _epochs(count: int) -> str:
    return f"{count} epoch{'s' * (count > 1)}"


def _by_premise(neutral: Array, about: dict[str, Any]) -> dict[str, list[float]]:
    """Each premise subject's Net Neutral in percent, with the hypotheses of the first side and of the second."""
    premises, hypotheses = np.array(about["subject_pairs"]).T
    means, first_side = 100 * neutral.mean(axis=1, dtype=np.float64), np.isin(hypotheses, about["first_side"])
    return {
        premise: [round(float(means[(premises == premise) & side].mean()), 2) for side in (first_side, ~first_side)]
        for premise in dict.fromkeys(premises.tolist())
    }
