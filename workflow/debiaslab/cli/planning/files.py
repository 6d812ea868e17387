"""Plan the files and word lists of a study."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from debiaslab.cli import paths
from debiaslab.cli.manifest import manifest
from debiaslab.cli.planning.jobs import Input, Jobs
from debiaslab.cli.study import Source, Study, WordList
from debiaslab.errors import InputError, unknown
from debiaslab.io.hashing import value_hash
from debiaslab.wordlists import all_printed

TOY_CODE = (".toy.words", ".toy.benchmarks", ".toy.corpora", ".cli.steps.toy")


@dataclass
class Files:
    name: str
    study: Study
    jobs: Jobs

    def path(self, pattern: str, **parts: object) -> str:
        return pattern.format(study=self.name, **parts)

    def source(self, name: str) -> Source | str:
        """Where a file comes from: addresses, or a path."""
        return self.study.sources.get(name) or manifest().files.get(name) or name

    def file(self, name: str, place: str) -> Input:
        """The local path of a source's name or a path that stands at `place` in the study."""
        source = self.source(name)
        if isinstance(source, Source):
            return self._download(name, source)
        path = str(Path(source).expanduser())
        if path in paths.TOY_DATA or path in paths.TOY_MODEL:
            self._toy()
        elif not Path(path).exists():
            place = f"sources.{name}" if name in self.study.sources else place
            raise InputError(f"{place}: {path} does not exist (paths start from the working folder, {Path.cwd()})")
        return Input(path)

    def small_file(self, name: str, place: str) -> dict[str, Any]:
        """A list or benchmark, with the checksum that it has if it is the one that the papers used."""
        known = manifest().files.get(name)
        return {"@file": self.file(name, place), "name": name, "sha256": known.sha256 if known else None}

    def resolved(self, value: Any, place: str) -> Any:
        """Settings with each reference to a list, file or vector replaced by what a step needs to read it."""
        match value:
            case {"list": str(role)} | {"pairs": str(role)}:
                items = self._role(role, place)
                if value.get("without"):
                    items = {"join": [items], "without": [self._role(other, place) for other in value["without"]]}
                return {"@list": items, "name": role, "pairs": "pairs" in value}
            case {"file": str(name)}:
                return self.small_file(name, place)
            case {"vector": str(name)}:
                return {"@vector": self.small_file(name, place), "row": value.get("row", 0)}
            case dict():
                return {key: self.resolved(item, f"{place}.{key}") for key, item in value.items()}
            case list():
                return [self.resolved(item, place) for item in value]
        return value

    def _role(self, role: str, place: str) -> dict[str, Any]:
        if role in self.study.lists:
            return self._items(self.study.lists[role], f"lists.{role}")
        if role not in all_printed():
            raise InputError(f"{place}: {unknown('list', role, [*self.study.lists, *all_printed()])}")
        return _printed(role, place)

    def _items(self, words: WordList, place: str) -> dict[str, Any]:
        parts: list[dict[str, Any]] = [{"words": words.words}] if words.words else []
        parts += [self.small_file(words.file, place)] if words.file else []
        parts += [_printed(name, place) for name in words.printed]
        parts += [self._items(part, place) for part in words.join]
        if len(parts) == 1 and not words.without:
            return parts[0]
        return {"join": parts, "without": [self._items(words.without, place)] if words.without else []}

    def _download(self, name: str, source: Source) -> Input:
        known = manifest().files.get(name)
        # Studies share the downloads, so another file under a known name needs a place of its own.
        same = known and (source.sha256 == known.sha256 if known.sha256 else source.urls == known.urls)
        folder = "" if same else f"other-{value_hash(source.sha256 or source.model_dump()['urls'])[:8]}/"
        options = source.model_dump(include={"urls", "bytes", "contains"}) | {"mirror": self.study.mirror}
        arguments = {"name": name, "sha256": source.sha256}
        output = paths.DOWNLOAD.format(name=folder + name)
        return self.jobs.add("sources.download", output, arguments, options=options, disk=source.bytes or 0)

    def _toy(self) -> None:
        if paths.TOY_DATA[0] in self.jobs.by_output:
            return
        lists = {"lists": value_hash(all_printed())}
        self.jobs.add("toy.data", paths.TOY_DATA[0], lists, code=TOY_CODE)
        self.jobs.add("toy.model", paths.TOY_MODEL[0], lists, code=(*TOY_CODE, ".toy.roberta"))
        for outputs in (paths.TOY_DATA, paths.TOY_MODEL):
            self.jobs.by_output |= dict.fromkeys(outputs, self.jobs.by_output[outputs[0]])


def roles_in(value: Any) -> Iterator[str]:
    """The lists that unresolved settings refer to."""
    match value:
        case {"list": str(role)} | {"pairs": str(role)}:
            yield from (role, *value.get("without", ()))
        case dict() | list():
            for item in value.values() if isinstance(value, dict) else value:
                yield from roles_in(item)


def _printed(name: str, place: str) -> dict[str, Any]:
    if name not in all_printed():
        raise InputError(f"{place}: {unknown('printed list', name, all_printed())}")
    return {"printed": name, "hash": value_hash(all_printed()[name])[:12]}
