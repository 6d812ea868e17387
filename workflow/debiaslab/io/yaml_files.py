"""Read YAML 1.2, in which `no` is a word, `1e-3` a number, and a repeated key an error."""

import re
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, SafeConstructor, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.text import read_text

_ADVICE = "\n| with value|, if necessary"  # where the library's messages turn to its programmers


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
    yaml.max_depth, yaml.Constructor = limits.YAML_DEPTH, yaml.Constructor if all_text else _Constructor
    try:
        root = yaml.compose(text + "\n")
        if root is None or _size(root, {}) <= limits.YAML_VALUES:
            return root and yaml.constructor.construct_document(root)
    # An explicit tag on the wrong kind of value, such as `!!int a`, raises whatever its constructor meets.
    except (YAMLError, ValueError, LookupError, AttributeError, TypeError, AssertionError) as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None) or error
        place = f"{name}, line {mark.line + 1}" if mark else f"{name} is not valid YAML"
        near = "".join(text.split("\n")[max(mark.line - 1, 0) : mark.line + 1]) if mark else ""
        hint = "; indent with spaces, not tabs" * ("\t" in near) + "; a no-break space is no space" * ("\xa0" in near)
        raise InputError(f"{place}: {re.split(_ADVICE, str(cause))[0]}{hint}") from None
    raise InputError(f"{name}: with its aliases expanded, the file passes the limit of {limits.YAML_VALUES:,} values")


def _size(node: Node, sizes: dict[int, float]) -> float:
    """How many values it holds with every alias expanded: infinitely many, if it holds itself."""
    if id(node) not in sizes:
        sizes[id(node)] = float("inf")
        children = [part for pair in node.value for part in pair] if isinstance(node, MappingNode) else node.value
        sizes[id(node)] = 1 if isinstance(node, ScalarNode) else 1 + sum(_size(child, sizes) for child in children)
    return sizes[id(node)]
