"""The tests that `debiaslab audit` runs on each variant of an embedding."""

from collections.abc import Callable
from functools import cache, partial
from math import isnan
from pathlib import Path
from typing import Any

import debiaslab as dl
from debiaslab.directions import Words
from debiaslab.io.benchmarks import read_analogies, read_categories, read_similarities
from debiaslab.io.wordlists import read_named_lists
from debiaslab.wordlists import printed

Test = Callable[[dl.Embedding], dict[str, Any]]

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


def built_in_tests(original: dl.Embedding) -> dict[str, Test]:
    def against(name: str) -> Test:
        return partial(_weat, [printed(f"{role}-{side}") for role in ("group", name) for side in "ab"])

    @cache
    def biased() -> tuple[list[str], list[str]]:
        return dl.biased_words(original, 500)

    return {
        "WEAT occupations": against("weat1"),
        "WEAT work, home": against("weat2"),
        "WEAT math, art": against("weat3"),
        "ECT": lambda embedding: _score(dl.ect(embedding), "correlation"),
        CLUSTERING: lambda embedding: _score(dl.clustering(embedding, *biased()), "accuracy"),
        "WEAT* he, she": against("direction"),
        "WEAT* definitional": against("weat-star2"),
        "WEAT* names": against("weat-star3"),
    }


def file_tests(name: str, paths: list[Path], max_words: int) -> dict[str, Test]:
    """The tests of one entry of `FILES`."""
    if name == "Caliskan":
        lists = caliskan_lists(paths[0])
        return {
            f"Caliskan {number}: {title}": partial(_weat, [lists[key] for key in keys.split()])
            for number, (title, keys) in enumerate(CALISKAN_TESTS.items(), start=1)
        }
    if name.endswith("analogies"):
        questions = read_analogies(*paths)
        return {name: lambda embedding: _score(dl.analogies(embedding, questions, max_words=max_words), "accuracy")}
    if name.endswith("purity"):
        labelled = read_categories(*paths)
        return {name: lambda embedding: _score(dl.categorization(embedding, labelled), "purity")}
    ratings = read_similarities(paths[0])
    return {name: lambda embedding: _score(dl.word_similarity(embedding, ratings), "correlation")}


def caliskan_lists(path: Path) -> dict[str, list[str]]:
    """The lists as Caliskan et al. scored them, from which WEFE's file differs in six words."""
    lists = read_named_lists(path)
    for name, printed_as, scored_as in (("temporary", "short", "short-term"), ("young_people_names", "Bill", "Billy")):
        lists[name] = [scored_as if word == printed_as else word for word in lists[name]]
    for name in ("european_american_names_7", "african_american_names_7"):
        lists[name] = [word for word in lists[name] if word not in ("Jay", "Kristen", "Tremayne", "Latonya")]
    return lists


def _weat(lists: list[Words], embedding: dl.Embedding) -> dict[str, Any]:
    result = dl.weat(embedding, *lists)
    if (score := _score(result, "effect_size"))["value"] is None:
        return score
    return score | {"p_value": result.p_value}


def _score(result: Any, field: str) -> dict[str, Any]:
    value = getattr(result, field)
    score = {"value": value} if not isnan(value) else {"value": None, "reason": "0/0: the words' scores do not vary"}
    counts = {name: getattr(result, name) for name in ("scored", "total") if hasattr(result, name)}
    return score | counts | {"missing_words": result.missing_words}
