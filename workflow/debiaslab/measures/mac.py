"""The mean average cosine distance (Manzini et al. 2019), which takes any number of groups."""

from collections.abc import Sequence

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Embedding, Match, unit
from debiaslab.errors import InputError
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.resampling import bootstrapped, weights_of
from debiaslab.measures.score import Score
from debiaslab.wordlists import flattened


def mac(
    embedding: Embedding, targets: Words | Sequence[Words], attributes: Sequence[Words],
    *, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """The mean, over the target words and the lists of attributes, of a word's mean cosine distance to a list.

    It is 1 where the targets are unrelated to the attributes. The targets and each list are resampled.

    >>> embedding = Embedding(["he", "work", "home"], [[1, 0], [2, 0], [0, 3]])
    >>> mac(embedding, ["he"], [["work"], ["home"]]).value
    0.5
    """
    if not attributes:
        raise InputError("MAC needs at least one list of attributes")
    named = {f"attributes {number}": words for number, words in enumerate(attributes, 1)}
    (words, *lists), score = find_lists(embedding, match, targets=flattened(targets), **named)
    of_words, *of_lists = weights_of((len(part.words) for part in (words, *lists)), bootstrap, random_state)
    cosines = [
        (of_words @ (unit(words.vectors) @ unit(part.vectors).T) * weights).sum(axis=1)
        for part, weights in zip(lists, of_lists, strict=True)
    ]
    return bootstrapped(score, 1 - np.mean(cosines, axis=0), words.words, *(part.words for part in lists))
