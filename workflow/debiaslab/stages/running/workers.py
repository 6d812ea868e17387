"""The processes that do a run's jobs. Most jobs take less time than their imports, so a process does many."""

import os
import subprocess
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from pathlib import Path
from typing import Literal, NamedTuple

from debiaslab.stages.keys.stamps import Order
from debiaslab.study.paths import PACKAGE, log_of

ERROR_PREFIX = "debiaslab: "
THREAD_VARIABLES = (
    "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "NUMEXPR_NUM_THREADS",
)  # fmt: skip
# What `Message("progress", ...)` says, for each bar of tqdm's.
BARS = {"TQDM_BAR_FORMAT": "{desc} {percentage:.0f}%, {remaining} left", "TQDM_MININTERVAL": "1"}


class Message(NamedTuple):
    """From a worker. After `spent` it takes no further job, because it holds a GPU or much memory."""

    kind: Literal["progress", "notice", "failed", "spent", "done"]
    text: str = ""


class Setup(NamedTuple):
    """Only jobs that agree in all of this share a process."""

    python: str
    threads: int
    import_folders: tuple[str, ...]
    own_methods: frozenset[str]  # a user's code may leave anything behind in a process
    single_use: bool  # for a user's fit, which may draw from a generator that its module seeds on import


class Worker:
    def __init__(self, setup: Setup) -> None:
        self.connection, theirs = Pipe()
        command = [setup.python, "-P", str(PACKAGE / "__main__.py"), "step", str(theirs.fileno())]
        # It ends when its standard input closes, which happens however we end.
        self.process = subprocess.Popen(
            command + [f"--import-from={folder}" for folder in setup.import_folders],
            stdin=subprocess.PIPE,
            pass_fds=[theirs.fileno()],
            env=os.environ | dict.fromkeys(THREAD_VARIABLES, str(setup.threads)) | BARS,
        )
        theirs.close()

    def stop(self) -> int:
        self.connection.close()
        self.process.communicate()
        return self.process.returncode


class Workers:
    """Snakemake's threads call `perform`, as many at once as it has cores for."""

    def __init__(self) -> None:
        self._idle: dict[Setup, list[Worker]] = defaultdict(list)

    def perform(self, order: Order, setup: Setup, listen: Callable[[Message], None]) -> str | None:
        """Do one job, and give the cause if it failed."""
        worker, cause, spent = self._take(setup), None, setup.single_use
        try:
            worker.connection.send(order)
            while (message := worker.connection.recv()).kind != "done":
                cause = message.text if message.kind == "failed" else cause
                spent |= message.kind == "spent"
                listen(message)
        except (EOFError, OSError):
            return _died(order.job.output, worker.stop())
        if spent:
            worker.stop()
        else:
            self._idle[setup].append(worker)
        return cause

    def _take(self, setup: Setup) -> Worker:
        with suppress(IndexError):
            while (worker := self._idle[setup].pop()).process.poll() is not None:
                pass  # it was killed while it waited
            return worker
        return Worker(setup)


def failure_of(output: str, since: float = 0) -> str | None:
    """Why the job last failed, if it did. Its log also has that if it ran on a cluster."""
    log = Path(log_of(output))
    text = log.read_text(encoding="utf-8", errors="replace") if log.is_file() and log.stat().st_mtime >= since else ""
    return text[text.rindex(ERROR_PREFIX) :].strip() if ERROR_PREFIX in text else None


def _died(output: str, status: int) -> str:
    if status == 130:
        return f"{output} was interrupted"
    how = f"was killed by signal {-status}, perhaps for lack of memory" if status < 0 else f"ended with status {status}"
    cause = f"the process that was making {output} {how}"
    with suppress(OSError), Path(log_of(output)).open("a", encoding="utf-8", errors="replace") as log:
        print(ERROR_PREFIX + cause, file=log)
    return cause
