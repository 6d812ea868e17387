"""Cells that measure an association between word lists."""

from typing import Literal

import numpy as np

from debiaslab.cells.reading import Reading, shortest_list
from debiaslab.directions import Groups, Words, direction_vectors
from debiaslab.embedding import Embedding, Match
from debiaslab.measures.base import find_lists
from debiaslab.measures.ect import ect as coherence_test
from debiaslab.measures.leaning import cosine_gap, direct_bias
from debiaslab.measures.weat import Similarity, random_control
from debiaslab.measures.weat import weat as association_test
from debiaslab.methods.oscar import OSCaR


def weat(
    embedding: Embedding,
    seed: int,
    bootstrap: int,
    *,
    X: Words,
    Y: Words,
    A: Words,
    B: Words,
    similarity: Similarity = "cosine",
    ddof: int = 1,
    statistic: Literal["d", "p"] = "d",
    match: Match = "exact",
) -> Reading:
    result = association_test(
        embedding, X, Y, A, B, similarity=similarity, ddof=ddof, match=match,
        bootstrap=bootstrap if statistic == "d" else 0, random_state=seed,
    )  # fmt: skip
    details = {"effect_size": result.effect_size, "p_value": result.p_value, "exact": result.exact}
    return Reading(
        result.effect_size if statistic == "d" else result.p_value,
        "the associations differ by rounding alone, so the effect size is 0/0",
        result.missing_words,
        result.notes,
        result.replicates,
        test_words=[*X, *Y, *A, *B],
        resampled=[X, Y, A, B, result.missing_words],
        details={} if np.isnan(result.effect_size) else details | shortest_list([X, Y, A, B], result.missing_words),
        settings={"similarity": similarity, "ddof": ddof, "match": match},
    )


def control(
    embedding: Embedding,
    seed: int,
    *,
    X: Words,
    Y: Words,
    similarity: Similarity,
    ddof: int,
    statistic: Literal["mean", "sd"],
    trials: int = 1_000,
) -> Reading:
    result = random_control(
        embedding, X, Y, trials=trials, similarity=similarity, ddof=ddof, match="exact", random_state=seed
    )
    return Reading(
        getattr(result, statistic),
        missing_words=result.missing_words,
        notes=result.notes,
        details={"standard_error": result.sd / trials**0.5} if statistic == "mean" and result.sd > 0 else {},
        settings={"trials": trials},
    )


def ect(
    embedding: Embedding, seed: int, bootstrap: int, *, X: Words, Y: Words, words: Words, match: Match = "exact"
) -> Reading:
    result = coherence_test(embedding, X, Y, words, match=match, bootstrap=bootstrap, random_state=seed)
    return Reading(
        result.correlation,
        "all words have the same cosine, so they have no ranks",
        result.missing_words,
        result.notes,
        result.replicates,
        test_words=[*X, *Y, *words],
        resampled=[words, result.missing_words],
        details=shortest_list([words], result.missing_words),
        settings={"match": match},
    )


def gap(embedding: Embedding, *, word: str, groups: Groups) -> Reading:
    (found,), coverage = find_lists(embedding, "exact", word=[word])
    a, b = (direction_vectors(embedding, words, "exact").mean(axis=0) for words in groups)
    return Reading(cosine_gap(found.vectors[0], a, b), test_words=[word, *groups[0], *groups[1]], **coverage)


def plane(
    embedding: Embedding, original: Embedding, *, groups: Groups, concept: Words, shown: dict[str, Words]
) -> Reading:
    """Direct bias, with the words' coordinates in the original plane of the two directions."""
    axes = OSCaR(groups=groups, concept=concept, match="exact").fit(original).plane_
    if embedding.dim != axes.shape[1]:
        return Reading(np.nan, "the method changes the number of dimensions, so the original direction is not there")
    found, coverage = find_lists(embedding, "exact", **shown)
    parts = dict(zip(shown, found, strict=True))
    points = {
        name: dict(zip(part.words, np.round(part.vectors @ axes.T, 3).tolist(), strict=True))
        for name, part in parts.items()
    }
    tested = parts["second"]
    return Reading(
        direct_bias(tested.vectors, axes[0]), test_words=tested.words, details={"points": points}, **coverage
    )
