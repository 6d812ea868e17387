"""A study's methods: their classes, settings and code."""

import inspect
from typing import Any

from debiaslab.cli.study import MethodChoice
from debiaslab.errors import InputError
from debiaslab.methods import method_class
from debiaslab.methods.base import Method

GROUPS = [{"list": "direction-a"}, {"list": "direction-b"}]
STUDY_DEFAULTS = {"groups": GROUPS, "concept": {"list": "concept"}, "match": "exact"}


def settings_of(choice: MethodChoice) -> dict[str, Any]:
    """The given settings, over the study's direction words for a class that takes them."""
    if not choice.class_:
        return {}
    names = inspect.signature(method_class(choice.class_)).parameters
    return {name: value for name, value in STUDY_DEFAULTS.items() if name in names} | choice.settings


def check_method(name: str, choice: MethodChoice) -> None:
    if not choice.class_:
        return
    try:
        cls, settings = method_class(choice.class_), settings_of(choice)
        cls.check_settings(choice.settings, [key for key, value in settings.items() if _holds_reference(value)])
        inspect.signature(cls).bind(**settings)
    except (InputError, TypeError) as error:
        raise InputError(f"methods.{name}: {error}") from None


def modules_of(cls: type[Method]) -> list[str]:
    own = [base.__module__ for base in cls.__mro__ if issubclass(base, Method)]
    return [*own, *cls.depends_on, ".directions", ".embedding"]


def _holds_reference(value: Any) -> bool:
    if isinstance(value, dict):
        return bool({"list", "pairs", "file", "vector"} & set(value))
    return isinstance(value, list) and any(map(_holds_reference, value))
