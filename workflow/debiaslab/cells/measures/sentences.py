"""Cells that measure an association between sentences."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from debiaslab.cells.reading import Reading, shortest_list
from debiaslab.directions import Words
from debiaslab.embedding import Embedding
from debiaslab.io.benchmarks import read_seat
from debiaslab.measures.seat import seat as association_test
from debiaslab.measures.seat import words_of
from debiaslab.measures.weat import WeatResult


def seat(embedding: Embedding, seed: int, bootstrap: int, *, test: str, statistic: Literal["d", "p"] = "d") -> Reading:
    sentences = read_seat(test)
    result = association_test(embedding, sentences, bootstrap=bootstrap * (statistic == "d"), random_state=seed)
    return _reading(
        result, result.effect_size if statistic == "d" else result.p_value, sentences, map(words_of, sentences)
    )


def weat_in_sentences(
    embedding: Embedding, seed: int, bootstrap: int, *, X: Words, Y: Words, A: Words, B: Words, templates: list[str]
) -> Reading:
    """Each word stands for `{}` in each template."""
    words = [[word for word in listed for _ in templates] for listed in (X, Y, A, B)]
    sentences = [[x.replace("{}", word) for word in listed for x in templates] for listed in (X, Y, A, B)]
    result = association_test(embedding, sentences, words, bootstrap=bootstrap, random_state=seed)
    return _reading(result, result.effect_size, sentences, words)


def _reading(result: WeatResult, value: float, sentences: list[list[str]], words: Iterable[Words]) -> Reading:
    details = {"effect_size": result.effect_size, "p_value": result.p_value} | shortest_list(words, ())
    return Reading(
        value,
        "the associations differ by rounding alone, so the effect size is 0/0",
        result.missing_words,
        replicates=result.replicates,
        resampled=sentences,
        details={} if np.isnan(result.effect_size) else details,
    )
