"""The file in which a training saves its state now and then, so that a killed job loses only minutes."""

import time
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.io.arrays import Format, load_arrays, save_arrays


@dataclass
class CheckpointFile:
    """`identity` stands for the data, settings and code. A file that was written under another one is not resumed."""

    path: Path
    identity: str
    every_seconds: float
    _saved_at: float = field(default_factory=time.monotonic)

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._saved_at >= self.every_seconds

    def save(self, format: Format, arrays: Mapping[str, Array], details: Mapping[str, Any]) -> None:
        save_arrays(self.path, format, arrays, {"identity": self.identity, **details})
        self._saved_at = time.monotonic()

    def load(self, format: Format) -> tuple[dict[str, Array], dict[str, Any]] | None:
        """What was saved, or None if training must start over."""
        if not self.path.exists():
            return None
        try:
            arrays, details = load_arrays(self.path, format)
        except InputError:
            warnings.warn(f"{self.path} cannot be read, so training starts over", stacklevel=2)
            return None
        return (arrays, details) if details.pop("identity") == self.identity else None
