"""Store a fitted method, and open it again."""

from copy import copy
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io.atomic import atomic
from debiaslab.io.fitted import read_fitted, write_fitted
from debiaslab.methods import MODULES, method_class
from debiaslab.methods.base import Method, require_fitted
from debiaslab.methods.for_models import Twins


def save_method(method: Method, path: str | Path) -> None:
    """Store a fitted method. The file holds arrays and JSON, and no code and none of an encoder's twins."""
    require_fitted(method)
    stored = without_texts(method) if Twins in map(type, method.settings().values()) else method
    name = type(method).__name__
    if name not in MODULES or method_class(name) is not type(method):
        name = f"{type(method).__module__}:{name}"
    learned = {key: value for key, value in vars(stored).items() if key.endswith("_")}
    with atomic(path) as partial:
        write_fitted(partial, name, stored.settings(), learned)
        method.require_like(load_method(partial, type(method)))


def without_texts(method: Method) -> Method:
    """A copy of a method that was fitted on an encoder, without the texts that it learned from. It applies the same."""
    bare = copy(method)
    vars(bare).update(
        {name: [] for name in ("groups", "definitional_pairs", "labelled_words_") if vars(bare).get(name)}
    )
    return bare


def load_method(path: str | Path, cls: type[Method] | None = None) -> Method:
    """Read what `save_method` stored. For a class of your own, pass it as `cls`: a file never causes an import."""
    name, settings, learned = read_fitted(path)
    if cls is None and name not in MODULES:
        raise InputError(f"{path} holds a {name}: pass that class as the second argument")
    cls = cls or method_class(name)
    if name.rpartition(":")[2] != cls.__name__:
        raise InputError(f"{path} holds a {name}, not a {cls.__name__}")
    method = cls(**settings)
    vars(method).update(learned)
    return method
