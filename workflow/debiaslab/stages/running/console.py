"""What a run prints: its progress, the time left on long jobs, warnings and errors."""

import shutil
import sys
import threading
import time
from pathlib import PurePath

SECONDS_BETWEEN_LINES = 30
LONG_JOB_SECONDS = 3


class Console:
    """On a terminal the progress is redrawn in place. Into a file it is written now and then."""

    def __init__(self) -> None:
        self.silent = False
        self._lock, self._live = threading.RLock(), sys.stderr.isatty()
        self._steps, self._said = "", set[str]()
        self._jobs: dict[str, tuple[float, str]] = {}  # by output: when it first reported, and its latest report
        self._lines_drawn, self._written_at = 0, time.monotonic()

    def say(self, text: str) -> None:
        """Once, because many jobs may have the same thing to say."""
        with self._lock:
            if text not in self._said:
                self._said.add(text)
                self._show([text], self._status() if self._live else [])

    def steps(self, done: int, total: int) -> None:
        with self._lock:
            self._steps = f"{done} of {total} steps done"
            self._refresh()

    def job(self, output: str, progress: str | None) -> None:
        """None once it has ended."""
        with self._lock:
            started, _ = self._jobs.pop(output, (time.monotonic(), ""))
            if progress:
                self._jobs[output] = started, progress
                self._refresh()

    def finish(self) -> None:
        """Leave the count of steps standing."""
        with self._lock:
            steps, self._steps, self._jobs = self._steps, "", {}
            self._show([steps] if steps else [], [])

    def _refresh(self) -> None:
        if self._live:
            self._show([], self._status())
        elif time.monotonic() - self._written_at > SECONDS_BETWEEN_LINES:
            self._written_at = time.monotonic()
            self._show(self._status(), [])

    def _status(self) -> list[str]:
        long_jobs = [
            f"  {'/'.join(PurePath(output).with_suffix('').parts[2:])}: {progress}"
            for output, (started, progress) in sorted(self._jobs.items())
            if time.monotonic() - started > LONG_JOB_SECONDS
        ]
        return [self._steps, *long_jobs] if self._steps else long_jobs

    def _show(self, lasting: list[str], passing: list[str]) -> None:
        if self.silent:
            return
        width, height = shutil.get_terminal_size()
        passing = [line[: width - 1] for line in passing[: height - 1]]
        erase = f"\x1b[{self._lines_drawn}F\x1b[J" if self._lines_drawn else ""
        self._lines_drawn = len(passing)
        print(erase, *(f"{line}\n" for line in lasting + passing), sep="", end="", file=sys.stderr, flush=True)
