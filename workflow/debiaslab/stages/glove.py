"""Train GloVe or GN-GloVe from text, in two jobs: all trainings on one text share its counts."""

import json
import os
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.glove.parameters import Counting, Fitting
from debiaslab.io.atomic import atomic, link, scratch, write_json
from debiaslab.io.checkpoints import CheckpointFile
from debiaslab.io.hashing import array_hash, value_hash
from debiaslab.io.running_text import as_it_reads
from debiaslab.stages.job import File, Incidental, Job, Planner
from debiaslab.stages.keys.cache import Cache, checkpoint_for
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.references import NamedList, read, resolved
from debiaslab.stages.sources import plan_file
from debiaslab.study.model import GloVe
from debiaslab.study.schema import Settings

CHECKPOINT = "results/{study}/checkpoints/trained/{embedding}.safetensors"


@dataclass(frozen=True, kw_only=True)
class TextJob(Job):
    HEAVY = True

    threads: Incidental[int | None]  # that the study asks for

    @property
    def granted_threads(self) -> int:
        """A worker is told its threads in the way that OpenMP is."""
        return int(os.environ.get("OMP_NUM_THREADS", "1"))


@dataclass(frozen=True, kw_only=True)
class CountText(TextJob):
    PATH = "resources/counts/{name}.counts"
    BESIDE = (".json",)

    text: File
    counting: Counting

    def run(self, cache: Cache) -> None:
        from debiaslab.glove.counting import count_pairs
        from debiaslab.glove.numbering import number_words

        with scratch(self.output) as folder, atomic(self.output) as path:
            text = number_words(self.text, self.counting, folder / "tokens")
            if not (records := count_pairs(text, self.counting.window, path, folder, self.granted_threads)):
                raise InputError(f"{self.text}: no two words stand in one document, since each is a line or a file")
        write_json(self.outputs[1], {"words": text.words})
        print(f"{text.tokens:,} tokens, {len(text.words):,} words, {records:,} co-occurrences")


@dataclass(frozen=True, kw_only=True)
class TrainGloVe(TextJob):
    """The job's key says when to look again. The vectors have a narrower one, as an NLI model has."""

    PATH = "results/{study}/trained/{embedding}.bin"
    UNTRACKED = ("debiaslab.glove",)
    VERSION = 1  # stands for the training code; see tests/glove/test_training.py

    counts: File
    vocabulary: File
    fitting: Fitting
    seed_words: list[NamedList]  # the male and the female ones, for GN-GloVe
    lowercase: bool
    checkpoint: Incidental[str]
    checkpoint_minutes: Incidental[float]
    place: Incidental[str]

    def run(self, cache: Cache) -> None:
        try:
            link(self._trained(cache), self.output)
        except InputError as error:
            raise InputError(f"{self.place}: {error}") from None

    def _trained(self, cache: Cache) -> Path:
        from debiaslab.glove.trainer import CHECKPOINT as FORMAT
        from debiaslab.glove.trainer import sides_of, train
        from debiaslab.io.vectors.writing import write_vectors

        words = json.loads(Path(self.vocabulary).read_bytes())["words"]
        sides = None
        if self.seed_words:
            male, female = ([as_it_reads(x, self.lowercase) for x in each] for each in read(self.seed_words))
            sides = sides_of(words, male, female)
            print(f"seed words in the text: {(sides > 0).sum()} male and {(sides < 0).sum()} female")
        data = [content_hash(self.counts), words, None if sides is None else array_hash(sides)]
        key = value_hash([self.VERSION, asdict(self.fitting), data])[:32]
        checkpoint = CheckpointFile(Path(self.checkpoint), key, 60 * self.checkpoint_minutes)

        def write(path: Path) -> None:
            counts = Path(self.counts)
            threads = self.granted_threads
            state = train(counts, len(words), self.fitting, sides, threads=threads, checkpoint=checkpoint)
            write_vectors(Embedding(words, state.vectors), path, "word2vec-binary")

        with checkpoint_for(key, checkpoint.path, FORMAT):
            return cache.fetch("vectors", write, key)


def plan_training(planner: Planner, train: GloVe, place: str) -> File:
    """The file of the vectors that stand at `place` in the study."""
    text = plan_file(planner, train.text.file, f"{place}.train.text")
    embedding = place.removeprefix("embeddings.")
    if Path.cwd().is_relative_to(Path(text).resolve()):
        raise InputError(f"{place}.train.text: {text} holds the run's own results; give the text a folder of its own")
    counting = Counting(member=train.text.member, **train.model_dump(include={x.name for x in fields(Counting)}))
    name = value_hash([text if text in planner.jobs else content_hash(text), asdict(counting)])[:16]
    count = CountText(output=CountText.PATH.format(name=name), text=text, counting=counting, threads=train.threads)
    job = TrainGloVe(
        output=planner.path(TrainGloVe.PATH, embedding=embedding),
        counts=planner.add(count),
        vocabulary=File(count.outputs[1]),
        fitting=Fitting(**train.model_dump(include={x.name for x in fields(Fitting)})),
        seed_words=plan_seed_words(planner, train, place),
        lowercase=train.lowercase,
        threads=train.threads,
        checkpoint=planner.path(CHECKPOINT, embedding=embedding),
        checkpoint_minutes=planner.study.checkpoint_minutes,
        place=place,
    )
    return planner.add(job)


def plan_seed_words(planner: Planner, train: GloVe, place: str) -> list[NamedList]:
    return resolved(planner, [{"list": "gn-a"}, {"list": "gn-b"}], place) if train.gender_neutral else []


def training_record(planner: Planner, train: GloVe) -> Settings:
    """What a cell says of how its vectors were trained."""
    record = train.model_dump(exclude={"threads", "gender_weight"}, exclude_none=True)
    if train.gender_neutral:
        record |= {"gender_weight": train.gender_weight, "seed_words": plan_seed_words(planner, train, "lists")}
    return record
