"""Clear what a killed run left behind, so that the same command can carry on."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from debiaslab.io.atomic import remove_partial
from debiaslab.study.paths import REMEMBERED_HASHES


def join_runs(*, clear_leftovers: bool) -> None:
    """Count as alive in this folder. Leftovers are cleared only if nothing else is, not even a job on a cluster."""
    with _joining(".snakemake") as alone:
        if alone and clear_leftovers:
            for lock in Path(".snakemake/locks").glob("*"):
                lock.unlink()
            for folder in (REMEMBERED_HASHES, "results", "reports", "logs"):
                _remove_partials(folder)
    with _joining("resources") as alone:  # several working folders may share this one
        if alone and clear_leftovers:
            _remove_partials("resources")


@contextmanager
def _joining(folder: str) -> Iterator[bool]:
    """Whether no other run uses the folder. From then on this one does, until its process ends in whatever way."""
    Path(folder).mkdir(exist_ok=True)
    try:
        marker = os.open(Path(folder, ".in-use"), os.O_RDWR | os.O_CREAT, 0o666)
        fcntl.flock(marker, fcntl.LOCK_SH)
    except OSError:  # it is read-only, or its disk has no locks
        yield False
        return
    try:
        fcntl.flock(marker, fcntl.LOCK_EX | fcntl.LOCK_NB)
        alone = True
    except BlockingIOError:
        alone = False
    yield alone
    fcntl.flock(marker, fcntl.LOCK_SH)


def _remove_partials(folder: str) -> None:
    for partial in list(Path(folder).rglob(".*.partial")):
        remove_partial(partial)
