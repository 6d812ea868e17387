"""Costly results by their keys, for all studies of a folder.

Snakemake deletes a job's outputs before it runs the job, so they are hard links to the files here. Its own `cache:`
would not do: that hashes a rule's text and the jobs upstream, where we need the imported code and the inputs' content.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io.arrays import Format, load_arrays
from debiaslab.io.atomic import scratch
from debiaslab.io.hashing import file_hash
from debiaslab.stages.keys.content import content_hash
from debiaslab.study.paths import CACHE


@dataclass(frozen=True)
class Cache:
    """The cache as one job sees it."""

    key: str
    sources: dict[str, str] = field(default_factory=dict)  # the hash of each file of data that went into the job's key
    forced: bool = False  # the user asked for the job again, so nothing that is kept counts
    code_dates: dict[str, int] = field(default_factory=dict)

    def find(self, kind: str, key: str) -> Path | None:
        return None if self.forced else next(_sound_files(Path(CACHE, kind, key)), None)

    def fetch(self, kind: str, make: Callable[[Path], object], key: str | None = None) -> Path:
        """The file that is kept under the job's key, or under `key`. If there is none, `make` writes it."""
        folder = Path(CACHE, kind, key or self.key)
        print(f"kept in {folder}")
        earlier = set(_sound_files(folder))  # only these may go: a job beside this one may file the same key
        if earlier and not self.forced:
            print("it was there already")
            return min(earlier)
        with scratch(folder) as temporary:
            made = temporary / "result"
            make(made)
            if key is None:  # a key of the job's own is made of what it holds in memory
                self.require_unchanged()
            folder.mkdir(exist_ok=True)
            kept = made.replace(folder / file_hash(made))
        for path in earlier - {kept}:
            path.unlink(missing_ok=True)
        return kept

    def require_unchanged(self) -> None:
        """Otherwise a result of the new content would be filed under the key of the old."""
        changed = [path for path, digest in self.sources.items() if content_hash(path) != digest]
        changed += [path for path, date in self.code_dates.items() if Path(path).stat().st_mtime_ns != date]
        if changed:
            raise InputError(f"{changed[0]} was changed during the run; run the command again")


def _sound_files(folder: Path) -> Iterator[Path]:
    """A file is named by its own hash, so that neither a damaged one counts nor a user's."""
    return (path for path in sorted(folder.glob("*")) if path.name == content_hash(path))


@contextmanager
def checkpoint_for(key: str, path: Path, format: Format) -> Iterator[None]:
    """Keep the checkpoint of the training with this key at `path` until the block has finished that training.

    One of another training that lay there is renamed after its own key, and so is found when that one comes back.
    """
    with suppress(InputError):  # there is none, or it is damaged
        other = load_arrays(path, format)[1]["identity"]
        path.replace(path.with_stem(other))
    with suppress(FileNotFoundError):
        path.with_stem(key).replace(path)
    yield
    path.unlink(missing_ok=True)
