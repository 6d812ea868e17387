"""Costly results by their keys, for all studies of a folder.

Snakemake deletes a job's outputs before it runs the job, so they are hard links to the files here. Its own `cache:`
would not do: that hashes a rule's text and the jobs upstream, where we need the imported code and the inputs' content.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io.atomic import scratch
from debiaslab.io.hashing import file_hash
from debiaslab.stages.keys.content import content_hash
from debiaslab.study.paths import CACHE


@dataclass(frozen=True)
class Cache:
    """The cache as one job sees it."""

    key: str
    sources: dict[str, str]  # the hash of each file of data or code that went into the job's key
    forced: bool = False  # the user asked for the job again, so nothing that is kept counts

    def fetch(self, kind: str, make: Callable[[Path], object], key: str | None = None) -> Path:
        """The file that is kept under the job's key, or under `key`. If there is none, `make` writes it.

        A file is named by its own hash, so that a damaged one is made again.
        """
        folder = Path(CACHE, kind, key or self.key)
        print(f"kept in {folder}")
        kept = list(folder.glob("*"))
        for path in [] if self.forced else kept:
            if path.name == content_hash(path):
                print("it was there already")
                return path
        with scratch(folder) as temporary:
            make(made := temporary / "result")
            if key is None:  # a key of the job's own is made of what it holds in memory
                self.require_unchanged()
            for path in kept:
                path.unlink(missing_ok=True)
            folder.mkdir(exist_ok=True)
            return made.replace(folder / file_hash(made))

    def require_unchanged(self) -> None:
        """Otherwise a result of the new content would be filed under the key of the old."""
        for path, digest in self.sources.items():
            if content_hash(path) != digest:
                raise InputError(f"{path} was changed during the run; run the command again")
