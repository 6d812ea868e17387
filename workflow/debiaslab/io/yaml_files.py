"""Read YAML without its traps: `no` stays a word, `1e-3` is a number, and a repeated key is an error."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.text import read_text

if TYPE_CHECKING or not yaml.__with_libyaml__:
    from yaml import SafeLoader
else:
    from yaml import CSafeLoader as SafeLoader

_TAG = "tag:yaml.org,2002:"
_SCALARS = {
    "merge": r"<<",
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?(0|[1-9][0-9_]*)",
    "float": r"[-+]?(([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+|\.inf)",
}


class _TextLoader(SafeLoader):
    """Reads every plain value as text."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012

    def construct_document(self, node: yaml.Node) -> Any:
        _refuse_repeated_keys(node, set())
        return super().construct_document(node)


class _Loader(_TextLoader):
    """Also knows null, true, false and decimal numbers."""


for _kind, _pattern in _SCALARS.items():
    _Loader.add_implicit_resolver(_TAG + _kind, re.compile(rf"({_pattern})\Z"), None)


def read_yaml(path: str | Path) -> Any:
    return parse_yaml(str(path), read_text(path, limits.YAML_BYTES))


def parse_yaml(name: str, text: str, *, all_text: bool = False) -> Any:
    """Parse the content of the file `name`. With `all_text`, even `null`, `true` and `1e5` are words."""
    try:
        _check_limits(text)
        return yaml.load(text + "\n", _TextLoader if all_text else _Loader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        place = f"{name}, line {mark.line + 1}" if mark else name
        cause = ", ".join(filter(None, [error.context, error.problem]))
        raise InputError(f"{place}: {cause}{_hint(text, mark.line) if mark else ''}") from None
    # An explicit tag on the wrong kind of value, such as `!!int a`, raises whatever its constructor meets.
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError) as error:
        raise InputError(f"{name} is not valid YAML: {str(error).splitlines()[0]}") from None


def _hint(text: str, line: int) -> str:
    """Name the causes that an editor does not show."""
    lines = text.split("\n")[max(line - 1, 0) : line + 1]
    if any(re.match(" *\t", line) for line in lines):
        return "; indent with spaces, not tabs"
    return "; a no-break space (U+00A0) is not a space" if "\xa0" in "".join(lines) else ""


def _check_limits(text: str) -> None:
    """Walk the events first: building a deep tree overflows the C stack, and aliases can multiply without bound."""
    values = 0
    sizes: dict[str | None, int] = {}
    unclosed: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, SafeLoader):
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in sizes:
                raise _refusal(f"the alias *{event.anchor} has no finished anchor before it", event)
            values += sizes[event.anchor]
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1
            values += 1
        elif isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, values))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = unclosed.pop()
            sizes[anchor] = values - before
        if len(unclosed) > limits.YAML_DEPTH:
            raise _refusal(f"the nesting passes the limit of {limits.YAML_DEPTH} levels", event)
        if values > limits.YAML_VALUES:
            raise _refusal(
                f"with its aliases expanded, the file passes the limit of {limits.YAML_VALUES:,} values", event
            )


def _refuse_repeated_keys(node: yaml.Node, visited: set[yaml.Node]) -> None:
    if node in visited or isinstance(node, yaml.ScalarNode):
        return
    visited.add(node)
    children = node.value
    if isinstance(node, yaml.MappingNode):
        children = [value for _, value in node.value]
        names = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in names:
                raise _refusal(f"the key {key.value!r} appears twice", key)
            names.add(key.value)
    for child in children:
        _refuse_repeated_keys(child, visited)


def _refusal(cause: str, place: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=cause, problem_mark=place.start_mark)
