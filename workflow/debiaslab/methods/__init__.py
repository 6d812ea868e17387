"""Debiasing methods. Each is fitted on an embedding and then maps any of its rows."""

from importlib import import_module

from debiaslab.errors import InputError, unknown
from debiaslab.methods.base import Method

MODULES = {
    "LinearProjection": "linear_projection",
    "HardDebias": "hard",
    "INLP": "inlp",
    "OSCaR": "oscar",
    "OSCaRReleased": "oscar_released",
    "DoubleHard": "double_hard",
    "GPDebias": "gp",
    "DropLastCoordinate": "drop_coordinate",
    "LEACE": "leace",
}


def method_class(name: str) -> type[Method]:
    """One of our classes by its name, or anyone's as `module:Class`."""
    if name in MODULES:
        name = f"{__name__}.{MODULES[name]}:{name}"
    module, colon, attribute = name.partition(":")
    if not colon:
        raise InputError(unknown("method class", name, MODULES) + " (name your own as module:Class)")
    try:
        found = getattr(import_module(module), attribute)
    except (ImportError, AttributeError, SyntaxError, ValueError) as error:
        raise InputError(f"cannot import {name}: {error}") from None
    if not (isinstance(found, type) and issubclass(found, Method)):
        raise InputError(f"{name} must be a subclass of debiaslab.Method")
    return found
