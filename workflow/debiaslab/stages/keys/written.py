"""Remove or replace a file only if a stamp says that we wrote it, and it is unchanged."""

import glob
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from debiaslab.errors import abridged
from debiaslab.io.atomic import link, scratch, write_text
from debiaslab.io.folders import visible_files
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.keys.stamps import STAMPS, Stamp, read_stamp

DRAWN = ".drawn.key"  # the stamp of the files in a folder that were written as no job's output


def remove_written(folder: Path, is_wanted: Callable[[str], bool]) -> None:
    """Remove the unwanted files that were written at their very path in `folder`. No link is followed."""
    if folder.resolve() != folder.absolute():
        return
    for file, stamp in _stamps_in(folder):
        unwanted = {x: digest for x, digest in stamp.written.items() if Path(x).parent == folder and not is_wanted(x)}
        with suppress(OSError):  # the folder is not empty, or another job is tidying it
            for path, digest in unwanted.items():
                if Path(path).is_file() and not Path(path).is_symlink() and content_hash(path) == digest:
                    Path(path).unlink()
            if unwanted and unwanted == stamp.written:
                file.unlink()
                folder.rmdir()


def keep_edited(paths: Iterable[Path]) -> None:
    """Rename those of these files that are not as we wrote them, since they are about to be replaced."""
    kept = []
    for path in filter(Path.is_file, paths):
        digest = content_hash(path)
        if not any(digest in stamp.outputs for _, stamp in _stamps_in(path.parent)):
            names = (Path(f"{path}.kept{number or ''}") for number in count())
            free = next(name for name in names if not os.path.lexists(name) or _holds(name, digest))
            kept.append(str(path.replace(free)))
    if kept:
        print(f"Kept under another name, as edited or of unknown origin: {abridged(kept)}", file=sys.stderr)


def write_together(folder: Path, write: Callable[[Path], object]) -> list[Path]:
    """Let `write` fill a scratch folder. Only then do its files take their places in `folder`, which are returned."""
    with scratch(folder / "together") as temporary:
        write(temporary)
        files = {folder / file.relative_to(temporary): file for file in visible_files(temporary)}
        keep_edited(path for path, file in files.items() if not _holds(path, content_hash(file)))
        for path, file in files.items():
            link(file, path)
    return list(files)


def record_drawn(paths: list[Path], *, removable: bool) -> None:
    """Stamp files that no job stamps. One that is not `removable` is recorded without its folder, so it stays."""
    for folder in {path.parent for path in paths}:
        earlier = read_stamp(folder / DRAWN)
        written = earlier.written if earlier else {}
        written |= {str(x) if removable else x.name: content_hash(x) for x in paths if x.parent == folder}
        write_text(folder / DRAWN, Stamp(key="", paths=list(written), outputs=list(written.values())).model_dump_json())


def _stamps_in(folder: Path) -> list[tuple[Path, Stamp]]:
    # Unlike Path.glob, this allows for a scratch folder that has just gone.
    files = [folder / name for name in glob.glob(STAMPS, root_dir=folder)]  # noqa: PTH207
    return [(file, stamp) for file in files if (stamp := read_stamp(file))]


def _holds(path: Path, digest: str) -> bool:
    return path.is_file() and content_hash(path) == digest
