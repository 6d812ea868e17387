"""Check an embedding before anything is computed from it."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from debiaslab.cli.planning.jobs import leaves
from debiaslab.cli.steps.reading import open_original, read, source_hash
from debiaslab.directions import mean_difference
from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.io.atomic import write_json
from debiaslab.measures.clustering import candidate_rows
from debiaslab.measures.leaning import cosine_gap
from debiaslab.methods import method_class
from debiaslab.nli.words import split_words
from debiaslab.wordlists import HE_SHE


def fingerprint(output: str, role: str, variant: dict[str, Any], name: str, expected: dict[str, Any]) -> None:
    embedding = open_original(variant)
    (digest,) = source_hash(variant, embedding).values()
    with _naming(role, variant):
        if mismatches := list(_mismatches(embedding, digest, read(expected))):
            raise InputError(
                f"it is not {name}: {'; '.join(mismatches)}. "
                "If it is meant to be other data, declare it without `published_as`"
            )
    write_json(output, {"published_as": name, "sha256": digest, "checked": sorted(expected)})


def words(
    output: str,
    role: str,
    variant: dict[str, Any],
    verified: str | None,
    methods: dict[str, Any],
    subjects: dict[str, Any] | None,
) -> None:
    embedding = open_original(variant)
    with _naming(role, variant):
        for name, method in methods.items():
            _check_direction(embedding, name, method)
        if subjects and "store" in variant:  # a subword model can spell any word
            for name, listed in read(subjects).items():
                tokens = dict.fromkeys(token for word in leaves(listed) for token in split_words(word))
                embedding.find(tokens).require_half(f"the NLI templates' {name.replace('_', ' ')}")
    write_json(output, getattr(embedding, "info", {}) | {"words": len(embedding), "dimensions": embedding.dim})


@contextmanager
def _naming(role: str, variant: dict[str, Any]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"embeddings.{role} ({variant['name']}): {error}") from None


def _check_direction(embedding: Embedding, name: str, method: dict[str, Any]) -> None:
    cls, settings = method_class(method["class"]), read(method["settings"])
    try:
        inspect.signature(cls).bind(**settings)
    except TypeError:
        return  # it needs further settings, so its own fit is the first that can tell
    if needed := cls(**settings).direction_words():
        embedding.find(needed, settings.get("match", "exact")).require_all(f"the direction of `{name}`")


def _mismatches(embedding: Embedding, digest: str, expected: dict[str, Any]) -> Iterator[str]:
    rows = getattr(embedding, "info", {}).get("rows_read", len(embedding))
    found = {"rows": rows, "dimensions": embedding.dim, "sha256": digest}
    if "candidates" in expected:
        found["candidates"] = len(candidate_rows(embedding, expected["excluded"]))
    wrong = [
        f"{key} is {value}, not {expected[key]}" for key, value in found.items() if expected.get(key, value) != value
    ]
    if wrong:
        yield from wrong
        return
    embedding.find([*expected.get("begins", ()), *expected.get("gaps", ()), "he", "she"]).require_all("its fingerprint")
    for word, values in expected.get("begins", {}).items():
        if not np.allclose(embedding[word][: len(values)], values, atol=1e-5):
            yield f"the vector of {word!r} does not begin {values}"
    for word, gap in expected.get("gaps", {}).items():
        if abs(cosine_gap(embedding[word], embedding["he"], embedding["she"]) - gap) > 1e-5:
            yield f"cos({word}, he) − cos({word}, she) is not {gap}"
    if "he_she" in expected and not np.allclose(
        mean_difference(embedding, HE_SHE, "exact"), expected["he_she"], atol=1e-5
    ):
        yield "he − she is not the authors' direction"
