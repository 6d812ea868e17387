"""What all jobs share.

A job is a frozen dataclass. Its fields are all that it reads: files, settings, and objects that hold those. They and
its code make its key, so a job must take nothing from anywhere else.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Annotated, Any, ClassVar, TypeVar

from debiaslab.stages.keys.cache import Cache
from debiaslab.study.model import Device, Study

T = TypeVar("T")
# A field that cannot change the result, and so stays out of the key: a place, a name for messages, a mirror.
Incidental = Annotated[T, "incidental"]


class File(str):
    """The path of a file or folder that a job reads. Its content enters the key, and its path does not."""


@dataclass(frozen=True, kw_only=True)
class Job(ABC):
    PATH: ClassVar[str]  # the pattern of `output`
    BESIDE: ClassVar[tuple[str, ...]] = ()  # further outputs: another suffix for `output`, or a name in its folder
    HEAVY: ClassVar[bool] = False  # its time and memory are recorded
    UNTRACKED: ClassVar[tuple[str, ...]] = ()  # packages of ours whose code stays out of the key
    EDITABLE: ClassVar[bool] = False  # a user may put other content in place of its outputs

    output: Incidental[str]
    checks: Incidental[tuple[str, ...]] = ()  # outputs of jobs that must have passed first
    disk: Incidental[int] = 0  # bytes that it will write, where that is known and large

    @abstractmethod
    def run(self, cache: Cache) -> None:
        """Write the outputs."""

    @property
    def outputs(self) -> list[str]:
        path = PurePath(self.output)
        return [self.output, *(str(path.with_suffix(x) if x[0] == "." else path.with_name(x)) for x in self.BESIDE)]

    @cached_property
    def inputs(self) -> list[File]:
        return list(dict.fromkeys(found_in(self, File)))

    @property
    def decisive(self) -> object:
        """The part of the job that decides its costly result. `Cache.key` is made of it."""
        return self

    def other_changes(self) -> list[str]:
        """What has changed since it ran, among things that could not be known beforehand and so are not in its key."""
        return []

    def is_supplied(self, stamped: bool) -> bool:
        """Whether its output counts as current whatever its key, because a user may have put it there."""
        return False


@dataclass(frozen=True, kw_only=True)
class ModelJob(Job):
    """One that trains or runs a neural network."""

    HEAVY = True

    device: Incidental[Device]


@dataclass(eq=False)
class Planner:
    """The study that is being planned, and its jobs so far, by each of their outputs."""

    name: str
    study: Study
    mirror: str | None = None
    offline: bool = False
    encodes_on_cpu: bool = False
    jobs: dict[str, Job] = field(default_factory=dict)
    own_files: list[str] = field(default_factory=list)  # those that the study names by their paths

    def path(self, pattern: str, **parts: object) -> str:
        return pattern.format(study=self.name, **parts)

    def add(self, job: Job) -> File:
        for output in job.outputs:
            self.jobs.setdefault(output, job)
        return File(job.output)


def found_in(value: Any, kind: type[T]) -> Iterator[T]:
    """The objects of one kind within nested dataclasses, dictionaries and lists."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            if type(item) is not str:  # most are the words of lists
                yield from found_in(item, kind)
    elif is_dataclass(value):
        yield from found_in([getattr(value, part.name) for part in fields(value)], kind)
