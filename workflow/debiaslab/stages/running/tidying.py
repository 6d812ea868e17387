"""Remove what a killed run left behind, and what the study no longer plans."""

import fcntl
import glob
import os
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io.atomic import SCRATCH, remove_partial
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.keys.stamps import STAMPS, read_stamp
from debiaslab.study.paths import REMEMBERED_HASHES, TRAINED


def claim_folder() -> None:
    """Lock the working folder until this process ends. Snakemake's own lock would outlast a kill."""
    if not _lock(_marker(".snakemake")):
        raise InputError("another run is working in this folder; wait for it, or stop it")
    folders = [REMEMBERED_HASHES, "results", "reports", "logs"]
    with suppress(OSError):  # it is read-only, or its disk has no locks
        shared = _marker("resources")  # several working folders may link to this one
        if _lock(shared):
            folders.append("resources")
        fcntl.flock(shared, fcntl.LOCK_SH)
    for folder in folders:
        for partial in list(Path(folder).rglob(f".*{SCRATCH}")):
            remove_partial(partial)


def remove_unplanned(study: str, planned: Container[str]) -> None:
    """Only files that are as a job wrote them, so a user's own stay. Trained models stay too."""
    patterns = [f"{folder}/{glob.escape(study)}/**/{STAMPS}" for folder in ("reports", "results")]
    # Unlike Path.rglob, this passes over the scratch folders of running jobs, which come and go.
    for path in [Path(name) for pattern in patterns for name in glob.glob(pattern, recursive=True)]:  # noqa: PTH207
        output = path.with_name(path.stem[1:])
        stamp = None if str(output) in planned or output.parts[2] in TRAINED else read_stamp(path)
        if stamp:
            for file in path.parent.glob(f"{glob.escape(output.stem)}.*"):
                if str(file) not in planned and content_hash(file) in stamp.outputs:
                    file.unlink()
            path.unlink()


def _marker(folder: str) -> int:
    Path(folder).mkdir(exist_ok=True)
    return os.open(Path(folder, ".in-use"), os.O_RDWR | os.O_CREAT, 0o666)


def _lock(marker: int) -> bool:
    """Whether no other process holds it. On a disk without locks, we must take that on trust."""
    try:
        fcntl.flock(marker, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True
