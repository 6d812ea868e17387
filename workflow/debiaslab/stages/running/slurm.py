"""Carry a training on beyond the time that Slurm gave its job."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Timer


@contextmanager
def requeued_in_time(checkpoint: Path, minutes: int) -> Iterator[None]:
    """Near the end of its minutes, the job asks to be queued again, if it has saved something to go on from.

    Snakemake's `retries` would also repeat a job that failed for any other cause.
    """
    began = time.time()

    def requeue() -> None:
        if checkpoint.exists() and checkpoint.stat().st_mtime > began:
            subprocess.run(["scontrol", "requeue", os.environ["SLURM_JOB_ID"]])

    timer = Timer(60 * max(minutes - 3, minutes / 2), requeue)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
