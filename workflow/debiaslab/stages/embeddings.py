"""Parse a file of vectors into a store, and open a study's undebiased embeddings."""

import zipfile
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Protocol

from debiaslab.embedding import Embedding
from debiaslab.io.hashing import value_hash
from debiaslab.io.store import Store, build_store, open_store
from debiaslab.stages.encoders import plan_encoder
from debiaslab.stages.glove import plan_training
from debiaslab.stages.job import File, Job, Planner
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.pretrained import Pretrained
from debiaslab.stages.sources import plan_file
from debiaslab.study.files import protocol
from debiaslab.study.manifest import manifest
from debiaslab.study.model import Vectors
from debiaslab.study.paths import MODEL_FILES


@dataclass(frozen=True, kw_only=True)
class StoreVectors(Job):
    PATH = "resources/vectors/{name}.store"
    HEAVY = True

    source: File
    member: str | None
    encoding: str
    skip_undecodable: bool
    appended: str | None

    def run(self, cache: Cache) -> None:
        build_store(
            self.source, self.output, member=self.member, encoding=self.encoding,
            skip_undecodable=self.skip_undecodable, appended=self.appended,
        )  # fmt: skip


class Original(Protocol):
    """An undebiased embedding. Each kind is a dataclass, whose code enters only the keys of the jobs that hold one."""

    @property
    def embedding(self) -> Embedding: ...

    @property
    def sha256(self) -> str:
        """The hash of the file from which the vectors came."""


@dataclass(frozen=True)
class Stored:
    """Static vectors."""

    store: File

    @cached_property
    def embedding(self) -> Store:
        return open_store(self.store)

    @property
    def sha256(self) -> str:
        return self.embedding.info["source_sha256"]


def declared(planner: Planner, role: str) -> Vectors:
    vectors = planner.study.vectors(role)
    assert vectors, "rows without their embedding are left out before they are planned"
    return vectors


def published_name(vectors: Vectors) -> str:
    """The name, in the manifest, of the file or model that these vectors claim to be. Else their own name."""
    claimed = [
        x for x in protocol().embeddings.values() if x and x.published_as and x.published_as == vectors.published_as
    ]
    origin = claimed[0] if claimed else vectors
    return origin.file or origin.model


def plan_original(planner: Planner, role: str) -> Original:
    return plan_vectors(planner, declared(planner, role), f"embeddings.{planner.study.role_of(role)}")


@cache
def plan_vectors(planner: Planner, vectors: Vectors, place: str) -> Original:
    if vectors.encoder:
        return plan_encoder(planner, vectors, place)
    if vectors.model:
        config, tokenizer, weights = (plan_file(planner, f"{vectors.model}/{x}", f"{place}.model") for x in MODEL_FILES)
        return Pretrained(config, tokenizer, weights, vectors.tokens == "spaced")
    if vectors.train:
        source = plan_training(planner, vectors.train, place)
    else:
        source = plan_file(planner, vectors.file, f"{place}.file")
    maker = planner.jobs.get(source)
    reading = vectors.model_dump(include={"member", "encoding", "skip_undecodable"})
    published = manifest().files.get(published_name(vectors))
    reading["appended"] = published.appended if published else None
    # A user's file is known by its content, wherever it lies. One that is still to come can only be known by its place.
    # The name stays the same in every release, so that a new store replaces the old one and its gigabytes.
    name = value_hash([source if maker else content_hash(source), reading, 1])[:16]
    # Roughly: float32 takes about as much as zipped text, and half as much as plain text.
    if maker:
        disk = int(1.25 * maker.disk)
    else:
        packed = zipfile.is_zipfile(source) or Path(source).suffix in (".gz", ".bz2", ".xz", ".bin")
        disk = Path(source).stat().st_size // (1 if packed else 2)
    job = StoreVectors(output=StoreVectors.PATH.format(name=name), source=source, disk=disk, **reading)
    return Stored(planner.add(job))
