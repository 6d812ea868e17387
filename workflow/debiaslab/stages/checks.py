"""Check an embedding before anything is computed from it."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from debiaslab.directions import mean_difference
from debiaslab.errors import InputError, naming
from debiaslab.io.atomic import write_json
from debiaslab.measures.clustering import candidate_rows
from debiaslab.measures.leaning import cosine_gap
from debiaslab.methods import method_class
from debiaslab.nli.words import split_words
from debiaslab.stages.embeddings import Original, Stored, declared, plan_original
from debiaslab.stages.job import File, Incidental, Job, Planner
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.digest import MethodName
from debiaslab.stages.references import read, resolved
from debiaslab.study.files import protocol
from debiaslab.study.manifest import manifest
from debiaslab.study.schema import Settings
from debiaslab.wordlists import HE_SHE, flattened

DIRECTION_SETTINGS = {"groups", "concept_groups", "concept", "concept_direction", "definitional_pairs", "match"}


@dataclass(frozen=True, kw_only=True)
class CheckFingerprint(Job):
    PATH = "results/{study}/checks/{embedding}-fingerprint.json"

    vectors: Original
    published_as: str
    expected: Settings  # the fields of `Published` that apply
    place: Incidental[str]

    def run(self, cache: Cache) -> None:
        with naming(self.place):
            if mismatches := list(self._mismatches(read(self.expected))):
                raise InputError(
                    f"it is not {self.published_as}: {'; '.join(mismatches)}. "
                    "If it is meant to be other data, declare it without `published_as`"
                )
        record = {"published_as": self.published_as, "sha256": self.vectors.sha256, "checked": sorted(self.expected)}
        write_json(self.output, record)

    def _mismatches(self, expected: Settings) -> Iterator[str]:
        embedding = self.vectors.embedding
        rows = getattr(embedding, "info", {}).get("rows_read", len(embedding))
        found = {"rows": rows, "dimensions": embedding.dim, "sha256": self.vectors.sha256}
        if "candidates" in expected:
            found["candidates"] = len(candidate_rows(embedding, expected["excluded"]))
        if wrong := [f"{key} is {x}, not {expected[key]}" for key, x in found.items() if expected.get(key, x) != x]:
            yield from wrong
            return
        begins = expected.get("begins", {})
        gaps = expected.get("gaps", {})
        embedding.find([*begins, *gaps, "he", "she"]).require_all("its fingerprint")
        for word, values in begins.items():
            if not np.allclose(embedding[word][: len(values)], values, atol=1e-5):
                yield f"the vector of {word!r} does not begin {values}"
        for word, gap in gaps.items():
            if abs(cosine_gap(embedding[word], embedding["he"], embedding["she"]) - gap) > 1e-5:
                yield f"cos({word}, he) − cos({word}, she) is not {gap}"
        direction = mean_difference(embedding, HE_SHE, "exact")
        if not np.allclose(direction, expected.get("he_she", direction), atol=1e-5):
            yield "he − she is not the authors' direction"


@dataclass(frozen=True, kw_only=True)
class CheckWords(Job):
    PATH = "results/{study}/checks/{embedding}-words.json"

    vectors: Original
    fingerprint: File | None
    directions: dict[str, tuple[MethodName, Settings]]  # by method
    subjects: Settings  # the probes' lists
    place: Incidental[str]

    def run(self, cache: Cache) -> None:
        embedding = self.vectors.embedding
        with naming(self.place):
            for method, (name, settings) in self.directions.items():
                if needed := _direction_words(name, read(settings)):
                    embedding.find(needed, settings.get("match", "exact")).require_all(f"the direction of `{method}`")
            for role, listed in read(self.subjects).items():
                tokens = dict.fromkeys(token for word in flattened(listed) for token in split_words(word))
                embedding.find(tokens).require_half(f"the NLI templates' {role.replace('_', ' ')}")
        write_json(
            self.output,
            getattr(embedding, "info", {}) | {"words": len(embedding.row_keys), "dimensions": embedding.dim},
        )


def words_check(planner: Planner, role: str) -> str:
    """Jobs can wait for the check before it is planned, which happens once it is known what they need."""
    return planner.path(CheckWords.PATH, embedding=role)


def plan_words_check(
    planner: Planner, role: str, methods: dict[str, tuple[MethodName, Settings]], subjects: Settings
) -> None:
    vectors = plan_original(planner, role)
    job = CheckWords(
        output=words_check(planner, role),
        vectors=vectors,
        fingerprint=plan_fingerprint(planner, role),
        directions={
            method: (name, {key: value for key, value in settings.items() if key in DIRECTION_SETTINGS})
            for method, (name, settings) in methods.items()
        },
        subjects=subjects if isinstance(vectors, Stored) else {},  # a subword model can spell any word
        place=_place(planner, role),
    )
    planner.add(job)


@cache
def plan_fingerprint(planner: Planner, role: str) -> File | None:
    """The record that an embedding is the published one that the study says it is."""
    vectors = declared(planner, role)
    if not vectors.published_as:
        return None
    wanted = {"dimensions", "begins", "he_she", "gaps"}
    wanted |= {"rows", "sha256", "candidates"} if vectors.extent == "whole" else set()
    expected = manifest().published[vectors.published_as].model_dump(include=wanted, exclude_defaults=True)
    if "candidates" in expected:
        expected["excluded"] = {"list": "gender-specific"}
    with_protocol_lists = replace(planner, study=planner.study.model_copy(update={"lists": protocol().lists}))
    job = CheckFingerprint(
        output=planner.path(CheckFingerprint.PATH, embedding=role),
        vectors=plan_original(planner, role),
        published_as=vectors.published_as,
        expected=resolved(with_protocol_lists, expected, "published"),
        place=_place(planner, role),
    )
    return planner.add(job)


def _place(planner: Planner, role: str) -> str:
    return f"embeddings.{role} ({declared(planner, role).caption})"


def _direction_words(name: str, settings: Settings) -> list[str]:
    cls = method_class(name)
    try:
        inspect.signature(cls).bind(**settings)
    except TypeError:
        return []  # it needs further settings, so its own fit is the first that can tell
    return cls(**settings).direction_words()
