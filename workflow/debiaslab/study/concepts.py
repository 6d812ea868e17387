"""What a study of other concepts has yet to give. The default lists are about gender and occupations."""

import inspect
from collections.abc import Iterable
from functools import cache

from debiaslab.methods import method_class
from debiaslab.study.files import built_in, load_study, protocol
from debiaslab.study.model import MethodChoice, Study, WordList
from debiaslab.study.schema import Settings
from debiaslab.study.settings import PROBE_LISTS, roles_in, settings_of
from debiaslab.wordlists import GENDER_SPECIFIC, all_printed, printed, texts_in

FOR_ANY_CONCEPT = set(roles_in(PROBE_LISTS["classes"]))  # the templates' verbs and objects
ABOUT_GENDER = {*GENDER_SPECIFIC, *printed("weat2-a", "weat2-b")}
ABOUT_OCCUPATIONS = {"concept", "occupations", "ect-words", "gp-stereotyped"}


def has_papers_concepts(study: Study) -> bool:
    return study.concepts == protocol().concepts


def has_other_direction(study: Study) -> bool:
    return study.concepts.direction.lower() != protocol().concepts.direction


def is_own_list(study: Study, role: str) -> bool:
    return study.lists.get(role) not in _defaults(role)


def lists_to_give(study: Study, settings: object) -> list[str]:
    """Of the lists that these settings read, those that are still the default for a concept which has changed."""
    other_second = study.concepts.second.lower().removesuffix("s") != protocol().concepts.second
    return [
        f"lists.{role}"
        for role in dict.fromkeys(roles_in(settings, subtracted=False))
        if role not in FOR_ANY_CONCEPT
        and (other_second if role in ABOUT_OCCUPATIONS else has_other_direction(study))
        and not is_own_list(study, role)
    ]


def method_needs(study: Study, name: str, choice: MethodChoice | None) -> list[str]:
    """A class may also have gendered words as the default of a setting."""
    if not (choice and choice.class_):
        return []
    settings = settings_of(choice)
    parameters = inspect.signature(method_class(choice.class_)).parameters if has_other_direction(study) else {}
    gendered = [
        f"methods.{name}.settings.{key}"
        for key, parameter in parameters.items()
        if key not in settings and set(texts_in(parameter.default)) & ABOUT_GENDER
    ]
    return lists_to_give(study, settings) + gendered


def ranking_needs(study: Study, settings: Settings) -> list[str]:
    """For a measure on the most biased words, whose choice has gendered defaults too."""
    keys = ["groups", "excluded"]
    if settings.get("ranking") == "pair-cosine":
        keys.append("definitional_pairs")
    return [f"the table's settings.{key}" for key in keys if key not in settings and has_other_direction(study)]


def asking_for(needs: Iterable[str]) -> str:
    return f"the study has other concepts than gender and occupation, so give {', '.join(dict.fromkeys(needs))}"


@cache
def _defaults(role: str) -> list[WordList | None]:
    """What a study may inherit under this name from a built-in study of gender. None is the printed list."""
    return [study.lists.get(role) for study in _studies_of_gender() if role in study.lists or role in all_printed()]


@cache
def _studies_of_gender() -> list[Study]:
    studies = [protocol(), *map(load_study, built_in("studies").values())]
    return [study for study in studies if has_papers_concepts(study)]
