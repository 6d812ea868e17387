"""Jobs, and the fingerprints that decide when one is run again."""

import ast
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from debiaslab.cli.paths import PACKAGE
from debiaslab.io.hashing import value_hash


class Input(str):
    """A path in a job's arguments that the job reads."""


@dataclass(frozen=True)
class Job:
    """One call of the function `step`. A change in `arguments` or `key` reruns it; one in `options` does not."""

    step: str
    arguments: dict[str, Any]
    key: str  # of the arguments, the code and all jobs upstream
    inputs: list[str]
    checks: list[str]  # must have passed first, but do not affect the result
    options: dict[str, Any]
    disk: int  # bytes that it will write, where that is known and large

    @property
    def json(self) -> str:
        return json.dumps({"step": self.step, "key": self.key, "arguments": self.arguments})


@dataclass
class Jobs:
    """Jobs by their first output."""

    by_output: dict[str, Job] = field(default_factory=dict)

    def add(
        self,
        step: str,
        output: str,
        arguments: dict[str, Any],
        *,
        code: Iterable[str] = (),
        checks: Iterable[str] = (),
        options: dict[str, Any] | None = None,
        disk: int = 0,
    ) -> Input:
        if output not in self.by_output:
            arguments = {"output": output, **arguments}
            inputs = sorted({str(x) for x in leaves(arguments) if isinstance(x, Input)})
            upstream = [self.by_output[path].key for path in inputs if path in self.by_output]
            key = value_hash([step, arguments, upstream, [code_hash(module) for module in code]])[:16]
            self.by_output[output] = Job(step, arguments, key, inputs, list(checks), options or {}, disk)
        return Input(output)


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


@cache
def code_hash(module: str) -> str:
    """Hash a module's syntax tree, so that comments, docstrings and layout do not count.

    A name with a leading dot is one of ours. It is found without importing it or its parents.
    """
    if module.startswith("."):
        path = PACKAGE.joinpath(*module[1:].split(".")).with_suffix(".py")
    else:
        spec = find_spec(module)
        path = Path(spec.origin if spec and spec.origin else "")
    if path.suffix != ".py":
        return module
    tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node, False) is not None:
            del node.body[0]
    return value_hash(ast.unparse(tree))
