"""Which results are current. Beside each job's output, a hidden stamp holds the key under which it was made."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from debiaslab.errors import abridged
from debiaslab.io.atomic import write_text
from debiaslab.stages.job import File, Job
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.keys.digest import Digest

STAMPS = ".*.key"


class Stamp(BaseModel):
    format_version: Literal[1, 2, 3] = 3
    key: str
    outputs: list[str] = []  # their hashes, so that one which was deleted to save space need not be made again
    paths: list[str] = []  # where they were written. Versions 1 and 2 lack this, so their files are never tidied away.
    # The hashes of two parts of the key, only to tell the user which has changed. Version 1 lacks them.
    inputs: list[str] = []
    code: list[str] = []

    @property
    def written(self) -> dict[str, str]:
        return dict(zip(self.paths, self.outputs, strict=False))


@dataclass(frozen=True)
class Task:
    """A job with its keys, ready to be run in any process."""

    job: Job
    stamp: Stamp
    cache: Cache

    def run(self) -> None:
        self.job.run(self.cache)
        self.cache.require_unchanged()
        self.stamp.outputs = [content_hash(path) for path in self.job.outputs]
        write_text(stamp_path(self.job.output), self.stamp.model_dump_json())


def task_of(job: Job, *, forced: bool = False) -> Task:
    """Call it once the job's inputs are there."""
    digest = Digest(content_hash, job.UNTRACKED)
    stamp = Stamp(key=digest.of(job), paths=job.outputs, inputs=list(digest.files.values()), code=list(digest.code))
    cache_key = stamp.key if job.decisive is job else digest.of(job.decisive)
    dates = {path: date for code in digest.code.values() for path, date in code.dates.items()}
    return Task(job, stamp, Cache(cache_key, digest.files, forced, dates))


class Stamps:
    """Judges the jobs of one plan, by the files as they were when it was first asked about each."""

    def __init__(self, jobs: dict[str, Job]) -> None:
        self._jobs = jobs
        self._hashes = dict[str, str]()
        self.why_outdated = cache(self._why_outdated)

    def is_current(self, job: Job) -> bool:
        """Whether running it, and all above it, would give what it gave before. Its outputs may have been deleted."""
        return self.why_outdated(job.output) is None

    def makers(self, job: Job) -> list[Job]:
        return [self._jobs[path] for path in job.inputs if path in self._jobs]

    def _why_outdated(self, output: str) -> str | None:
        job = self._jobs[output]
        stamp = read_stamp(stamp_path(output))
        reason = self._difference(job, stamp) if stamp else _why_unstamped(job)
        return None if reason and job.is_supplied(stamp is not None) else reason

    def _difference(self, job: Job, stamp: Stamp) -> str | None:
        for maker in self.makers(job):
            if reason := self.why_outdated(maker.output):
                return reason
        digest = Digest(self._hash_of, job.UNTRACKED)
        if digest.of(job) != stamp.key:
            if list(digest.code) != stamp.code:
                return "the code or a package has changed"
            files = [path for path, now in digest.files.items() if now not in stamp.inputs]
            return f"{abridged(files, 3) or 'a setting'} has changed"
        if others := job.other_changes():
            return f"{abridged(others, 3)} has changed"
        for path, stamped in zip(job.outputs, stamp.outputs, strict=True):
            self._hashes[path] = content_hash(path) if Path(path).exists() else stamped
            if self._hashes[path] != stamped and not job.EDITABLE:
                return f"{path} has been overwritten"
        return None

    def _hash_of(self, path: File) -> str:
        if path not in self._hashes:
            self._hashes[path] = content_hash(path)
        return self._hashes[path]


def _why_unstamped(job: Job) -> str:
    """What is parsed from a file is named after its content, so a changed file leads to a job that never ran."""
    if job.inputs and job.output.startswith("resources/"):
        return f"{job.inputs[0]} has changed, or must be read again"
    return "a result has no key"


def stamp_path(output: str) -> Path:
    return Path(output).with_name(STAMPS.replace("*", Path(output).name))


def read_stamp(path: Path) -> Stamp | None:
    try:
        return Stamp.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None
