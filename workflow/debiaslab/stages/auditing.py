"""The methods and word lists of an audit, which may be a study's."""

import inspect
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from debiaslab.cells.audit import Test, built_in_tests, fit_all, score_all
from debiaslab.embedding import Embedding, require_embedding
from debiaslab.errors import InputError, unknown
from debiaslab.methods import METHODS, method_class
from debiaslab.methods.base import Method
from debiaslab.stages.job import File, Planner, found_in
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.references import read, resolved
from debiaslab.stages.rows import all_rows
from debiaslab.study import concepts
from debiaslab.study.files import load_study, locate, protocol
from debiaslab.study.model import MethodChoice, Study, WordList
from debiaslab.study.settings import roles_in, settings_of
from debiaslab.study.sweeps import expand_sweeps
from debiaslab.study.tables import load_table
from debiaslab.study.validation import check_study

if TYPE_CHECKING:
    import pandas as pd

# An audit needs no download, so these printed lists stand in for the protocol's files.
DEFINITIONAL = ["hd-seed", "weat-star2-a", "weat-star2-b"]
STAND_INS = {
    "inlp-protected": DEFINITIONAL,
    "gender-specific": DEFINITIONAL,
    "equalize-pairs": ["hd-pairs"],
    "hsr-definitional": ["direction-a", "direction-b", "weat-star2-a", "weat-star2-b"],
    "ect-words": ["occupations"],
}
# The usual titles name the printed words.
BY_LISTS = {
    "WEAT occupations": "WEAT (1)", "WEAT work, home": "WEAT (2)", "WEAT math, art": "WEAT (3)",
    "WEAT* he, she": "WEAT* (1)", "WEAT* definitional": "WEAT* (2)", "WEAT* names": "WEAT* (3)",
}  # fmt: skip


@dataclass
class Subjects:
    methods: dict[str, Method] = field(default_factory=dict)
    tests: dict[str, Test] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)  # the methods and tests that the study's concepts rule out


def audit_subjects(study_argument: str | None, names: Iterable[str] | None) -> Subjects:
    """By default, the built-in methods that take seconds, and those that the study adds."""
    study = _study(study_argument) if study_argument else protocol().model_copy(update={"methods": {}})
    stand_ins = {
        x: WordList.model_validate({"printed": y})
        for x, y in STAND_INS.items()
        if study.lists[x] == protocol().lists[x]
    }
    planner, subjects = Planner("audit", study.model_copy(update={"lists": study.lists | stand_ins})), Subjects()
    own = [name for name, choice in study.methods.items() if choice.class_ and name not in protocol().methods]
    audited = [name for name, x in METHODS.items() if x.audited and name not in map(str.lower, own)]
    for name in audited + own if names is None else names:
        choice = _choice(study, name)
        if needs := concepts.method_needs(study, name, choice):
            subjects.left_out[name] = concepts.asking_for(needs)
            continue
        settings = {key: x for key, x in settings_of(choice).items() if key != "match"} if study_argument else {}
        subjects.methods[name] = _made(name, choice, _read(planner, settings | choice.settings, f"methods.{name}"))
    for title, test in built_in_tests().items():
        if needs := concepts.lists_to_give(study, test.settings):
            subjects.left_out[title] = concepts.asking_for(needs)
        else:
            is_default = not any(role in study.lists for role in roles_in(test.settings) if role not in stand_ins)
            name = title if is_default else BY_LISTS.get(title, title)
            subjects.tests[name] = Test(test.measure, _read(planner, test.settings, title))
    return subjects


def _study(argument: str) -> Study:
    path = locate("study", "studies", argument)
    sys.path += [str(Path.cwd()), str(path.parent.resolve())]
    study, _ = expand_sweeps(load_study(path))
    tables = {name: load_table(locate("table", "tables", name)) for name in study.tables}
    check_study(study, tables, {}, {row for table in tables.values() for row in all_rows(study, table)})
    return study


def _choice(study: Study, name: str) -> MethodChoice:
    for known in (name, f"later-{name}"):
        if known in study.methods and study.methods[known].class_:
            return study.methods[known]
    if name not in METHODS and ":" not in name:
        raise InputError(unknown("method", name, [*METHODS, *(x for x, y in study.methods.items() if y.class_)]))
    sys.path.append(str(Path.cwd()))
    return MethodChoice.model_validate(METHODS[name].class_name if name in METHODS else name)


def _made(name: str, choice: MethodChoice, settings: dict[str, Any]) -> Method:
    cls = method_class(choice.class_ or "")
    try:
        inspect.signature(cls).bind(**settings)
    except TypeError as error:
        raise InputError(f"{name}: {error}") from None
    return cls(**settings)


def _read(planner: Planner, settings: dict[str, Any], place: str) -> dict[str, Any]:
    references = resolved(planner, settings, place)
    for path in found_in(references, File):
        if not Path(path).exists():  # a download, or one of the toy study's files
            planner.jobs[path].run(Cache("", {}))
    return read(references)


def audit_frame(
    embedding: Embedding, methods: Iterable[str | Method] | None, study: str | None, bootstrap: int
) -> "pd.DataFrame":
    import pandas as pd

    require_embedding(embedding)
    given = None if methods is None else [methods] if isinstance(methods, str | Method) else list(methods)
    subjects = audit_subjects(study, None if given is None else [name for name in given if isinstance(name, str)])
    for method in (x for x in given or () if not isinstance(x, str)):
        name = type(method).__name__
        subjects.methods[f"{name} {len(subjects.methods) + 1}" if name in subjects.methods else name] = method
    variants, failed = fit_all(embedding, subjects.methods)
    for name, reason in (failed | subjects.left_out).items():
        warnings.warn(f"{name} is left out: {reason}", stacklevel=3)
    rows = [
        [
            title,
            name,
            x["value"],
            *x.get("interval", (None, None)),
            x.get("p_value"),
            len(x["missing_words"]),
            x.get("words_in_fit", 0),
        ]
        for title, scores in score_all(variants, subjects.methods, subjects.tests, bootstrap).items()
        for name, x in scores.items()
    ]
    frame = pd.DataFrame(
        rows, columns=["test", "method", "value", "low", "high", "p_value", "missing_words", "words_in_fit"]
    )
    return frame.set_index(["test", "method"]).astype(dict.fromkeys(["value", "low", "high", "p_value"], float))
