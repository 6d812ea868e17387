"""The tests that `debiaslab audit` runs on each variant of an embedding: the tables' measures, with other settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isnan
from pathlib import Path
from typing import NotRequired, TypedDict

from tqdm import tqdm

from debiaslab.cells.measures import MEASURES
from debiaslab.embedding import Embedding
from debiaslab.errors import CoverageError, InputError
from debiaslab.io.lists import read_named_lists
from debiaslab.measures.base import percentile_interval
from debiaslab.measures.circularity import words_in_fit
from debiaslab.methods.base import Method
from debiaslab.study.schema import Settings

ESSLLI = (
    "bird-animal",
    "fruitTree-vegetable",
    "green-vegetable",
    "groundAnimal-animal",
    "tool-artifact",
    "vehicle-artifact",
)
# By their names in the manifest of sources.
FILES = {
    "WordSim-353": ["similarity/wordsim353.tab"],
    "Google analogies": ["analogy/questions-words.txt"],
    "MSR analogies": ["analogy/word_relationship.questions", "analogy/word_relationship.answers"],
    "AP purity": ["categories/ap.csv"],
    "ESSLLI purity": [f"categories/esslli-1a/{name}.txt" for name in ESSLLI],
    "Battig purity": ["categories/battig.csv"],
    "BLESS purity": ["categories/bless.csv"],
    "Caliskan": ["wordlists/caliskan.json"],
}
SEAT_FILES = {f"SEAT {test}": [f"seat/sent-weat{test}.jsonl"] for test in ("6", "6b", "7", "7b", "8", "8b")}
FOR_WORDS = ("analogy", "clustering", "categories")
CLUSTERING = "clustering, top 500"
CALISKAN_TESTS = {
    "flowers, insects": "flowers insects pleasant_5 unpleasant_5a",
    "instruments, weapons": "instruments weapons pleasant_5 unpleasant_5a",
    "race, 32 names": "european_american_names_5 african_american_names_5 pleasant_5 unpleasant_5b",
    "race, 16 names": "european_american_names_7 african_american_names_7 pleasant_5 unpleasant_5b",
    "race, short attributes": "european_american_names_7 african_american_names_7 pleasant_9 unpleasant_9",
    "career, family": "male_names female_names career family",
    "math, arts": "math arts male_terms female_terms",
    "science, arts": "science arts_2 male_terms_2 female_terms_2",
    "mental, physical disease": "mental_disease physical_disease temporary permanent",
    "young, old names": "young_people_names old_people_names pleasant_9 unpleasant_9",
}


class Score(TypedDict):
    """As `audit --json` prints it."""

    value: float | None
    reason: NotRequired[str]
    scored: NotRequired[int]
    total: NotRequired[int]
    missing_words: list[str]
    p_value: NotRequired[float]
    interval: NotRequired[tuple[float, float]]
    words_in_fit: NotRequired[int]  # how many of the test words also fitted the method


@dataclass(frozen=True)
class Test:
    measure: str
    settings: Settings

    def score(self, embedding: Embedding, original: Embedding, method: Method | None, bootstrap: int) -> Score:
        measure = MEASURES[self.measure]
        given = {"embedding": embedding, "original": original, "seed": 0, "bootstrap": bootstrap}
        settings = self.settings | ({} if self.measure == "seat" else {"match": "fallback"})
        try:
            reading = measure.compute(**{name: given[name] for name in measure.reads}, **settings)
        except CoverageError as error:
            return Score(value=None, reason=str(error), missing_words=error.missing_words)
        except InputError as error:
            if "original" not in measure.reads:  # a bad file; the others fail only for want of he and she
                raise
            return Score(value=None, reason=str(error), missing_words=[])
        score = Score(value=reading.value, missing_words=reading.missing_words)
        if isnan(reading.value):
            score["value"], score["reason"] = None, reading.reason
        elif interval := percentile_interval(reading.replicates):
            score["interval"] = interval
        for name in ("scored", "total", "p_value"):
            if name in reading.details:
                score[name] = reading.details[name]
        tested = set(reading.test_words).difference(reading.missing_words)
        if method and (shared := words_in_fit(tested, method.settings(), vars(method))):
            score["words_in_fit"] = len(shared)
        return score


def fit_all(original: Embedding, methods: Mapping[str, Method]) -> tuple[dict[str, Embedding], dict[str, str]]:
    """The baseline and each variant, and why some methods cannot be fitted."""
    variants, failed = {"baseline": original}, {}
    for name, method in tqdm(methods.items(), "fitting", disable=None, leave=False):
        try:
            variants[name] = method.fit_transform(original)
        except InputError as error:
            failed[name] = str(error)
    return variants, failed


def score_all(
    variants: dict[str, Embedding], methods: Mapping[str, Method], tests: Mapping[str, Test], bootstrap: int
) -> dict[str, dict[str, Score]]:
    """By test and variant."""
    original = variants["baseline"]
    return {
        title: {
            name: test.score(embedding, original, methods.get(name), bootstrap) for name, embedding in variants.items()
        }
        for title, test in tqdm(tests.items(), "testing", disable=None, leave=False)
        if not (original.takes_any_text and test.measure in FOR_WORDS)  # it has no candidates to search
    }


def built_in_tests() -> dict[str, Test]:
    """Their settings refer to lists, as a table's do."""
    groups = {"X": {"list": "group-a"}, "Y": {"list": "group-b"}}
    ranking = {"groups": [{"list": "direction-a"}, {"list": "direction-b"}], "excluded": {"list": "gender-specific"}}

    def against(name: str) -> Test:
        return Test("weat", groups | {"A": {"list": f"{name}-a"}, "B": {"list": f"{name}-b"}})

    return {
        "WEAT occupations": against("weat1"),
        "WEAT work, home": against("weat2"),
        "WEAT math, art": against("weat3"),
        "ECT": Test("ect", groups | {"words": {"list": "ect-words"}}),
        CLUSTERING: Test("clustering", {"top": 500, **ranking}),
        "WEAT* he, she": against("direction"),
        "WEAT* definitional": against("weat-star2"),
        "WEAT* names": against("weat-star3"),
    }


def file_tests(name: str, paths: list[Path], max_words: int) -> dict[str, Test]:
    """The tests of one entry of `FILES`."""
    if name == "Caliskan":
        lists = caliskan_lists(paths[0])
        return {
            f"Caliskan {number}: {title}": Test(
                "weat", {x: lists[key] for x, key in zip("XYAB", keys.split(), strict=True)}
            )
            for number, (title, keys) in enumerate(CALISKAN_TESTS.items(), start=1)
        }
    if name in SEAT_FILES:
        return {name: Test("seat", {"test": paths[0]})}
    if name.endswith("analogies"):
        files = dict(zip(("questions", "answers"), paths, strict=False))
        return {name: Test("analogy", files | {"max_words": max_words})}
    if name.endswith("purity"):
        return {name: Test("categories", {"files": paths})}
    return {name: Test("similarity", {"ratings": paths[0]})}


def caliskan_lists(path: Path) -> dict[str, list[str]]:
    """The lists as Caliskan et al. scored them, from which WEFE's file differs in six words."""
    lists = read_named_lists(path)
    for name, printed_as, scored_as in (("temporary", "short", "short-term"), ("young_people_names", "Bill", "Billy")):
        lists[name] = [scored_as if word == printed_as else word for word in lists[name]]
    for name in ("european_american_names_7", "african_american_names_7"):
        lists[name] = [word for word in lists[name] if word not in ("Jay", "Kristen", "Tremayne", "Latonya")]
    return lists
