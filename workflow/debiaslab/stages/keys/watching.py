"""Record what a user's code really imports and opens, and tell later whether any of it has changed."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from debiaslab.io.hashing import value_hash
from debiaslab.stages.keys.code import installed_version, script_hash
from debiaslab.stages.keys.content import content_hash
from debiaslab.study.paths import CACHE, PACKAGE, REMEMBERED_HASHES

Reads = dict[str, str | None]  # by path or package: what it held, or None if it was not there
INSTALLED = "the package "
NOT_WATCHED = ("/dev", "/proc", "/sys", sysconfig.get_path("stdlib"), PACKAGE, CACHE, REMEMBERED_HASHES)


def state_of(name: str) -> str | None:
    if name.startswith(INSTALLED):
        return installed_version(name.removeprefix(INSTALLED))
    path = Path(name)
    if path.is_dir():
        return value_hash(sorted(os.listdir(path)))  # noqa: PTH208
    if not path.is_file():
        return None
    with suppress(SyntaxError):
        if path.suffix == ".py":
            return script_hash(path)
    return content_hash(path)


def changed(reads: Reads) -> list[str]:
    return [name for name, state in reads.items() if state_of(name) != state]


@contextmanager
def watched(package: str) -> Iterator[Reads]:
    """What the block reads, if this process had not imported it before.

    Installed packages count by their version, but `package` by its files: it may be installed again under the same one.
    """
    reads: Reads = {}
    written = set()
    modules_before = set(sys.modules)
    is_watching = True

    def note(event: str, arguments: Any) -> None:
        if not is_watching or event not in ("open", "os.listdir", "os.scandir") or isinstance(arguments[0], int):
            return
        path = Path(os.fsdecode(arguments[0] or ".")).absolute()
        if not _is_users(path, package):
            return
        name = os.path.relpath(path)
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            written.add(name)
        elif path.parent.name == "__pycache__":
            # Python takes a compiled copy for current if size and date agree. Without it, it opens the source.
            raise FileNotFoundError(path)
        elif name not in reads:
            reads[name] = None  # since the next line opens it again
            reads[name] = state_of(name)

    sys.addaudithook(note)
    try:
        yield reads
    finally:
        is_watching = False
    for name in list(reads):
        if name in written or (reads[name] and not Path(name).exists()):  # its own scratch files
            del reads[name]
    for name in set(sys.modules) - modules_before - sys.stdlib_module_names:
        if "." not in name and _is_installed(Path(getattr(sys.modules[name], "__file__", None) or "")):
            reads[INSTALLED + name] = installed_version(name)


def _is_users(path: Path, package: str) -> bool:
    if _is_installed(path):
        return bool({package, f"{package}.py"} & set(path.parts))
    is_searched = any(path == Path(folder).absolute() for folder in sys.path)  # Python lists these for each import
    return not is_searched and not any(path.is_relative_to(Path(folder).absolute()) for folder in NOT_WATCHED)


def _is_installed(path: Path) -> bool:
    return bool({"site-packages", "dist-packages"} & set(path.parts))
