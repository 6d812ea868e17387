"""The hash of a file's or folder's content, which is remembered for a large one until it changes."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from debiaslab.io.atomic import write_text
from debiaslab.io.folders import visible_files
from debiaslab.io.hashing import file_hash, value_hash
from debiaslab.study.paths import REMEMBERED_HASHES

LARGE_BYTES = 2**20
# Some disks keep times to two seconds, so a file that has just changed could change again unseen.
DATE_STEP_SECONDS = 2


def content_hash(name: str | Path) -> str:
    """A file's SHA-256. A folder's hash covers the names and contents of its visible files."""
    path = Path(name)
    if not path.is_dir():
        return _remembered(path, {"": path}, lambda: file_hash(path))
    files = {file.relative_to(path).as_posix(): file for file in visible_files(path) if file.is_file()}
    return _remembered(path, files, lambda: value_hash({name: content_hash(file) for name, file in files.items()}))


def _remembered(path: Path, files: dict[str, Path], compute: Callable[[], str]) -> str:
    statuses = [file.stat() for file in files.values()]
    if sum(x.st_size for x in statuses) < LARGE_BYTES:
        return compute()
    if time.time() - max(x.st_ctime for x in statuses) < DATE_STEP_SECONDS:
        return compute()
    # Unlike the date that `ls` shows, the change time cannot be set back.
    state = value_hash([list(files), [[x.st_size, x.st_ino, x.st_mtime_ns, x.st_ctime_ns] for x in statuses]]) + " "
    memory = Path(REMEMBERED_HASHES, value_hash(str(path.resolve()))[:32])
    if memory.is_file() and (remembered := memory.read_text()).startswith(state):
        return remembered.removeprefix(state)
    digest = compute()
    with suppress(OSError):  # a folder that is read-only can still be reported on
        write_text(memory, state + digest)
    return digest
