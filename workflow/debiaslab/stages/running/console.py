"""What a run prints of its jobs: their warnings, and now and then how far they are."""

import sys
import time
from dataclasses import dataclass, field
from pathlib import PurePath


@dataclass
class Console:
    steps: int = 0  # in all, if the run has said so
    done: int = 0
    silent: bool = False
    _said: set[str] = field(default_factory=set)
    _running: dict[str, str] = field(default_factory=dict)  # each job's latest progress bar
    _began: float = field(default_factory=time.monotonic)
    _next_line: float = 10

    def say(self, text: str) -> None:
        """Once, because many jobs may have the same thing to say."""
        if text not in self._said and not self.silent:
            self._said.add(text)
            sys.stderr.write(f"{text}\n")

    def progress(self, output: str, bar: str) -> None:
        name = "/".join(PurePath(output).with_suffix("").parts[2:])
        self._running[output] = f"\n  {name}: {bar}"
        self._report()

    def ended(self, output: str) -> None:
        self._running.pop(output, None)
        self.done += 1
        self._report()

    def _report(self) -> None:
        """Every ten seconds at first, and every ten minutes in a run of hours."""
        elapsed = time.monotonic() - self._began
        if self.steps and elapsed > self._next_line:
            self._next_line = elapsed + min(10 + elapsed / 20, 600)
            self.say(f"{self.done} of {self.steps} steps done{''.join(self._running.values())}")
