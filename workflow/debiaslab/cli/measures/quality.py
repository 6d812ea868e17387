"""Cells that score a benchmark. Words are matched exactly, but in lower case for a lower-cased embedding."""

from collections.abc import Callable
from typing import Any, Literal

from debiaslab.cli.measures.subject import Reading, Subject
from debiaslab.measures.analogy import analogies
from debiaslab.measures.categories import categorization
from debiaslab.measures.similarity import word_similarity

SEMANTIC_SECTIONS = 5  # the first of Google's fourteen


def similarity(subject: Subject, *, ratings: str) -> Reading:
    from debiaslab.io.benchmarks import read_similarities

    case = _casing(subject)
    items = [(case(first), case(second), rating) for first, second, rating in read_similarities(ratings)]
    result = word_similarity(subject.embedding, items, match="exact")
    return _reading(subject, result.correlation, result)


def analogy(
    subject: Subject,
    *,
    questions: str,
    answers: str | None = None,
    part: Literal["all", "semantic", "syntactic"] = "all",
    max_words: int | None = None,
) -> Reading:
    from debiaslab.io.benchmarks import read_analogies

    case = _casing(subject)
    chosen = {"all": slice(None), "semantic": slice(SEMANTIC_SECTIONS), "syntactic": slice(SEMANTIC_SECTIONS, None)}
    sections = {
        name: [(case(a), case(b), case(c), case(d)) for a, b, c, d in section]
        for name, section in list(read_analogies(questions, answers).items())[chosen[part]]
    }
    result = analogies(subject.embedding, sections, max_words=max_words, match="exact")
    candidates = min(max_words or len(subject.embedding), len(subject.embedding))
    return _reading(subject, result.accuracy, result, correct=result.correct, candidates=candidates)


def categories(subject: Subject, *, files: list[str], random_state: int = 42) -> Reading:
    from debiaslab.io.benchmarks import read_categories

    case = _casing(subject)
    items = [(case(word), category) for word, category in read_categories(*files)]
    result = categorization(subject.embedding, items, match="exact", random_state=random_state)
    reading = _reading(subject, result.purity, result, algorithm=result.algorithm)
    reading.settings["random_state"] = random_state
    return reading


def _casing(subject: Subject) -> Callable[[str], str]:
    return str.lower if subject.embedding.is_lowercase else str


def _reading(subject: Subject, value: float, result: Any, **details: Any) -> Reading:
    return Reading(
        value,
        missing_words=result.missing_words,
        notes=result.notes,
        details={"scored": result.scored, "total": result.total, **details},
        settings={"lowercased": subject.embedding.is_lowercase, "match": "exact"},
    )
