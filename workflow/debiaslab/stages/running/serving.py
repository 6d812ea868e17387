"""A worker's own side: take orders one after another, and send each job's output to its log."""

import gc
import io
import os
import resource
import sys
import threading
import time
import traceback
import warnings
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

from debiaslab.errors import InputError
from debiaslab.io.atomic import write_text
from debiaslab.stages.keys.stamps import Order
from debiaslab.stages.running.workers import ERROR_PREFIX, Message
from debiaslab.study.paths import log_of, usage_of

MOST_IDLE_BYTES = 2**30


def serve(connection: Connection) -> None:
    gc.set_threshold(200_000)  # the default collector takes a quarter of the time of large imports
    threading.Thread(target=_end_with_the_run, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stdout = open(1, "w", buffering=1, encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
    sys.stderr = _Notices(connection)
    with suppress(EOFError):
        while True:
            if cause := _logged(connection.recv()):
                connection.send(Message("failed", cause))
            if _is_spent():
                connection.send(Message("spent"))
            connection.send(Message("done"))


def _logged(order: Order) -> str | None:
    log = Path(log_of(order.job.output))
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("wb") as file:
        for descriptor in (1, 2):
            os.dup2(file.fileno(), descriptor)
    started, cpu_before = time.monotonic(), sum(os.times()[:4])
    try:
        with warnings.catch_warnings():  # which also forgets those that earlier jobs have shown
            order.carry_out()
    except (InputError, OSError) as error:
        cause = str(error)
    except Exception as error:
        print(traceback.format_exc())
        cause = f"{error!r} (the traceback is in {log})"
    else:
        if order.job.HEAVY:
            _record_usage(order.job.output, time.monotonic() - started, sum(os.times()[:4]) - cpu_before)
        return None
    print(ERROR_PREFIX + cause)
    return cause


def _record_usage(output: str, seconds: float, cpu_seconds: float) -> None:
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    write_text(usage_of(output), f"s\tcpu_time\tmax_rss\n{seconds:.2f}\t{cpu_seconds:.2f}\t{megabytes:.0f}\n")


def _is_spent() -> bool:
    memory, torch = psutil.Process().memory_info(), sys.modules.get("torch")
    return memory.rss - getattr(memory, "shared", 0) > MOST_IDLE_BYTES or bool(torch and torch.cuda.is_initialized())


def _end_with_the_run(lifeline: int) -> None:
    """A job that outlived a killed run would write beside the next one."""
    os.read(lifeline, 1)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(0)


class _Notices(io.TextIOBase):
    """Standard error. Its lines go to the log and to the user. It poses as a terminal, so that tqdm draws its bars."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._line, self._process = connection, "", os.getpid()
        self._lock = threading.RLock()  # tqdm also draws from a thread of its own

    def write(self, text: str) -> int:
        if os.getpid() != self._process:  # a method's own subprocess must not speak on our connection
            return sys.stdout.write(text)
        with self._lock:
            if "\r" in text or "\x1b" in text:
                if bar := text.replace("\x1b[A", "").strip():
                    self._connection.send(Message("progress", bar))
            else:
                *lines, self._line = (self._line + text).split("\n")
                for line in filter(str.strip, lines):
                    print(line)
                    self._connection.send(Message("notice", line))
        return len(text)

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2
