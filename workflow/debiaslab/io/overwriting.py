"""The check that a command writes over none of its inputs, and no output over another."""

import os
from collections.abc import Iterable
from itertools import permutations, product
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io.folders import visible_files


def refuse_overwriting(outputs: Iterable[str | Path | None], inputs: Iterable[str | Path | None]) -> None:
    """Call this before anything is written. A folder stands for all that it holds, and None for an unused option.

    Links and other spellings of a path are seen through. A new file in an input's folder loses nothing, so it passes.
    """
    written = _resolved(outputs)
    for output, other in permutations(written, 2):
        if output.is_relative_to(other):
            raise InputError(f"one output would be written over another, at {other}; give each a place of its own")
    for output, source in product(filter(Path.exists, written), _resolved(inputs)):
        for read in filter(Path.exists, _resolved([source, *visible_files(source)])):
            if _is_within(read, output) or _is_within(output, read):
                raise InputError(f"{output} is the input {source}, or holds it, or is part of it; write elsewhere")


def _resolved(paths: Iterable[str | Path | None]) -> list[Path]:
    return [Path(os.path.realpath(path)) for path in paths if path]  # Path.resolve raises at a loop of links


def _is_within(path: Path, place: Path) -> bool:
    """Whether `path` is `place` or lies in it. Names cannot tell, with hard links or a disk that ignores case."""
    return any(map(place.samefile, [path, *path.parents]))
