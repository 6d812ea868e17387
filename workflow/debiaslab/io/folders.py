"""What a folder holds."""

import os
from pathlib import Path


def visible_files(folder: Path) -> list[Path]:
    """Those in and below it, in order of name, with any broken links. A linked folder is entered, but only once."""
    files: list[Path] = []
    entered = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (place := os.path.realpath(parent)) in entered:
            folders.clear()
            continue
        entered.add(place)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += (Path(parent, name) for name in names if not name.startswith("."))
    return sorted(files)
