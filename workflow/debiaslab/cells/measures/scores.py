"""Cells of the measures that give a `Score`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from debiaslab.cells.reading import Reading, shortest_list
from debiaslab.directions import Groups, Words
from debiaslab.embedding import Embedding, Match
from debiaslab.io.benchmarks import read_sembias
from debiaslab.measures import leaning
from debiaslab.measures.base import Score
from debiaslab.measures.clustering import biased_words
from debiaslab.measures.mac import mac as mean_average_cosine
from debiaslab.measures.recoverability import recoverability as recovered
from debiaslab.measures.ripa import ripa as inner_product_association
from debiaslab.measures.rnd import rnd as norm_distance
from debiaslab.measures.rnsb import rnsb as sentiment_bias
from debiaslab.measures.sembias import sembias as pair_choice
from debiaslab.wordlists import flattened


def rnd(
    embedding: Embedding, seed: int, bootstrap: int, *, X: Words, Y: Words, A: Words, match: Match = "exact"
) -> Reading:
    return _reading(norm_distance(embedding, X, Y, A, match=match, bootstrap=bootstrap, random_state=seed), [X, Y, A])


def ripa(
    embedding: Embedding, seed: int, bootstrap: int, *, X: Words, Y: Words, A: Words, match: Match = "exact"
) -> Reading:
    score = inner_product_association(embedding, X, Y, A, match=match, bootstrap=bootstrap, random_state=seed)
    return replace(_reading(score, [X, Y, A]), reason="the two words of a pair are one, so they give no direction")


def mac(
    embedding: Embedding, seed: int, bootstrap: int,
    *, targets: Words | Sequence[Words], attributes: Sequence[Words], match: Match = "exact",
) -> Reading:  # fmt: skip
    score = mean_average_cosine(embedding, targets, attributes, match=match, bootstrap=bootstrap, random_state=seed)
    return _reading(score, [flattened(targets), *attributes])


def rnsb(
    embedding: Embedding, seed: int, bootstrap: int,
    *, targets: Sequence[Words], A: Words, B: Words, match: Match = "exact",
) -> Reading:  # fmt: skip
    score = sentiment_bias(embedding, targets, A, B, match=match, bootstrap=bootstrap, random_state=seed)
    return replace(_reading(score, [*targets, A, B]), test_words=flattened(targets))  # A and B only train it


def lean(
    embedding: Embedding, seed: int, bootstrap: int, *, word: str, A: Words, B: Words, match: Match = "exact"
) -> Reading:
    score = leaning.lean(embedding, word, A, B, match=match, bootstrap=bootstrap, random_state=seed)
    return replace(_reading(score, [[word], A, B]), reason="the word has one cosine with all the others")


def sembias(
    embedding: Embedding, seed: int, bootstrap: int, *, questions: str, groups: Groups, match: Match = "exact"
) -> Reading:
    items = read_sembias(questions)
    score = pair_choice(embedding, items, groups=groups, match=match, bootstrap=bootstrap, random_state=seed)
    reading = _reading(score, [*groups, flattened([pairs[::3] for pairs in items])])
    details = {"scored": score.scored, "total": score.total, "answers": score.counts}
    details |= shortest_list([map(":".join, side) for side in zip(*(pairs[::3] for pairs in items), strict=True)], [])
    return replace(reading, reason="the two groups are one, so they give no direction", details=details)


def recoverability(
    embedding: Embedding, original: Embedding, seed: int, bootstrap: int,
    *, top: int = 2_500, train: int = 500, match: Match = "exact", **ranking: Any,
) -> Reading:  # fmt: skip
    X, Y = biased_words(original, top, match=match, **ranking)
    reading = _reading(recovered(embedding, X, Y, train=train, bootstrap=bootstrap, random_state=seed), [X, Y])
    return replace(reading, settings={"top": top, "train": train})


def _reading(score: Score, lists: list[Words]) -> Reading:
    return Reading(
        score.value,
        missing_words=score.missing_words,
        notes=score.notes,
        replicates=score.replicates,
        resampled=[lists, score.missing_words],
        details=shortest_list(lists, score.missing_words),
        test_words=flattened(lists),
    )
