"""Debiasing methods. Each is fitted on an embedding and then maps any of its rows."""

from importlib import import_module
from typing import Literal, NamedTuple

from debiaslab.errors import InputError, unknown
from debiaslab.methods.base import Method


class Listed(NamedTuple):
    module: str
    class_name: str  # how a study and a saved method name it
    audited: bool = True  # whether `audit` runs it unasked
    chooses_words: bool = False  # from the vocabulary, which an encoder must therefore be given
    layer: Literal["projection", "turn", "turns", "affine"] | None = None  # its kind of torch layer


# By the name that the commands take.
METHODS = {
    "lp": Listed("linear_projection", "LinearProjection", layer="projection"),
    "hd": Listed("hard", "HardDebias"),
    "inlp": Listed("inlp", "INLP"),
    "oscar": Listed("oscar", "OSCaR", layer="turn"),
    "oscar-released": Listed("oscar_released", "OSCaRReleased", layer="turn"),
    "double-hard": Listed("double_hard", "DoubleHard", chooses_words=True),
    "leace": Listed("leace", "LEACE", layer="affine"),
    "isr": Listed("isr", "ISR", layer="turns"),
    "splince": Listed("splince", "SPLINCE", layer="affine"),
    "mp": Listed("mean_projection", "MeanProjection", layer="affine"),
    "hsr": Listed("half_sibling", "HalfSiblingRegression"),
    "selective": Listed("selective", "SelectiveProjection"),
    "gp": Listed("gp", "GPDebias", audited=False),  # it trains for minutes
    "gn-wa": Listed("drop_coordinate", "DropLastCoordinate", audited=False),  # it is for GN-GloVe alone
    "placebo": Listed("random_projection", "RandomProjection", audited=False, layer="projection"),
}
MODULES = {listed.class_name: listed.module for listed in METHODS.values()}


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


def layer_kind(cls: type[Method]) -> str | None:
    """That of the listed class with whose code it maps vectors."""
    for listed in METHODS.values():
        ours = method_class(listed.class_name)
        if cls.apply is ours.apply and cls.transform is ours.transform:
            return listed.layer
    return None
