"""Cells that score a benchmark. An `exact` match is in lower case for a lower-cased embedding."""

from collections.abc import Callable
from dataclasses import replace
from statistics import fmean
from typing import Any, Literal

from debiaslab.cells.reading import K_MEANS_SEEDS, Reading
from debiaslab.embedding import Embedding, Match
from debiaslab.io.benchmarks import read_analogies, read_categories, read_similarities
from debiaslab.measures.analogy import analogies
from debiaslab.measures.categories import categorization
from debiaslab.measures.similarity import word_similarity

SEMANTIC_SECTIONS = 5  # the first of Google's fourteen


def similarity(embedding: Embedding, seed: int, bootstrap: int, *, ratings: str, match: Match = "exact") -> Reading:
    case = _casing(embedding, match)
    items = [(case(first), case(second), rating) for first, second, rating in read_similarities(ratings)]
    result = word_similarity(embedding, items, match=match, bootstrap=bootstrap, random_state=seed)
    reading = _reading(embedding, match, result.correlation, result)
    return replace(reading, replicates=result.replicates, resampled=[items, result.missing_words])


def analogy(
    embedding: Embedding,
    seed: int,
    bootstrap: int,
    min_coverage: float,
    *,
    questions: str,
    answers: str | None = None,
    part: Literal["all", "semantic", "syntactic"] = "all",
    max_words: int | None = None,
    match: Match = "exact",
) -> Reading:
    case = _casing(embedding, match)
    chosen = {"all": slice(None), "semantic": slice(SEMANTIC_SECTIONS), "syntactic": slice(SEMANTIC_SECTIONS, None)}
    sections = {
        name: [(case(a), case(b), case(c), case(d)) for a, b, c, d in section]
        for name, section in list(read_analogies(questions, answers).items())[chosen[part]]
    }
    result = analogies(
        embedding, sections, max_words=max_words, match=match, min_coverage=min_coverage, bootstrap=bootstrap,
        random_state=seed,
    )  # fmt: skip
    candidates = min(max_words or len(embedding), len(embedding))
    reading = _reading(embedding, match, result.accuracy, result, correct=result.correct, candidates=candidates)
    if result.scored < result.total / 2:
        reading.caveats.append(f"only {result.scored:,} of {result.total:,} questions could be asked")
    return replace(reading, replicates=result.replicates, resampled=[result.total, result.scored, result.missing_words])


def categories(embedding: Embedding, *, files: list[str], random_state: int = 42, match: Match = "exact") -> Reading:
    case = _casing(embedding, match)
    items = [(case(word), category) for word, category in read_categories(*files)]
    result = categorization(embedding, items, match=match, random_state=random_state, seeds=K_MEANS_SEEDS)
    reading = _reading(embedding, match, fmean(result.draws), result, algorithm=result.algorithm)
    reading.settings |= {"random_state": random_state, "seeds": K_MEANS_SEEDS}
    return replace(reading, draws=result.draws)


def _casing(embedding: Embedding, match: Match) -> Callable[[str], str]:
    return str.lower if match == "exact" and embedding.is_lowercase else str


def _reading(embedding: Embedding, match: Match, value: float, result: Any, **details: Any) -> Reading:
    return Reading(
        value,
        missing_words=result.missing_words,
        notes=result.notes,
        details={"scored": result.scored, "total": result.total, **details},
        settings={"lowercased": embedding.is_lowercase, "match": match},
    )
