"""Turn a job, or a part of one, into its key."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, is_dataclass
from inspect import isfunction
from typing import Any

from pydantic import BaseModel

from debiaslab.io.hashing import value_hash
from debiaslab.stages.job import File
from debiaslab.stages.keys.code import Code, code_of, code_of_method


class MethodName(str):
    """A method's class, as a study names it. The code of that class enters the key."""


@dataclass
class Digest:
    """A file counts by its content, and a dataclass by its module's code and all fields but the incidental ones."""

    hash_of: Callable[[File], str]
    untracked: tuple[str, ...] = ()
    files: dict[str, str] = field(default_factory=dict)  # the hash of each that has been met
    code: dict[str, Code] = field(default_factory=dict)  # likewise, by its hash

    def of(self, value: object) -> str:
        return value_hash(self._plain(value))[:32]

    def _plain(self, value: Any) -> Any:
        match value:
            case File():
                if value not in self.files:
                    self.files[value] = self.hash_of(value)
                return self.files[value]
            case MethodName():
                return [value, self._noted(code_of_method(value))]
            case str() | int() | float() | None:
                return value
            case list() | tuple():
                return [self._plain(item) for item in value]
            case dict():
                return [[key, self._plain(item)] for key, item in value.items()]  # a method may go by their order
            case BaseModel():
                return value.model_dump_json()
            case _ if isfunction(value) and "<" not in value.__qualname__:  # a lambda has no name to go by
                return self._defined(value)
            case _ if is_dataclass(value):
                names = [x.name for x in fields(value) if "incidental" not in getattr(x.type, "__metadata__", ())]
                return [self._defined(type(value)), {name: self._plain(getattr(value, name)) for name in names}]
        raise TypeError(f"a job cannot hold {value!r}, because it has no key")

    def _defined(self, definition: Any) -> str:
        """Where no code counts, neither does the name, so that a download's key holds across releases."""
        code = code_of(definition.__module__, untracked=self.untracked)
        return self._noted(code) + (definition.__qualname__ if code.dates else "")

    def _noted(self, code: Code) -> str:
        self.code[code.hash] = code
        return code.hash
