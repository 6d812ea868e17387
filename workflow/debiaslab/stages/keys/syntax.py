"""What the statements of a Python file define, import and use."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.util import resolve_name
from typing import NamedTuple

from debiaslab.io.hashing import value_hash
from debiaslab.wordlists import all_printed

LIST_READERS = {"printed", "all_printed"}


class Reference(NamedTuple):
    module: str
    names: tuple[str, ...] = ()  # a name in it, and that name's attributes; none for the whole module


class Content(NamedTuple):
    hash: str
    uses: set[tuple[str, ...]]  # each name with its attributes: `a.b.c` gives (a, b, c)
    printed_lists: set[str]  # those that it names in `printed("...")`, or all if it gets at them in another way


@dataclass
class Statement:
    """One statement at the top of a module."""

    node: ast.stmt

    @cached_property
    def defines(self) -> str | None:
        match self.node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
                return name
            case ast.Assign(targets=[ast.Name(id=name)]):
                return name
        return None

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @cached_property
    def content(self) -> Content:
        """Of all within it that can run. So no docstrings count, and no type hints of functions."""
        uses, lists, waiting = set(), set[str](), list[ast.AST]([self.node])
        while waiting:
            node = _stripped(waiting.pop())
            if names := _dotted(node):
                uses.add(names)
                lists.update(all_printed() if names[-1] in LIST_READERS else ())
            elif isinstance(node, ast.Call) and (named := _named_lists(node)):
                uses.add(_dotted(node.func))
                lists.update(named)
            elif isinstance(node, ast.alias) and node.asname and node.name in LIST_READERS:
                lists.update(all_printed())
            else:
                waiting += ast.iter_child_nodes(node)
        return Content(value_hash(ast.dump(self.node)), uses, set() if self.defines in LIST_READERS else lists)


@cache
def statements_of(source: bytes) -> list[Statement]:
    tree = ast.parse(source)
    return [Statement(node) for node in tree.body[ast.get_docstring(tree, False) is not None :]]


def imports_in(node: ast.AST, package: str) -> Iterator[tuple[str, Reference]]:
    if isinstance(node, ast.Import):
        for alias in node.names:
            bound = alias.name if alias.asname else alias.name.partition(".")[0]
            yield alias.asname or bound, Reference(bound)
            yield "", Reference(alias.name)
    elif isinstance(node, ast.ImportFrom):
        with suppress(ImportError):  # a relative import outside a package, which can only be a guarded one
            module = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                yield alias.asname or alias.name, Reference(module, () if alias.name == "*" else (alias.name,))
    elif not isinstance(node, ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child, package)


def _stripped(node: ast.AST) -> ast.AST:
    if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node, False) is not None:
        del node.body[0]
    if isinstance(node, ast.FunctionDef):
        node.returns = None
    elif isinstance(node, ast.arg):
        node.annotation = None
    return node


def _named_lists(call: ast.Call) -> list[str]:
    names = [str(argument.value) for argument in call.args if isinstance(argument, ast.Constant)]
    return names if _dotted(call.func)[-1:] == ("printed",) and len(names) == len(call.args) else []


def _dotted(node: ast.AST) -> tuple[str, ...]:
    if isinstance(node, ast.Attribute):
        return (*owner, node.attr) if (owner := _dotted(node.value)) else ()
    return (node.id,) if isinstance(node, ast.Name) else ()
