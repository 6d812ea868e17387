"""Methods and word lists for one process, with the tables' settings and no download."""

import inspect
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from tqdm import tqdm

from debiaslab.embedding import Embedding
from debiaslab.errors import InputError, unknown
from debiaslab.io.download import obtain
from debiaslab.methods import METHODS, method_class
from debiaslab.methods.base import Method
from debiaslab.stages.job import File, Planner, found_in
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.references import SmallFile, read, resolved
from debiaslab.stages.rows import all_rows
from debiaslab.study import concepts
from debiaslab.study.files import load_study, locate, protocol
from debiaslab.study.manifest import manifest
from debiaslab.study.model import MethodChoice, Study, WordList
from debiaslab.study.paths import CONFIG
from debiaslab.study.settings import settings_of
from debiaslab.study.sweeps import expand_sweeps
from debiaslab.study.tables import load_table
from debiaslab.study.validation import check_study
from debiaslab.wordlists import HE_SHE

Methods = Iterable[str | Method] | str | Method

AUDIT = CONFIG / "audit"


def one_or_more(methods: Methods) -> Iterable[str | Method]:
    return [methods] if isinstance(methods, str | Method) else methods


def fit_each(methods: dict[str, Method], embedding: Embedding, left_out: dict[str, str]) -> dict[str, Embedding]:
    """The result of each method that can be fitted. Each of the others is added to `left_out`, with the reason."""
    results = {}
    for name, method in tqdm(methods.items(), "fitting", disable=None, leave=False):
        try:
            results[name] = method.fit_transform(embedding)
        except InputError as error:
            left_out[name] = str(error)
    return results


def fetched(name: str, folder: Path) -> Path:
    """A file of the manifest, which is downloaded unless the folder has it."""
    source = manifest().files[name]
    obtain(name, folder / name, urls=source.model_dump()["urls"], sha256=source.sha256, size=source.bytes)
    return folder / name


class Setup:
    """A study, by default the papers' protocol. `lists` replace its word lists, and `sources` its files, by name."""

    def __init__(
        self,
        study: str | Path | None = None,
        lists: dict[str, list[str]] | None = None,
        sources: dict[str, str] | None = None,
    ) -> None:
        self.study = _loaded(str(study)) if study else protocol()
        own = {name: x for name, x in self.study.lists.items() if x != protocol().lists.get(name)}
        own |= {name: WordList.model_construct(words=words) for name, words in (lists or {}).items()}
        changes = {"lists": _usual_lists() | own, "sources": self.study.sources | (sources or {})}
        self._planner = Planner("audit", self.study.model_copy(update=changes))

    def files(self, settings: dict[str, Any]) -> set[str]:
        """The names of those that the settings read."""
        return {file.name for file in found_in(resolved(self._planner, settings, ""), SmallFile)}

    def read(self, settings: dict[str, Any], place: str) -> dict[str, Any]:
        """The settings with the words in place of each `{list: NAME}`."""
        references = resolved(self._planner, settings, place)
        for path in found_in(references, File):
            if not Path(path).exists():  # a download that the study itself asks for, or one of the toy study's files
                self._planner.jobs[path].run(Cache("", {}))
        return read(references)

    def methods(self, given: Iterable[str | Method]) -> dict[str, Method]:
        """Unfitted methods by name, from the names that the commands take, `module:Class`, or objects."""
        methods = {}
        for each in given:
            if isinstance(each, str):
                methods[each] = self.method(each)
            elif isinstance(each, Method):
                name = type(each).__name__
                methods[f"{name} {len(methods) + 1}" if name in methods else name] = each
            else:
                raise InputError(f"expected a method's name or a Method such as dl.OSCaR(), not {each!r}")
        return methods

    def method(self, name: str, /, **settings: Any) -> Method:
        """`settings` go over the tables'. A word that is missing as written is tried in other casings."""
        choice = self.choice(name)
        if needs := concepts.method_needs(self.study, name, choice):
            raise InputError(f"{name}: {concepts.asking_for(needs)}")
        defaults = {key: x for key, x in settings_of(choice).items() if key != "match"}
        tabled = self.read(defaults | choice.settings, f"methods.{name}")
        cls = method_class(choice.class_ or "")
        cls.check_settings(tabled | settings)
        # A default stays unsaid, because a sentence encoder has better ones than single words.
        parameters = inspect.signature(cls).parameters
        tabled = {key: x for key, x in tabled.items() if _as_lists(x) != _as_lists(parameters[key].default)}
        if tabled.get("groups") == _as_lists(HE_SHE):  # the tables' default, where the class has another
            tabled["groups"] = HE_SHE
        try:
            return cls(**tabled | settings)
        except TypeError as error:
            raise InputError(f"{name}: {error}") from None

    def choice(self, name: str) -> MethodChoice:
        choices = {known: choice for known, choice in self.study.methods.items() if choice.class_}
        for known in (name, f"later-{name}"):
            if known in choices:
                return choices[known]
        if name in METHODS:
            return MethodChoice.model_validate(METHODS[name].class_name)
        if ":" not in name:
            raise InputError(unknown("method", name, [*METHODS, *self.own_methods]))
        sys.path.append(str(Path.cwd()))
        return MethodChoice.model_validate(name)

    @property
    def own_methods(self) -> list[str]:
        return [name for name, x in self.study.methods.items() if x.class_ and name not in protocol().methods]


@cache
def _usual_lists() -> dict[str, WordList]:
    return load_study(AUDIT / "lists.yaml").lists


def _as_lists(value: Any) -> Any:
    return [_as_lists(item) for item in value] if isinstance(value, list | tuple) else value


def _loaded(argument: str) -> Study:
    path = locate("study", "studies", argument)
    sys.path += [str(Path.cwd()), str(path.parent.resolve())]
    study, _ = expand_sweeps(load_study(path))
    tables = {name: load_table(locate("table", "tables", name)) for name in study.tables}
    check_study(study, tables, {}, {row for table in tables.values() for row in all_rows(study, table)})
    return study
