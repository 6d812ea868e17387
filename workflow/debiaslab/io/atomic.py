"""Write files so that they appear whole or not at all."""

import glob
import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

ABANDONED_AFTER_SECONDS = 3600
SCRATCH = ".debiaslab.partial"  # only `scratch` gives a folder this suffix


@contextmanager
def scratch(beside: str | Path) -> Iterator[Path]:
    """A temporary folder on the same disk as a file. After a kill, it is known by its name and removed."""
    path = Path(beside)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(SCRATCH, f".{path.name}.", path.parent) as folder:
        yield Path(folder)


@contextmanager
def atomic(path: str | Path) -> Iterator[Path]:
    """Yield a temporary path, which replaces `path` if the block ends without an error."""
    path = Path(path)
    for partial in path.parent.glob(f".{glob.escape(path.name)}.*{SCRATCH}"):
        with suppress(FileNotFoundError):
            if time.time() - partial.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                shutil.rmtree(partial, ignore_errors=True)
    with scratch(path) as folder:
        yield folder / path.name
        move_whole(folder / path.name, path)


def move_whole(partial: Path, path: Path) -> None:
    with partial.open("rb") as file:
        os.fsync(file.fileno())
    partial.replace(path)


def link(source: str | Path, path: str | Path) -> None:
    """Give a file a second name, or copy it where the disk cannot."""
    with atomic(path) as partial:
        try:
            partial.hardlink_to(source)
        except OSError:
            shutil.copy2(source, partial)


def write_text(path: str | Path, text: str) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: str | Path, content: Any) -> None:
    write_text(path, json.dumps(content, indent=1, ensure_ascii=False, allow_nan=False) + "\n")
