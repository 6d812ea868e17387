"""The files that a study starts from: its own, downloads, and the toy study's generated ones."""

from dataclasses import dataclass
from os.path import realpath
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io.atomic import write_text
from debiaslab.io.hashing import value_hash
from debiaslab.io.streams import open_stream
from debiaslab.stages.job import File, Incidental, Job, Planner
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.content import content_hash
from debiaslab.study.manifest import manifest
from debiaslab.study.model import Source
from debiaslab.study.paths import MODEL_FILES

TOY = "resources/toy"
TOY_DATA = [
    f"{TOY}/{name}"
    for name in (
        *("vectors.txt", "gn-vectors.txt", "people.txt", "bios-train.parquet", "bios-test.parquet"),
        *("snli-train.jsonl", "snli-dev.jsonl", "snli-test.jsonl", "mnli-train.jsonl", "mnli-dev.jsonl"),
        *("questions-words.txt", "msr.questions", "msr.answers", "similarity.tab", "ap.csv", "battig.csv", "bless.csv"),
        *("sembias.txt", "text.txt"),
        *(f"esslli-{number}.txt" for number in range(1, 7)),
    )
]
TOY_MODEL = [f"{TOY}/roberta/{name}" for name in MODEL_FILES]


@dataclass(frozen=True, kw_only=True)
class Download(Job):
    PATH = "resources/downloads/{name}"
    UNTRACKED = ("debiaslab",)  # no code decides which bytes are at an address
    EDITABLE = True

    name: str
    sha256: str | None
    source: Incidental[Source]
    mirror: Incidental[str | None]
    offline: Incidental[bool]

    def is_supplied(self, stamped: bool) -> bool:
        return Path(self.output).exists() and (not stamped or content_hash(self.output) in self.source.checksums)

    def run(self, cache: Cache) -> None:
        from debiaslab.io.download import obtain

        name = self.name
        source = self.source
        arrived = obtain(
            name, self.output, urls=source.model_dump()["urls"], sha256=source.sha256, size=source.bytes,
            mirror=self.mirror, offline=self.offline,
        )  # fmt: skip
        if not arrived.url and self._origin()[0] == arrived.sha256:  # another run has just fetched it
            return
        self._receipt.unlink(missing_ok=True)
        if arrived.sha256 not in source.checksums:
            print(f"{name} has no known checksum at this address; its SHA-256 is {arrived.sha256}")
            if source.contains and not self._has_early_line(source.contains["member"], source.contains["line"]):
                Path(self.output).unlink()
                raise InputError(f"the download of {name} is another file: it lacks {source.contains['line']!r}")
            write_text(self._receipt, f"{arrived.sha256} {arrived.url}\n")

    def require_known_checksum(self) -> None:
        """For a file that is in place already, and which Snakemake therefore takes as made."""
        if None not in self.source.checksums and (found := content_hash(self.output)) not in self.source.checksums:
            raise InputError(
                f"{self.output} is not {self.name}: its SHA-256 is {found}, not {self.sha256}. Delete it, so that it "
                "is downloaded. To use other data in its place, keep that elsewhere and name it under `sources`"
            )

    def gives(self, published: Source) -> bool:
        """Whether the file, as it is there or as it will arrive, has a known checksum or is from a known address."""
        checksums = published.checksums - {None}
        urls = published.addresses.keys()
        unchecked_urls = {url for url, sha256 in self.source.addresses.items() if not sha256}
        if not (self.source.checksums <= published.checksums and unchecked_urls <= urls):
            return False
        sha256, url = self._origin()
        if Path(self.output).exists():
            found = content_hash(self.output)
            return found in checksums or (found == sha256 and url in urls)
        if self.mirror and (copy := Path(self.mirror, self.name)).is_file() and None in self.source.checksums:
            return content_hash(copy) in checksums
        return not url or url in urls  # what was made from a file that has been deleted since still stands

    @property
    def _receipt(self) -> Path:
        """Where a file with no known checksum came from, and its SHA-256."""
        return Path(self.output).with_name(f".{Path(self.output).name}.origin")

    def _origin(self) -> tuple[str, str]:
        sha256, _, url = (self._receipt.read_text("utf-8").strip() if self._receipt.exists() else "").partition(" ")
        return sha256, url

    def _has_early_line(self, member: str, line: str) -> bool:
        try:
            with open_stream(self.output, member) as stream:
                return f"\n{line} ".encode() in b"\n" + stream.read(2**16)
        except InputError:
            return False


class ToyData(Job):
    PATH = TOY_DATA[0]
    BESIDE = tuple(Path(path).name for path in TOY_DATA[1:])
    EDITABLE = True

    def run(self, cache: Cache) -> None:
        from debiaslab.io.vectors.writing import write_vectors
        from debiaslab.toy.labelled import write_corpora
        from debiaslab.toy.planted import toy_words
        from debiaslab.toy.prose import write_running_text
        from debiaslab.toy.questions import write_benchmarks

        folder = Path(TOY)
        words = toy_words()
        write_vectors(words.embedding, folder / "vectors.txt")
        write_vectors(words.gender_in_last_coordinate, folder / "gn-vectors.txt")
        write_text(folder / "people.txt", "\n".join(words.people) + "\n")
        write_benchmarks(words, folder)
        write_corpora(words, folder)
        write_running_text(words, folder / "text.txt")


class ToyRoberta(Job):
    PATH = TOY_MODEL[0]
    BESIDE = MODEL_FILES[1:]
    EDITABLE = True

    def run(self, cache: Cache) -> None:
        from debiaslab.toy.planted import toy_words
        from debiaslab.toy.tiny_roberta import write_roberta

        write_roberta(toy_words().embedding, Path(self.output).parent)


def plan_file(planner: Planner, name: str, place: str) -> File:
    """The local path of a source's name, or of a path, that stands at `place` in the study."""
    source = planner.study.sources.get(name) or manifest().files.get(name) or name
    if isinstance(source, Source):
        return _plan_download(planner, name, source)
    path = Path(source).expanduser()
    # However the study spells it, a generated file must be known as its job's output.
    generated = next((x for x in TOY_DATA + TOY_MODEL if x.endswith(path.name) and realpath(x) == realpath(path)), None)
    if generated:
        planner.add(ToyData(output=ToyData.PATH))
        planner.add(ToyRoberta(output=ToyRoberta.PATH))
    elif not path.exists():
        place = f"sources.{name}" if name in planner.study.sources else place
        raise InputError(f"{place}: {path} does not exist (paths start from the working folder, {Path.cwd()})")
    planner.own_files.append(str(path))
    return File(generated or path)


def _plan_download(planner: Planner, name: str, source: Source) -> File:
    known = manifest().files.get(name)
    # Studies share the downloads, so another file under a known name needs a place of its own.
    same = known and (source.sha256 == known.sha256 if known.sha256 else source.urls == known.urls)
    folder = "" if same else f"other-{value_hash(source.sha256 or source.model_dump()['urls'])[:8]}/"
    job = Download(
        output=Download.PATH.format(name=folder + name),
        name=name,
        sha256=source.sha256,
        source=source,
        mirror=planner.mirror or planner.study.mirror,
        offline=planner.offline,
        disk=source.bytes or 0,
    )
    return planner.add(job)
