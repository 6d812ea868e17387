"""Turn a job, or a part of one, into its key."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, is_dataclass
from inspect import isfunction
from typing import Any

from pydantic import BaseModel

from debiaslab.io.hashing import value_hash
from debiaslab.stages.job import File
from debiaslab.stages.keys.code import Code, CodeReader


class MethodName(str):
    """A method's class, as a study names it. The code of that class enters the key."""


@dataclass
class Digest:
    """A file counts by its content, and a dataclass by its class's code and all fields but the incidental ones."""

    hash_of: Callable[[File], str]
    code: CodeReader
    untracked: tuple[str, ...] = ()
    sources: dict[str, str] = field(default_factory=dict)  # the hash of each file that has been met

    def of(self, value: object) -> str:
        return value_hash(self._plain(value))[:32]

    def _plain(self, value: Any) -> Any:
        match value:
            case File():
                if value not in self.sources:
                    self.sources[value] = self.hash_of(value)
                return self.sources[value]
            case Code():
                return self._noted(value)
            case MethodName():
                return [value, self._noted(self.code.of_method(value))]
            case str() | int() | float() | None:
                return value
            case list() | tuple():
                return [self._plain(item) for item in value]
            case dict():
                return [[key, self._plain(item)] for key, item in value.items()]  # a method may go by their order
            case BaseModel():
                return value.model_dump_json()
            case _ if isfunction(value):
                return self._code_of(value)
            case _ if is_dataclass(value):
                names = [x.name for x in fields(value) if "incidental" not in getattr(x.type, "__metadata__", ())]
                return [self._code_of(type(value)), {name: self._plain(getattr(value, name)) for name in names}]
        raise TypeError(f"a job cannot hold a {type(value).__name__}, because it has no key")

    def _code_of(self, definition: Any) -> str:
        return self._noted(self.code.of(definition.__module__, definition.__name__, self.untracked))

    def _noted(self, code: Code) -> str:
        self.sources |= code.files
        return code.hash
