"""Hashes that identify data."""

import hashlib
import json
from pathlib import Path
from typing import Any

from debiaslab.embedding import Array


def file_hash(path: str | Path) -> str:
    """The file's SHA-256."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def value_hash(value: Any) -> str:
    """The SHA-256 of a JSON value, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def array_hash(array: Array) -> str:
    return value_hash([str(array.dtype), array.shape, hashlib.sha256(array.tobytes()).hexdigest()])
