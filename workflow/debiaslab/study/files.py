"""Find a study, and lay it over those that it extends."""

from functools import cache
from pathlib import Path
from typing import Any

from debiaslab.errors import InputError, naming, unknown
from debiaslab.io.yaml_files import read_yaml
from debiaslab.study.model import Study
from debiaslab.study.paths import CONFIG
from debiaslab.study.schema import validated

PROTOCOL = CONFIG / "protocol.yaml"
# Data is declared as a whole. Otherwise a study's own file could inherit another's `published_as` or description.
DECLARED_WHOLE = {"corpora", "lists", "models", "sources"}


def built_in(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((CONFIG / folder).glob("*.yaml"))}


def locate(kind: str, folder: str, name: str, relative_to: Path = Path()) -> Path:
    """A built-in study or table by its name, or any other by its path."""
    path = built_in(folder).get(name, relative_to / Path(name).expanduser())
    if not path.is_file():
        raise InputError(f"{path}: no such {kind} file" if path.suffix else unknown(kind, name, built_in(folder)))
    return path


@cache
def protocol() -> Study:
    return validated(Study, read_yaml(PROTOCOL), PROTOCOL)


def load_study(path: Path) -> Study:
    return validated(Study, _extended(path, ()), path)


def _extended(path: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    if path.resolve() in children:
        raise InputError(f"{path}: extends: the studies extend each other in a circle")
    content = read_yaml(path)
    if not isinstance(content, dict):
        raise InputError(f"{path}: a study file must hold keys and their values, such as `extends: laptop`")
    if content.get("extends") is None:
        base = read_yaml(PROTOCOL)
    else:
        with naming(f"{path}: extends"):
            parent = locate("study", "studies", str(content["extends"]), path.parent)
        base = _extended(parent, (*children, path.resolve()))
        validated(Study, base, parent)
    # The parent's description tells of its own data and budget.
    return _merged(base | {"description": ""}, content)


def _merged(base: dict[str, Any], over: dict[str, Any], place: tuple[str, ...] = ()) -> dict[str, Any]:
    merged = dict(base)
    for key, value in over.items():
        here = (*place, key)
        if isinstance(value, dict) and isinstance(base.get(key), dict) and not _replaces(here, value):
            value = _merged(base[key], value, here)
        merged[key] = value
    return merged


def _replaces(place: tuple[str, ...], value: dict[str, Any]) -> bool:
    match place:
        case ("embeddings" | "shares",) | ("methods", _, "settings", _) | ("methods", _, "sweep"):
            return True
        case ("methods", _):
            return "class" in value or "vectors" in value
        case ("coref",):
            return "corpus" in value
        case (key, _):
            return key in DECLARED_WHOLE
    return False
