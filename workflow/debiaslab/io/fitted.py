"""Fitted methods on disk."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.errors import InputError
from debiaslab.io.arrays import Format, load_arrays, save_arrays

FORMAT = Format("fitted method", 1)


def write_fitted(path: str | Path, name: str, settings: dict[str, Any], learned: dict[str, Any]) -> None:
    """Store a class's name, its constructor's arguments and its learned attributes."""
    arrays = {
        key: value for key, value in learned.items() if isinstance(value, np.ndarray) and value.dtype.kind in "biuf"
    }
    rest = {"settings": settings, "learned": {key: value for key, value in learned.items() if key not in arrays}}
    plain = {part: {key: _plain(name, key, value) for key, value in items.items()} for part, items in rest.items()}
    save_arrays(path, FORMAT, arrays, {"class": name, **plain})


def read_fitted(path: str | Path) -> tuple[str, dict[str, Any], dict[str, Any]]:
    """What `write_fitted` was given."""
    arrays, details = load_arrays(path, FORMAT)
    return details["class"], details["settings"], details["learned"] | arrays


def _plain(name: str, key: str, value: Any) -> Any:
    try:
        plain = json.loads(json.dumps(value, default=lambda x: x.tolist(), allow_nan=False))
        if isinstance(value, dict) and set(plain) != set(value):
            raise TypeError("JSON would turn the keys into text")
    except (TypeError, AttributeError, ValueError):
        raise InputError(f"cannot save {name}.{key}: it must be a NumPy array or a finite JSON value") from None
    return plain
