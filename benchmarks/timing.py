"""Timing, for both sides of a comparison."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np


def timed(job: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    """The median seconds of `job`, and its last result."""
    seconds = []
    for _ in range(repeats):
        result = None  # freeing the last one is not part of the job
        started = time.perf_counter()
        result = job()
        seconds.append(time.perf_counter() - started)
    return median(seconds), result


def timed_peer(function: str, repeats: int, folder: Path, **arguments: Any) -> tuple[float, Any]:
    """The same for a function of peers.py, run in its own environment."""
    python = ".venv-allennlp/bin/python" if function.startswith("allennlp") else ".venv-peers/bin/python"
    script, out = Path(__file__).with_name("peers.py"), folder / "peer.npz"
    command = [python, script, function, str(repeats), json.dumps(arguments, default=str), out]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    with np.load(out) as result:
        return float(result["seconds"]), result["answer"]
