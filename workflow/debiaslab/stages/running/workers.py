"""The processes that do a run's jobs. Most jobs take less time than their imports, so a process does many."""

import gc
import io
import multiprocessing
import os
import pickle
import resource
import subprocess
import sys
import threading
import time
import traceback
import warnings
from collections import defaultdict
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from pathlib import Path

import psutil
from threadpoolctl import threadpool_limits

from debiaslab.errors import InputError
from debiaslab.io.atomic import write_text
from debiaslab.stages.job import found_in
from debiaslab.stages.keys.digest import MethodName
from debiaslab.stages.keys.stamps import Task
from debiaslab.stages.methods import Fit
from debiaslab.stages.running.console import Console
from debiaslab.study.paths import PACKAGE, log_of, usage_of

ERROR_PREFIX = "debiaslab: "
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
MOST_IDLE_BYTES = 2**30
# One job in its rule's conda environment, whose packages come before our own folder and those of a study's methods.
STEP = f"""
import pickle, sys
sys.path += pickle.load(sys.stdin.buffer)
from debiaslab.errors import InputError
try:
    pickle.load(sys.stdin.buffer).run()
except (InputError, OSError) as error:
    sys.exit({ERROR_PREFIX!r} + str(error))
"""


class Workers:
    """Snakemake's threads call `run`, as many at once as it has cores for."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._idle: dict[object, list[tuple[ProcessPoolExecutor, Connection]]] = defaultdict(list)

    def run(self, task: Task, threads: int, python: str | None = None) -> None:
        """Raises `InputError` with the cause if the job fails. `python` is that of another environment."""
        output = task.job.output
        # A user's code may leave anything behind in a process, and its fit is watched from its first import.
        own_methods = frozenset(name for name in found_in(task.job, MethodName) if ":" in name)
        idle = [] if own_methods and isinstance(task.job, Fit) else self._idle[threads, own_methods]
        try:
            pool, messages = idle.pop()
        except IndexError:
            pool, messages = _new_worker(threads)
        try:
            future = pool.submit(_run_logged, task, python)
            for line in iter(messages.recv, None):
                if line.startswith("\r"):
                    self._console.progress(output, line[1:])
                else:
                    self._console.say(line)
            cause, is_heavy = future.result()
        except (EOFError, BrokenExecutor):
            cause = f"the process that was making {output} was killed, perhaps for lack of memory"
            is_heavy = True
            with Path(log_of(output)).open("a", encoding="utf-8") as log:
                print(ERROR_PREFIX + cause, file=log)
        self._console.ended(output)
        if not is_heavy:  # a pool that nothing holds ends its process
            idle.append((pool, messages))
        if cause:
            raise InputError(cause)


def failure_of(output: str, since: float = 0) -> str | None:
    """Why the job last failed, if it did. Its log has that, also if it ran on a cluster."""
    log = Path(log_of(output))
    text = log.read_text(encoding="utf-8", errors="replace") if log.is_file() and log.stat().st_mtime >= since else ""
    return text.rpartition(ERROR_PREFIX)[2].strip() if ERROR_PREFIX in text else None


def _new_worker(threads: int) -> tuple[ProcessPoolExecutor, Connection]:
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "debiaslab.stages.plan"])
    os.environ["PYTHONSAFEPATH"] = "1"  # or a user's tokenize.py in the working folder would stand for Python's
    forkserver.ensure_running()
    os.environ.pop("PYTHONSAFEPATH", None)
    ours, theirs = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(1, context)
    pool.submit(_set_up, threads, theirs).result()
    theirs.close()
    return pool, ours


# The rest runs in a worker.


def _set_up(threads: int, messages: Connection) -> None:
    gc.set_threshold(200_000)  # the default collector takes a quarter of the time of large imports
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, str(threads)))
    os.environ.pop("PYTHONSAFEPATH", None)
    threadpool_limits(threads)  # for the libraries that are loaded already
    threading.Thread(target=_end_with_the_run, daemon=True).start()
    sys.stdout = open(1, "w", buffering=1, encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
    sys.stderr = _Messages(messages)
    warnings.showwarning = lambda message, *_, **__: print(f"warning: {message}", file=sys.stderr)


def _run_logged(task: Task, python: str | None) -> tuple[str | None, bool]:
    """The cause of the job's failure, and whether this process now holds too much to stay idle."""
    output = task.job.output
    cause = None
    messages = sys.stderr
    log = Path(log_of(output))
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("wb") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    started = time.monotonic()
    cpu_before = sum(os.times()[:4])
    try:
        with warnings.catch_warnings():  # which also forgets those that earlier jobs have shown
            if python:
                _run_elsewhere(task, python)
            else:
                task.run()
        if task.job.HEAVY:
            _record_usage(output, time.monotonic() - started, sum(os.times()[:4]) - cpu_before)
    except (InputError, OSError) as error:
        cause = str(error)
    except (Exception, SystemExit) as error:
        print(traceback.format_exc())
        cause = f"{error!r} (the traceback is in {log})"
    finally:
        messages.end_job()  # type: ignore[union-attr]
    if cause:
        print(ERROR_PREFIX + cause)
    memory = psutil.Process().memory_info()
    torch = sys.modules.get("torch")
    holds_gpu = bool(torch and torch.cuda.is_initialized())
    return cause, holds_gpu or memory.rss - getattr(memory, "shared", 0) > MOST_IDLE_BYTES


def _run_elsewhere(task: Task, python: str) -> None:
    folders = pickle.dumps([str(PACKAGE.parent), *sys.path])
    if subprocess.run([python, "-P", "-c", STEP], input=folders + pickle.dumps(task)).returncode:
        raise InputError(failure_of(task.job.output) or f"{python} failed; see {log_of(task.job.output)}")


def _record_usage(output: str, seconds: float, cpu_seconds: float) -> None:
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    write_text(usage_of(output), f"s\tcpu_time\tmax_rss\n{seconds:.2f}\t{cpu_seconds:.2f}\t{megabytes:.0f}\n")


def _end_with_the_run() -> None:
    """A job that outlived a killed run would write beside the next one."""
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(0)


class _Messages(io.TextIOBase):
    """Standard error. Its lines go to the log and to the user. It poses as a terminal, so that tqdm draws its bars."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._line = ""
        self._process = os.getpid()
        self._lock = threading.RLock()  # tqdm also draws from a thread of its own

    def write(self, text: str) -> int:
        if os.getpid() != self._process:  # a method's own subprocess must not speak on our connection
            return sys.stdout.write(text)
        if "%|" in text:
            self._send("\r" + "".join(text.strip().split("|")[::2]))
        elif "\r" not in text and "\x1b" not in text:
            *lines, self._line = (self._line + text).split("\n")
            for line in filter(str.strip, lines):
                print(line)
                self._send(line)
        return len(text)

    def end_job(self) -> None:
        self._send(None)

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def _send(self, message: str | None) -> None:
        with self._lock:
            self._connection.send(message)
