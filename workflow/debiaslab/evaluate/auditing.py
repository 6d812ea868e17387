"""`audit`: the tables of config/audit/, computed in memory for any embedding."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from debiaslab.cells.measure import Measure
from debiaslab.cells.registry import MEASURES
from debiaslab.embedding import Embedding, require_embedding
from debiaslab.errors import InputError
from debiaslab.evaluate.setup import AUDIT, Methods, Setup, fetched, fit_each, one_or_more
from debiaslab.measures.circularity import with_words_in_fit
from debiaslab.measures.score import Score
from debiaslab.methods import METHODS
from debiaslab.methods.base import Method
from debiaslab.study import concepts
from debiaslab.study.settings import roles_in
from debiaslab.study.tables import CellSpec, load_table

FOR_WORDS = ("analogy", "clustering", "categories")  # an encoder has no candidates to search
# The labels of these columns name the printed words, so other words need other labels.
LABELS_BY_LIST = {
    "weat1": "WEAT (1)", "weat2": "WEAT (2)", "weat3": "WEAT (3)",
    "weat-star1": "WEAT* (1)", "weat-star2": "WEAT* (2)", "weat-star3": "WEAT* (3)",
}  # fmt: skip


def columns_of(table: str) -> dict[str, CellSpec]:
    file = load_table(AUDIT / f"{table}.yaml")
    return {name: file.under(column) for name, column in file.columns.items()}


class Audit:
    """What to fit and to test. Making one checks the names and the study, before any vectors are read."""

    def __init__(self, methods: Methods | None, study: str | Path | None) -> None:
        """By default, the built-in methods that take seconds, and those that the study adds."""
        self.setup = setup = Setup(study)
        self.tests: dict[str, tuple[str, dict[str, Any]]] = {}  # by label: a measure and its settings
        self.left_out: dict[str, str] = {}  # methods and tests, with the reason
        if methods is None:
            own = setup.own_methods
            methods = [name for name, x in METHODS.items() if x.audited and name not in map(str.lower, own)] + own
        possible = []
        for each in one_or_more(methods):
            if isinstance(each, str) and (needs := concepts.method_needs(setup.study, each, setup.choice(each))):
                self.left_out[each] = concepts.asking_for(needs)
            else:
                possible.append(each)
        for name, column in columns_of("tests").items():
            if needs := concepts.lists_to_give(setup.study, column.settings):
                self.left_out[column.label] = concepts.asking_for(needs)
                continue
            has_own_words = any(role in setup.study.lists for role in roles_in(column.settings))
            label = LABELS_BY_LIST.get(name, column.label) if has_own_words else column.label
            self.tests[label] = column.measure, setup.read(column.settings, label)
        self.methods = setup.methods(possible)

    def add_benchmarks(self, folder: Path, *, download: bool, seat: bool, max_words: int) -> list[str]:
        """Add those whose files are in `folder`, and name the others."""
        skipped = []
        for column in columns_of("benchmarks").values():
            if column.measure == "seat" and not seat:
                continue
            paths = {x: fetched(x, folder) if download else folder / x for x in Setup().files(column.settings)}
            if not all(path.is_file() for path in paths.values()):
                skipped.append("Caliskan" if column.measure == "weat" else column.label)
                continue
            settings = Setup(sources={name: str(x) for name, x in paths.items()}).read(column.settings, column.label)
            if column.measure == "analogy":
                settings["max_words"] = max_words
            self.tests[column.label] = column.measure, settings
        return list(dict.fromkeys(skipped))

    def fit(self, original: Embedding) -> dict[str, Embedding]:
        """The baseline, and the result of each method that can be fitted."""
        return {"baseline": original} | fit_each(self.methods, original, self.left_out)

    def scores(self, variants: Mapping[str, Embedding], bootstrap: int) -> dict[str, dict[str, Score]]:
        """By test and method."""
        original = variants["baseline"]
        study = self.setup.study
        given = {"original": original, "random_state": study.seed, "bootstrap": bootstrap}
        given["min_coverage"] = study.min_analogy_coverage
        return {
            label: {
                name: _score(MEASURES[measure], given | {"embedding": x, "method": self.methods.get(name)}, settings)
                for name, x in variants.items()
            }
            for label, (measure, settings) in tqdm(self.tests.items(), "testing", disable=None, leave=False)
            if not (original.takes_any_text and measure in FOR_WORDS)
        }


def _score(measure: Measure, given: dict[str, Any], settings: dict[str, Any]) -> Score:
    try:
        score = measure.score(given, settings, match="fallback")
    except InputError as error:
        if not measure.ranks_words:  # a bad file; the ranking fails only for want of he and she
            raise
        return Score(np.nan, str(error))
    method = given["method"]
    return with_words_in_fit(score, method.settings(), vars(method)) if method else score


def left_and_kept(original: Embedding, debiased: Embedding, method: Method) -> dict[str, Score]:
    """The audit's first two scores, for `debias` to print."""
    columns = columns_of("tests")
    given = {"original": original, "embedding": debiased, "method": method, "random_state": 0, "bootstrap": 500}
    return {
        name: _score(MEASURES["left-and-kept"], given, Setup().read(columns[name].settings, name))
        for name in ("left", "kept")
    }


def audit(
    embedding: Embedding, methods: Methods | None = None, *, study: str | Path | None = None, bootstrap: int = 500
) -> pd.DataFrame:
    """The tests of `debiaslab audit` that need no file: a row for each test and method, with its 95% interval.

    `methods` are names, or objects that will be fitted. A `study` gives the word lists, and adds its own methods.
    """
    require_embedding(embedding)
    plan = Audit(methods, study)
    variants = plan.fit(embedding)
    for name, reason in plan.left_out.items():
        warnings.warn(f"{name} is left out: {reason}", stacklevel=2)
    rows = []
    for label, scores in plan.scores(variants, bootstrap).items():
        for name, score in scores.items():
            numbers = [score.value, *(score.interval or (np.nan, np.nan)), score.details.get("p_value", np.nan)]
            rows.append([label, name, *numbers, len(score.missing_words), (score.words_in_fit or [0])[0]])
    columns = ["test", "method", "value", "low", "high", "p_value", "missing_words", "words_in_fit"]
    return pd.DataFrame(rows, columns=columns).set_index(["test", "method"])
