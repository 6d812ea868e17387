"""The hash of a file's content, which is remembered for a large file until the file changes."""

import time
from contextlib import suppress
from pathlib import Path

from debiaslab.io.atomic import write_text
from debiaslab.io.hashing import file_hash, value_hash
from debiaslab.study.paths import REMEMBERED_HASHES

LARGE_BYTES = 2**20
# Some disks keep times to two seconds, so a file that has just changed could change again unseen.
SETTLED_SECONDS = 2


def content_hash(name: str | Path) -> str:
    """A file's SHA-256. A folder's hash covers the names and contents of its visible files."""
    path = Path(name)
    if path.is_dir():
        files = (file for file in path.rglob("[!.]*") if file.is_file())
        return value_hash({file.relative_to(path).as_posix(): content_hash(file) for file in files})
    status = path.stat()
    if status.st_size < LARGE_BYTES or time.time() - status.st_ctime < SETTLED_SECONDS:
        return file_hash(path)
    # Unlike the date that `ls` shows, the change time cannot be set back.
    state = f"{status.st_size} {status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns} "
    memory = Path(REMEMBERED_HASHES, value_hash(str(path.resolve()))[:32])
    if memory.is_file() and (remembered := memory.read_text()).startswith(state):
        return remembered.removeprefix(state)
    digest = file_hash(path)
    with suppress(OSError):  # a folder that is read-only can still be reported on
        write_text(memory, state + digest)
    return digest
