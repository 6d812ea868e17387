"""The hash of the code that a function or class can reach. It is read from the source, and never run.

In our own package it follows single definitions, so an edit to one measure leaves the others alone. A user's module
counts whole, with all that it imports. An installed package counts by its version. Comments and docstrings do not.
"""

import hashlib
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from importlib import metadata
from importlib.machinery import ModuleSpec
from importlib.util import cache_from_source, find_spec
from pathlib import Path
from pkgutil import get_importer
from typing import NamedTuple

from debiaslab.errors import InputError
from debiaslab.io.hashing import file_hash, value_hash
from debiaslab.methods import method_class
from debiaslab.stages.keys.syntax import Reference, Statement, imports_in, statements_of
from debiaslab.wordlists import PRINTED_LISTS, all_printed

OURS = "debiaslab"
# The method that a job uses enters its key by itself, so the list of all methods need not.
REGISTRY = ("debiaslab.methods", "METHODS")
# Looking these up among all installed files takes a second.
DISTRIBUTIONS = {"sklearn": "scikit-learn", "ruamel": "ruamel.yaml", "yaml": "pyyaml"}
_LISTS_FILE = {str(PRINTED_LISTS): file_hash(PRINTED_LISTS)}


class Code(NamedTuple):
    hash: str
    files: dict[str, str]  # the SHA-256 of each, as it was read


class CodeReader:
    """Reads each file once, so that all keys of a run are of the same code."""

    def __init__(self) -> None:
        self.of, self.of_method = cache(self._of), cache(self._of_method)
        self._module, self._step = cache(_read), cache(self._follow)

    def _of(self, module: str, name: str, untracked: tuple[str, ...] = ()) -> Code:
        return self._reached([Reference(module, (name,))], {OURS}, untracked)

    def _of_method(self, name: str) -> Code:
        cls = method_class(name)
        roots = [Reference(base.__module__, (base.__name__,)) for base in cls.__mro__]
        if ":" in name:
            roots.append(Reference(name.partition(":")[0], (name.partition(":")[2],)))
        if isinstance(cls.depends_on, str):
            raise InputError(f'{name}: depends_on must be a tuple, such as ("{cls.depends_on}",)')
        for listed in cls.depends_on:
            module = OURS + listed if listed.startswith(".") else listed
            if not _spec(module):
                raise InputError(f"{name}: depends_on names {listed!r}, and there is no such module")
            roots.append(Reference(module))
        # A method that was installed can be installed again under the same version, so its own package is read.
        return self._reached(roots, {OURS, cls.__module__.partition(".")[0]}, ())

    def _reached(self, roots: list[Reference], read: set[str], untracked: tuple[str, ...]) -> Code:
        waiting, seen, parts, files = set(roots), set(), set(), dict[str, str]()
        while waiting:
            seen.add(reference := waiting.pop())
            package = reference.module.partition(".")[0]
            is_untracked = any(f"{reference.module}.".startswith(f"{name}.") for name in untracked)
            if is_untracked or package in sys.stdlib_module_names:
                continue
            if package not in read and (version := _installed_version(package)):
                parts.add(f"{package} {version}")
            else:
                code, further = self._step(reference)
                parts.add(code.hash)
                files |= code.files
                waiting |= further - seen
        return Code(value_hash(sorted(parts)), files)

    def _follow(self, reference: Reference) -> tuple[Code, set[Reference]]:
        """The code in one module that a reference stands for, and what that code refers to."""
        module = self._module(reference.module)
        if not module or (reference.module, *reference.names[:1]) == REGISTRY:
            return Code("", {}), set()
        statements, further = module.needed_for(reference.names)
        if not statements:
            return Code("", {}), further
        lists = sorted({name for statement in statements for name in statement.content.printed_lists})
        parts = [module.name, [statement.content.hash for statement in statements], [*map(_list_hash, lists)]]
        return Code(value_hash(parts), module.files | (_LISTS_FILE if lists else {})), further


def script_code(*paths: Path) -> Code:
    """For scripts that run in another environment."""
    contents = [[statement.content.hash for statement in statements_of(path.read_bytes())] for path in paths]
    return Code(value_hash(contents), {str(path): file_hash(path) for path in paths})


class _Module:
    def __init__(self, spec: ModuleSpec) -> None:
        # A folder without __init__.py has no file, and a compiled module no source.
        self.name, content = spec.name, Path(spec.origin).read_bytes() if spec.origin else b""
        digest, is_source = hashlib.sha256(content).hexdigest(), not spec.origin or spec.origin.endswith(".py")
        self.files = {spec.origin: digest} if spec.origin else {}
        self.statements = statements_of(content if is_source else f"compiled = {digest!r}".encode())
        self.imports: dict[str, set[Reference]] = defaultdict(set)  # by the name that they bind, anywhere in it
        for statement in self.statements:
            for name, reference in imports_in(statement.node, spec.parent or ""):
                self.imports[name].add(reference)

    def needed_for(self, names: tuple[str, ...]) -> tuple[list[Statement], set[Reference]]:
        """The statements that decide what `names` means, and what those refer to."""
        further = {*self.imports.get("*", ()), *(self._meaning(names) if names else ())}
        if names:
            further.add(Reference(f"{self.name}.{names[0]}", names[1:]))  # it may be a module of this package
        if names and _is_ours(self.name):
            chosen = [x for x in self.statements if x.defines == names[0] or not (x.defines or x.is_import)]
        else:
            chosen = self.statements
            # `import debiaslab as dl` would bring in everything, so there only the uses count.
            further |= {x for each in self.imports.values() for x in each if x.names or not _is_ours(x.module)}
            if (parent := self.name.rpartition(".")[0]) and not _is_ours(parent):
                further.add(Reference(parent))
        return chosen, further | {x for each in chosen for used in each.content.uses for x in self._meaning(used)}

    def _meaning(self, names: tuple[str, ...]) -> Iterator[Reference]:
        if names[0] in self._defined:
            yield Reference(self.name, names[:1])
        for target in self.imports.get(names[0], ()):
            # Two modules that import each other's names must not lengthen a reference for ever.
            yield Reference(target.module, (*target.names, *names[1:])[:8])

    @cached_property
    def _defined(self) -> set[str | None]:
        return {statement.defines for statement in self.statements}


def _read(name: str) -> _Module | None:
    if not (spec := _spec(name)):
        return None
    if spec.origin and spec.origin.endswith(".py") and not _is_ours(name):
        # Python takes its compiled copy for current if the size and the date agree.
        with suppress(OSError):
            Path(cache_from_source(spec.origin)).unlink()
    try:
        return _Module(spec)
    except SyntaxError as error:
        raise InputError(f"{spec.origin}, line {error.lineno}: {error.msg}") from None


def _spec(name: str) -> ModuleSpec | None:
    """Where a module is, without importing its packages."""
    parent, _, _ = name.rpartition(".")
    if not parent:
        return find_spec(name) if name.isidentifier() and name != "__main__" else None
    folders = getattr(_spec(parent), "submodule_search_locations", None)
    # PathFinder would do, but for a folder without __init__.py it needs the parent to have been imported.
    found = (finder.find_spec(name) for finder in map(get_importer, folders or ()) if finder)
    return next(filter(None, found), None)


@cache
def _installed_version(package: str) -> str | None:
    spec = _spec(package)
    places: Iterable[str | None] = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
    if not any({"site-packages", "dist-packages"} & set(Path(place).parts) for place in places if place):
        return None
    try:
        return metadata.version(DISTRIBUTIONS.get(package, package))
    except metadata.PackageNotFoundError:
        return " ".join(map(metadata.version, sorted(metadata.packages_distributions().get(package, ()))))


@cache
def _list_hash(name: str) -> str:
    return value_hash([name, all_printed().get(name)])


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == OURS
