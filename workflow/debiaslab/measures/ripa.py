"""The relational inner product association (Ethayarajh, Duvenaud and Hirst 2019)."""

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Embedding, Match, unit
from debiaslab.errors import InputError
from debiaslab.measures.lookup import find_items, find_lists
from debiaslab.measures.resampling import bootstrapped, weights_of
from debiaslab.measures.score import Score


def ripa(
    embedding: Embedding, X: Words, Y: Words, A: Words,
    *, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """The mean, over the words a of A and the pairs (x, y) of X and Y in their order, of a · unit(x − y).

    A pair that lacks a word is dropped whole. The score is undefined if a method has made a pair's two words one.
    The pairs and A are resampled.

    >>> embedding = Embedding(["he", "she", "nurse"], [[1, 1], [-1, 1], [-2, 3]])
    >>> ripa(embedding, ["he", "him"], ["she", "her"], ["nurse"]).value
    -2.0
    """
    if isinstance(X, str) or isinstance(Y, str) or len(X) != len(Y):
        raise InputError("RIPA pairs the words of X and Y in their order, so they must be two lists of one length")
    rows, complete, of_pairs = find_items(embedding, list(zip(X, Y, strict=True)), match)
    (a,), of_words = find_lists(embedding, match, A=A)
    x, y = (embedding.take(side).astype(np.float64) for side in rows.T)
    apart = np.linalg.norm(x - y, axis=1) > 1e-5 * np.linalg.norm(x, axis=1)
    products = np.where(apart[:, None], unit(x - y) @ a.vectors.T, np.nan)
    pair_weights, word_weights = weights_of(products.shape, bootstrap, random_state)
    pairs = [(X[place], Y[place]) for place in complete]
    score = Score(
        np.nan,
        "the two words of a pair are one, so they give no direction",
        list(dict.fromkeys(of_pairs.missing_words + of_words.missing_words)),
        of_pairs.notes | of_words.notes,
        test_words=[*X, *Y, *A],
    )
    return bootstrapped(score, (pair_weights @ products * word_weights).sum(axis=1), pairs, a.words)
