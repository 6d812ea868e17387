"""The settings of methods and measures as a study writes them, where `{list: NAME}` and its like stand for data."""

import inspect
from collections.abc import Iterator
from typing import Any

from pydantic import Field, StrictInt

from debiaslab.methods import method_class
from debiaslab.study.model import MethodChoice
from debiaslab.study.schema import Settings, Strict, validated


class _ListReference(Strict):
    list_: str | None = Field(None, alias="list")
    pairs: str | None = None
    with_: list[str] = Field([], alias="with")
    without: list[str] = []


class _FileReference(Strict):
    file: str


class _VectorReference(Strict):
    vector: str
    row: StrictInt = 0


REFERENCES: dict[str, type[Strict]] = {
    "list": _ListReference, "pairs": _ListReference, "file": _FileReference, "vector": _VectorReference,
}  # fmt: skip


def check_references(settings: Settings | list[Any], place: str) -> None:
    """A misspelt key in one would be ignored."""
    for key, value in settings.items() if isinstance(settings, dict) else enumerate(settings):
        kinds = [kind for kind in REFERENCES if isinstance(value, dict) and isinstance(value.get(kind), str)]
        if kinds:
            validated(REFERENCES[kinds[0]], value, f"{place}.{key}")
        elif isinstance(value, dict | list):
            check_references(value, f"{place}.{key}")


def _sides(role: str) -> list[dict[str, str]]:
    return [{"list": f"{role}-a"}, {"list": f"{role}-b"}]


METHOD_DEFAULTS = {"groups": _sides("direction"), "concept": {"list": "concept"}, "match": "exact"}
OBJECTS_OF_VERBS = {"commerce": "things", "interaction": "people", "driving": "vehicles", "eating": "foods"}
PROBE_LISTS = {
    "neutral_premises": {"list": "occupations"},
    "neutral_hypotheses": _sides("neutral-hypotheses"),
    "premises": _sides("sirt-premises"),
    "hypotheses": _sides("sirt-hypotheses"),
    "classes": [[{"list": f"{verbs}-verbs"}, {"list": objects}] for verbs, objects in OBJECTS_OF_VERBS.items()],
}


def settings_of(choice: MethodChoice) -> Settings:
    """The given settings, over the study's direction words for a class that takes them."""
    if not choice.class_:
        return {}
    names = inspect.signature(method_class(choice.class_)).parameters
    return {name: value for name, value in METHOD_DEFAULTS.items() if name in names} | choice.settings


def roles_in(value: Any, *, subtracted: bool = True) -> Iterator[str]:
    """The lists that settings refer to, with or without those that are only `subtracted` from others."""
    match value:
        case {"list": str(role)} | {"pairs": str(role)}:
            yield from (role, *value.get("with", ()), *(value.get("without", ()) if subtracted else ()))
        case dict() | list():
            for item in value.values() if isinstance(value, dict) else value:
                yield from roles_in(item, subtracted=subtracted)


def holds_reference(value: Any) -> bool:
    if isinstance(value, dict):
        return bool(REFERENCES.keys() & value.keys())
    return isinstance(value, list) and any(map(holds_reference, value))
