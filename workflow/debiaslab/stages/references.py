"""The lists, files and vectors that settings refer to. `resolved` plans them, and `read` opens them in a job."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from debiaslab.errors import InputError, require_known
from debiaslab.io.lists import EVERY_CELL, read_matrix, read_pairs, read_words
from debiaslab.stages.job import File, Incidental, Planner
from debiaslab.stages.sources import plan_file
from debiaslab.study.manifest import manifest
from debiaslab.study.model import WordList
from debiaslab.wordlists import all_printed

Item = str | tuple[str, str]


class Reference(ABC):
    @abstractmethod
    def read(self) -> Any:
        """What a method or a measure is given in its place."""

    @abstractmethod
    def described(self) -> Any:
        """Where it came from, for a cell's record."""


@dataclass(frozen=True)
class SmallFile(Reference):
    """A list or a benchmark."""

    path: File
    telling: str  # the part of its name that its reader goes by: a list's suffix, or a benchmark's whole name
    name: Incidental[str]
    published_sha256: Incidental[str | None]  # that of the file which the papers used
    column: str | int | None = None

    def read(self) -> str:
        return str(self.path)

    def items(self, pairs: bool) -> list[Item]:
        if pairs and self.column is not None:
            raise InputError(f"{self.path}: a list of pairs takes no `column`")
        return list(read_pairs(self.path) if pairs else read_words(self.path, self.column))

    def described(self) -> str:
        file = self.name if self.path.endswith(self.name) else f"{self.path} in place of {self.name}"
        return file if self.column in (None, EVERY_CELL) else f"column {self.column} of {file}"


@dataclass(frozen=True)
class Written:
    """Items that stand in the study, or in a printed list."""

    words: tuple[Item, ...]
    printed_as: Incidental[str | None] = None

    def items(self, pairs: bool) -> list[Item]:
        return list(self.words)

    def described(self) -> object:
        return f"printed list {self.printed_as}" if self.printed_as else {"words": self.words}


@dataclass(frozen=True)
class Joined:
    parts: list["Items"]
    without: list["Items"]

    def items(self, pairs: bool) -> list[Item]:
        dropped = {item for part in self.without for item in part.items(pairs)}
        return [item for part in self.parts for item in part.items(pairs) if item not in dropped]

    def described(self) -> object:
        parts, without = ([part.described() for part in each] for each in (self.parts, self.without))
        return {"join": parts, "without": without} if without else parts


Items = SmallFile | Written | Joined


@dataclass(frozen=True)
class NamedList(Reference):
    source: Items
    pairs: bool
    name: Incidental[str]

    def read(self) -> list[Item]:
        items = self.source.items(self.pairs)
        if any(isinstance(item, str) == self.pairs for item in items):
            raise InputError(f"the list {self.name} must hold {'pairs of words' if self.pairs else 'words, not pairs'}")
        return items

    def described(self) -> object:
        return self.source.described()


@dataclass(frozen=True)
class Vector(Reference):
    file: SmallFile
    row: int

    def read(self) -> list[float]:
        matrix = read_matrix(self.file.path)
        if self.row not in range(len(matrix)):
            raise InputError(f"{self.file.path} has no row {self.row}; rows count from 0")
        return matrix[self.row].tolist()

    def described(self) -> str:
        return f"row {self.row} of {self.file.described()}"


def read(settings: Any) -> Any:
    return replaced(settings, lambda reference: reference.read())


def described(settings: Any) -> Any:
    return replaced(settings, lambda reference: reference.described())


def replaced(value: Any, by: Callable[[Reference], Any]) -> Any:
    if isinstance(value, dict):
        return {key: replaced(item, by) for key, item in value.items()}
    if isinstance(value, list):
        return [replaced(item, by) for item in value]
    return by(value) if isinstance(value, Reference) else value


def resolved(planner: Planner, value: Any, place: str) -> Any:
    """Settings as a study writes them, with a `Reference` for each list, file and vector that they name."""
    match value:
        case {"list": str(role)} | {"pairs": str(role)}:
            items = _role(planner, role, place)
            more, less = ([_role(planner, x, place) for x in value.get(key, ())] for key in ("with", "without"))
            if more or less:
                items = Joined([items, *more], less)
            return NamedList(items, "pairs" in value, role)
        case {"file": str(name)}:
            return _small_file(planner, name, place, whole_name=True)
        case {"vector": str(name)}:
            return Vector(_small_file(planner, name, place), value.get("row", 0))
        case dict():
            return {key: resolved(planner, item, f"{place}.{key}") for key, item in value.items()}
        case list():
            return [resolved(planner, item, place) for item in value]
    return value


def _small_file(planner: Planner, name: str, place: str, *, whole_name: bool = False) -> SmallFile:
    path = plan_file(planner, name, place)
    known = manifest().files.get(name)
    return SmallFile(
        path, PurePath(path).name if whole_name else PurePath(path).suffix, name, known.sha256 if known else None
    )


def _role(planner: Planner, role: str, place: str) -> Items:
    lists = planner.study.lists
    require_known("list", role, [*lists, *all_printed()], place)
    return _items(planner, lists[role], f"lists.{role}") if role in lists else _printed(role, place)


def _items(planner: Planner, words: WordList, place: str) -> Items:
    parts: list[Items] = [Written(tuple(words.words))] if words.words else []
    parts += [replace(_small_file(planner, words.file, place), column=words.column)] if words.file else []
    parts += [_printed(name, place) for name in words.printed]
    parts += [_items(planner, part, place) for part in words.join]
    if len(parts) == 1 and not words.without:
        return parts[0]
    return Joined(parts, [_items(planner, words.without, place)] if words.without else [])


def _printed(name: str, place: str) -> Written:
    require_known("printed list", name, all_printed(), place)
    return Written(all_printed()[name], name)
