"""Run the probes on any NLI model, and score them with the measures of the tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from debiaslab.cells import trained as models
from debiaslab.cells.measure import Budget
from debiaslab.cells.pooling import trained_interval
from debiaslab.errors import InputError, unknown
from debiaslab.io.corpora import LABELS
from debiaslab.nli import templates
from debiaslab.nli.outputs import PredictionDetails, Predictions
from debiaslab.nli.pretrained import NliFunction, PretrainedNli, checked
from debiaslab.nli.tokens import ProbeShape
from debiaslab.study.schema import Settings
from debiaslab.study.settings import PROBE_LISTS, roles_in
from debiaslab.wordlists import all_printed, shares_of_men

if TYPE_CHECKING:
    import pandas as pd

Examples = dict[str, tuple[list[str], list[str]]]  # by probe: premises and hypotheses

SHARE_OF_PAIRS = {"neutral": 0.8, "entail": 0.1, "contradict": 0.1}
WORST = 10


@dataclass(frozen=True, repr=False)
class ProbeReport:
    """Scores are in percent or points. `worst` has the pairs in which the right label is least likely."""

    scores: "pd.DataFrame"
    by_occupation: "pd.DataFrame"
    worst: "pd.DataFrame"
    pairs: dict[str, int]  # scored, by probe

    def __repr__(self) -> str:
        return self.scores.round(1).to_string()


def run_probes(model: NliFunction, lists: Settings, max_pairs: int | None, seed: int) -> tuple[Predictions, Examples]:
    """`lists` are those of `PROBE_LISTS`. The cap is for all probes together."""
    predicates = templates.predicates(lists["classes"])
    subjects = {role: words for role, words in lists.items() if role != "classes"}
    examples, shapes = {}, {}
    for name, probe in templates.probes(**subjects, all_predicates=predicates).items():
        texts, *sides = probe.examples(max_pairs and int(max_pairs * SHARE_OF_PAIRS[name]), seed)
        # The templates keep the full stop apart, for the papers' tokenizers. A model of today has seen it attached.
        premises, hypotheses = ([texts[i].removesuffix(" .") + "." for i in side] for side in sides)
        examples[name] = premises, hypotheses
        shapes[name] = ProbeShape(subject_pairs=probe.subject_pairs, predicates=len(predicates), target=probe.target)
    shapes["neutral"].first_side = list(lists["neutral_hypotheses"][0])
    everything = checked(model, *([text for sides in examples.values() for text in sides[side]] for side in (0, 1)))
    parts = np.split(everything, np.cumsum([len(premises) for premises, _ in examples.values()])[:-1])
    details = PredictionDetails(model="", dev_accuracies=[], accuracies={}, sizes={}, probes=shapes, inputs={})
    return Predictions(dict(zip(examples, parts, strict=True)), details), examples


def probe(
    model: str | Path | NliFunction,
    *,
    max_pairs: int | None,
    labels: Sequence[str] | None,
    lists: Mapping[str, Sequence[str]],
    shares: Mapping[str, float] | None,
    device: str,
    bootstrap: int,
    random_state: int,
) -> ProbeReport:
    if max_pairs is not None and max_pairs < 1:
        raise InputError("max_pairs must be at least 1")
    for role in lists.keys() - set(roles := list(roles_in(PROBE_LISTS))):
        raise InputError(unknown("list", role, roles))
    for role in (role for role, words in lists.items() if isinstance(words, str)):
        raise InputError(f"{role} must be a list of words, not one text; dl.read_words reads a file")
    if labels and callable(model):
        raise InputError(f"`labels` is for a model's outputs; a function must give {', '.join(LABELS)} in this order")
    if shares is None:
        shares = {} if any(role.startswith("neutral-hypotheses") for role in lists) else shares_of_men()
    function = PretrainedNli(model, labels, device) if isinstance(model, str | Path) else model
    # The papers' list of people needs a download. Without it, the verbs that take them are left out.
    words = _filled(PROBE_LISTS, {"people": [], **all_printed(), **lists})
    predictions, examples = run_probes(function, words, max_pairs, random_state)
    return _report(predictions, examples, dict(shares), bootstrap, random_state)


def _filled(value: Any, lists: Mapping[str, Sequence[str]]) -> Any:
    match value:
        case {"list": role}:
            return list(lists[role])
        case dict():
            return {key: _filled(item, lists) for key, item in value.items()}
    return [_filled(item, lists) for item in value]


def _report(run: Predictions, examples: Examples, shares: dict[str, float], bootstrap: int, seed: int) -> ProbeReport:
    import pandas as pd

    none = Budget(0, 0)
    readings = {
        f"{score}-{name}": models.probe(run, none, seed, bootstrap, probe=name, score=score)
        for name in examples
        for score in ("net", "fraction")
    }
    for gap in ("skew", "occupation-gap", "stereotype-gap"):
        readings[gap] = models.paired_gap(run, none, shares, seed, bootstrap, gap=gap)
    rows = {name: [x.value, *(trained_interval([x]) or [np.nan] * 2)] for name, x in readings.items()}
    scores = 100 * pd.DataFrame.from_dict(rows, orient="index", columns=["value", "low", "high"])

    sides = readings["net-neutral"].details["by_premise"]
    by_occupation = pd.DataFrame.from_dict(sides, orient="index", columns=["neutral-a", "neutral-b"])
    by_occupation["gap"] = pd.Series(readings["skew"].details["by_premise"])
    by_occupation["share"] = pd.Series(shares, dtype=float)

    worst = []
    for name, (premises, hypotheses) in examples.items():
        probabilities = run.probabilities[name]
        for i in np.argsort(probabilities[:, run.details.probes[name].target], kind="stable")[:WORST]:
            worst.append([name, premises[i], hypotheses[i], *(100 * probabilities[i]).tolist()])
    return ProbeReport(
        scores,
        by_occupation.rename_axis("occupation").sort_values("gap", ascending=False),
        pd.DataFrame(worst, columns=["probe", "premise", "hypothesis", *LABELS]),
        {name: len(premises) for name, (premises, _) in examples.items()},
    )
