"""Which results are current. Beside each job's output, a hidden stamp holds the key under which it was made."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from debiaslab.io.atomic import write_text
from debiaslab.stages.job import File, Job
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.code import CodeReader
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.keys.digest import Digest

STAMPS = ".*.key"


class Stamp(BaseModel):
    format_version: Literal[1] = 1
    key: str
    outputs: list[str]  # their hashes, so that one which was deleted to save space need not be made again


@dataclass(frozen=True)
class Order:
    """A job with its keys, ready to be done in any process."""

    job: Job
    key: str
    cache: Cache

    def carry_out(self) -> None:
        self.cache.require_unchanged()
        self.job.run(self.cache)
        self.cache.require_unchanged()
        stamp = Stamp(key=self.key, outputs=[content_hash(path) for path in self.job.outputs])
        write_text(_stamp_path(self.job), stamp.model_dump_json())


class Stamps:
    """Judges the jobs of one plan. `is_current` speaks of the files as they were when it was first asked."""

    def __init__(self, jobs: dict[str, Job], code: CodeReader) -> None:
        self._jobs, self._code = jobs, code
        self._current: dict[str, bool] = {}
        self._hashes: dict[str, str] = {}
        self._read: set[str] = set()

    def is_current(self, job: Job) -> bool:
        """Whether running it, and all above it, would give what it gave before. Its outputs may have been deleted."""
        if job.output not in self._current:
            self._current[job.output] = self._matches_its_stamp(job) or job.is_supplied(_stamp_path(job).exists())
        return self._current[job.output]

    def read_code(self, job: Job) -> None:
        """Call it before any worker imports that code. An edit during the run is then noticed, and never mixed in."""
        if job.output not in self._read:
            self._read.add(job.output)
            Digest(lambda path: "", self._code, job.UNTRACKED).of(job)

    def makers(self, job: Job) -> list[Job]:
        return [self._jobs[path] for path in job.inputs if path in self._jobs]

    def order(self, job: Job, *, forced: bool = False) -> Order:
        """Call it once the job's inputs are there."""
        digest = Digest(content_hash, self._code, job.UNTRACKED)
        key = digest.of(job)
        cache_key = key if job.decisive is job else digest.of(job.decisive)
        return Order(job, key, Cache(cache_key, digest.sources, forced))

    def _matches_its_stamp(self, job: Job) -> bool:
        try:
            stamp = Stamp.model_validate_json(_stamp_path(job).read_bytes())
        except (OSError, ValidationError):
            return False
        if not all(map(self.is_current, self.makers(job))):
            return False
        if stamp.key != Digest(self._hash_of, self._code, job.UNTRACKED).of(job):
            return False
        for path, stamped in zip(job.outputs, stamp.outputs, strict=True):
            self._hashes[path] = content_hash(path) if Path(path).exists() else stamped
        return job.EDITABLE or [self._hashes[path] for path in job.outputs] == stamp.outputs

    def _hash_of(self, path: File) -> str:
        if path not in self._hashes:
            self._hashes[path] = content_hash(path)
        return self._hashes[path]


def _stamp_path(job: Job) -> Path:
    return Path(job.output).with_name(STAMPS.replace("*", Path(job.output).name))
