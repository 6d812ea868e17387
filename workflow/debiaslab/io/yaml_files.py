"""Read YAML 1.2, in which `no` is a word, `1e-3` a number, and a repeated key an error."""

import re
from copy import deepcopy
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, SafeConstructor, YAMLError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.text import read_text

_ADVICE = "\n| with value|, if necessary"  # where the library's messages turn to its programmers
_HINTS = {"\t": "indent with spaces, not tabs", "\xa0": "a no-break space is no space"}


class _Constructor(SafeConstructor):
    """Dates, `=` and numbers such as `010` may be words in a list, so they stay text."""

    def integer(self, node: ScalarNode) -> int | str:
        return node.value if re.match(r"[-+]?0.", node.value) else self.construct_yaml_int(node)


_Constructor.add_constructor("tag:yaml.org,2002:int", _Constructor.integer)
for _kind in ("timestamp", "value"):
    _Constructor.add_constructor(f"tag:yaml.org,2002:{_kind}", SafeConstructor.construct_yaml_str)


def read_yaml(path: str | Path) -> Any:
    return deepcopy(parse_yaml(str(path), read_text(path, limits.YAML_BYTES)))


@lru_cache(64)  # the parser is slow, and every study reads the protocol again
def parse_yaml(name: str, text: str, *, all_text: bool = False) -> Any:
    """Parse the content of the file `name`. With `all_text`, even `null`, `true` and `1e5` are words."""
    yaml = YAML(typ="base" if all_text else "safe", pure=True)
    yaml.max_depth = limits.YAML_DEPTH
    if not all_text:
        yaml.Constructor = _Constructor
    try:
        root = yaml.compose(text + "\n")
        if root is None or _checked_size(root, {}) <= limits.YAML_VALUES:
            return root and yaml.constructor.construct_document(root)
    # An explicit tag on the wrong kind of value, such as `!!int a`, raises whatever its constructor meets.
    except (YAMLError, ValueError, LookupError, AttributeError, TypeError, AssertionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or error
        place = f"{name}, line {mark.line + 1}" if mark else f"{name} is not valid YAML"
        near = "".join(text.split("\n")[max(mark.line - 1, 0) : mark.line + 1]) if mark else ""
        hints = [hint for character, hint in _HINTS.items() if character in near]
        raise InputError("; ".join([f"{place}: {re.split(_ADVICE, str(cause))[0]}", *hints])) from None
    raise InputError(f"{name}: with its aliases expanded, the file passes the limit of {limits.YAML_VALUES:,} values")


def _checked_size(node: Node, sizes: dict[int, float]) -> float:
    """How many values it holds with every alias expanded: infinitely many, if it holds itself."""
    if id(node) not in sizes:
        sizes[id(node)] = float("inf")
        children = () if isinstance(node, ScalarNode) else node.value
        if isinstance(node, MappingNode):
            children = [*chain(*node.value)]
            _require_distinct(children[::2])
        sizes[id(node)] = 1 + sum(_checked_size(child, sizes) for child in children)
    return sizes[id(node)]


def _require_distinct(keys: list[Node]) -> None:
    """The library does not look for repeated keys beside a merge, nor within what is merged."""
    seen = set()
    for key in keys:
        if not isinstance(key, ScalarNode):
            raise MarkedYAMLError(problem="a key must be a word, not a list or a mapping", problem_mark=key.start_mark)
        if key.value in seen:
            raise MarkedYAMLError(problem=f'found duplicate key "{key.value}"', problem_mark=key.start_mark)
        seen.add(key.value)
