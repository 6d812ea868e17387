"""Do the job that arrives as JSON on standard input."""

import atexit
import gc
import inspect
import json
import sys
import traceback
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any, TextIO

from debiaslab.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--log", type=Path, required=True, help="gets a copy of what is printed")
    parser.add_argument(
        "--options", type=json.loads, default={}, help="arguments that do not affect the result, as JSON"
    )
    parser.add_argument("--import-from", action="append", default=[], help="a folder that holds a study's own methods")


def run(arguments: Namespace) -> None:
    # Many jobs are mostly imports, of which the default collector takes a quarter, and as much again at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    job = json.load(sys.stdin)
    sys.path += arguments.import_from
    module, name = job["step"].split(".")
    with (
        arguments.log.open("w", encoding="utf-8", errors="replace", buffering=1) as log,
        redirect_stdout(_Tee(sys.stdout, log)),
        redirect_stderr(_Tee(sys.stderr, log)),
    ):
        try:
            step = getattr(import_module(f"debiaslab.cli.steps.{module}"), name)
            key = {"key": job["key"]} if "key" in inspect.signature(step).parameters else {}
            step(**job["arguments"], **arguments.options, **key)
        except (InputError, OSError) as error:
            print(f"debiaslab: {error}", file=log)
            raise
        except Exception as error:
            print(f"{traceback.format_exc()}debiaslab: {error!r} (the traceback is in {arguments.log})", file=log)
            raise


class _Tee:
    """Copies text to the log, but not the redrawing of progress bars."""

    def __init__(self, stream: TextIO, log: TextIO) -> None:
        self._stream, self._log = stream, log

    def write(self, text: str) -> int:
        if "\r" not in text and "\x1b" not in text:
            self._log.write(text)
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
