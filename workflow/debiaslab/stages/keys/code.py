"""The hash of a module of ours, with all that it imports. The source is read, and never run.

An installed package counts by its version. Comments, docstrings and the type hints of functions do not count.
"""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from debiaslab.io.hashing import file_hash, value_hash
from debiaslab.methods import method_class
from debiaslab.study.paths import PACKAGE

# Looking these up among all installed files takes a second.
DISTRIBUTIONS = {"sklearn": "scikit-learn", "ruamel": "ruamel.yaml", "yaml": "pyyaml"}
# A user's method may call any of this, and a worker has imported it before the fit is watched.
LIBRARY = ("debiaslab.methods.", "debiaslab.measures.")


class Code(NamedTuple):
    hash: str
    dates: dict[str, int]  # of its files, when they were read


class Module(NamedTuple):
    path: str
    date: int
    source: bytes
    data: list[str]  # the hashes of the TOML file of the same name, if there is one


@cache
def code_of(*modules: str, untracked: tuple[str, ...] = ()) -> Code:
    ours = _our_modules()
    left_out = tuple(f"{name}." for name in untracked)
    waiting = set(modules)
    seen = set()
    parts = set()
    dates = {}
    while waiting:
        name = waiting.pop()
        seen.add(name)
        package = name.partition(".")[0]
        if f"{name}.".startswith(left_out) or package in sys.stdlib_module_names:
            continue
        if name in ours:
            digest, imports = _parsed(name)
            parts.add(digest)
            dates[ours[name].path] = ours[name].date
            waiting |= imports - seen
        else:
            parts.add(f"{package} {installed_version(package)}")
    return Code(value_hash(sorted(parts)), dates)


def code_of_method(name: str) -> Code:
    """Our part of it. A user's own files are recorded when the method is fitted."""
    if ":" in name:
        return code_of(*(module for module in _our_modules() if module.startswith(LIBRARY)))
    return code_of(method_class(name).__module__)


def script_hash(*paths: Path) -> str:
    """For files that count without what they import. AllenNLP's stored models are found by this very hash."""
    scripts = [_statements(path.read_bytes()) for path in paths]
    return value_hash([[value_hash(ast.dump(statement)) for statement in script] for script in scripts])


@cache
def installed_version(package: str) -> str:
    try:
        return metadata.version(DISTRIBUTIONS.get(package, package))
    except metadata.PackageNotFoundError:
        return " ".join(map(metadata.version, sorted(_distributions().get(package, ()))))


_distributions = cache(metadata.packages_distributions)


@cache
def _our_modules() -> dict[str, Module]:
    """All are read at once, before any worker imports them, so that all keys of a run are of the same code."""
    modules = {}
    for path in PACKAGE.rglob("*.py"):
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
        data = path.with_suffix(".toml")
        hashes = [file_hash(data)] if data.exists() else []
        modules[name] = Module(str(path), path.stat().st_mtime_ns, path.read_bytes(), hashes)
    return modules


@cache
def _parsed(name: str) -> tuple[str, set[str]]:
    """A module's hash, and the modules that it imports."""
    module = _our_modules()[name]
    statements = _statements(module.source)
    if name.startswith("debiaslab.stages.") and not module.path.endswith("__init__.py"):
        statements = _without_planning(statements)
    imports = {imported for statement in statements for imported in _imports(statement)}
    return value_hash([name, *map(ast.dump, statements), module.data]), imports


def _without_planning(statements: list[ast.stmt]) -> list[ast.stmt]:
    """No job can call a function of a `planner`. So those do not count, nor what is imported for them alone."""
    kept = [x for x in statements if not (isinstance(x, ast.FunctionDef) and "arg='planner'" in ast.dump(x.args))]
    used = {node.id for statement in kept for node in ast.walk(statement) if isinstance(node, ast.Name)}
    return [x for x in kept if not isinstance(x, ast.ImportFrom) or any((y.asname or y.name) in used for y in x.names)]


def _statements(source: bytes) -> list[ast.stmt]:
    tree = ast.parse(source)
    for node in _blocks(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node, False) is not None:
            del node.body[0]
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, ast.arg):
            node.annotation = None
    return tree.body


def _imports(statement: ast.stmt) -> Iterator[str]:
    for node in _blocks(statement):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in _our_modules() else str(node.module)


def _blocks(node: ast.AST) -> Iterator[ast.AST]:
    """Like `ast.walk`, but without expressions, and without the imports that only a type checker follows."""
    if isinstance(node, ast.expr) or (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        return
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _blocks(child)
