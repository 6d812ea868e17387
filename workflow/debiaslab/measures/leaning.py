"""How far single words lean along a direction."""

from dataclasses import replace

from debiaslab.directions import Groups, Words, direction_vectors
from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.errors import InputError
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.resampling import bootstrapped, weights_of
from debiaslab.measures.score import Score
from debiaslab.measures.weat import effect_sizes


def lean(
    embedding: Embedding, word: str, A: Words, B: Words,
    *, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """One word's mean cosine with A less that with B, over the sample standard deviation of them all (SC-WEAT).

    A and B are resampled.

    >>> embedding = Embedding(["he", "she", "nurse"], [[1, 0], [0, 1], [3, 4]])
    >>> round(lean(embedding, "nurse", ["he"], ["she"]).value, 3)
    -1.414
    """
    if not isinstance(word, str):
        raise InputError(f"`lean` takes one word, not a {type(word).__name__}")
    (own, *sides), score = find_lists(embedding, match, word=[word], A=A, B=B)
    # It is WEAT with the roles exchanged: A and B are the targets, and the word stands against a zero vector.
    sets = [*(side.vectors for side in sides), own.vectors, 0 * own.vectors]
    values = effect_sizes(sets, weights_of(map(len, sets), bootstrap, random_state), "cosine", 1)[0]
    score = replace(score, reason="the word has one cosine with all the others")
    return bootstrapped(score, values, *(side.words for side in sides))


def gap(embedding: Embedding, *, word: str, groups: Groups) -> Score:
    """The `cosine_gap` between a word and the two groups' means."""
    (found,), score = find_lists(embedding, "exact", word=[word])
    a, b = (direction_vectors(embedding, words, "exact").mean(axis=0) for words in groups)
    return replace(score, value=cosine_gap(found.vectors[0], a, b), test_words=[word, *groups[0], *groups[1]])


def cosine_gap(vector: Array, first: Array, second: Array) -> float:
    """cos(w, he) − cos(w, she), as in Double-Hard's Table 4.

    >>> import numpy as np
    >>> round(cosine_gap(np.array([3.0, 4.0]), np.array([2.0, 0.0]), np.array([0.0, 5.0])), 6)
    -0.2
    """
    return float(unit(vector) @ (unit(first) - unit(second)))
