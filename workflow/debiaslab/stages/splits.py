"""What NLI models are trained and tried on: a corpus's splits, and the probes' lists."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.stages.job import File, Planner
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.references import resolved
from debiaslab.stages.sources import plan_file
from debiaslab.study.manifest import manifest
from debiaslab.study.model import Corpus
from debiaslab.study.schema import Settings
from debiaslab.study.settings import PROBE_LISTS


@dataclass(frozen=True)
class Split:
    file: File
    member: str | None
    published_size: int | None

    def check_size(self, found: int) -> None:
        if self.published_size not in (None, found):
            raise InputError(
                f"{self.file} has {found:,} labelled rows, and the published corpus {self.published_size:,}. "
                "If it is meant to be other data, declare it without `published_as`"
            )


@dataclass(frozen=True)
class Sample:
    """Only a set that has a cap has one, so the seed enters no other key."""

    most: int | None
    seed: int

    def rows(self, count: int) -> Array:
        return np.sort(np.random.default_rng(self.seed).permutation(count)[: self.most])


@cache
def plan_probe_lists(planner: Planner) -> Settings:
    return resolved(planner, PROBE_LISTS, "lists")


def plan_splits(planner: Planner, role: str) -> dict[str, Split]:
    corpus = declared_corpus(planner, role)
    sizes = manifest().published[corpus.published_as].sizes if corpus.published_as else {}
    return {
        name: Split(plan_file(planner, split.file, f"corpora.{role}.{name}"), split.member, sizes.get(name))
        for name, split in corpus.splits.items()
    }


def declared_corpus(planner: Planner, role: str) -> Corpus:
    corpus = planner.study.corpora.get(role)  # type: ignore[call-overload]
    assert corpus, "rows without their corpus are left out before they are planned"
    return corpus


def split_hashes(splits: dict[str, Split]) -> dict[str, str]:
    return {name: content_hash(split.file) for name, split in splits.items()}
