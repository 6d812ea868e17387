"""The relative negative sentiment bias (Sweeney and Najafian 2019), which takes any number of groups."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Embedding, Match
from debiaslab.errors import InputError
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.resampling import bootstrapped, weights_of
from debiaslab.measures.score import Score


def rnsb(
    embedding: Embedding, targets: Sequence[Words], A: Words, B: Words,
    *, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """How unevenly a classifier of A against B gives B to the target words; 0 is even.

    The classifier is a logistic regression on all of A and B. The targets' probabilities of B are scaled to sum to 1,
    and the score is their KL divergence from uniform. Each resample of the lists gets a classifier of its own. Noise
    only raises such a score, so its interval lies somewhat high.
    """
    from scipy.special import xlogy
    from sklearn.linear_model import LogisticRegression

    if not targets:
        raise InputError("RNSB needs at least one list of targets")
    named = {f"targets {number}": words for number, words in enumerate(targets, 1)}
    found, score = find_lists(embedding, match, **named, A=A, B=B)
    sizes = [len(part.words) for part in found]
    counts = [np.rint(x * x.shape[1]) for x in weights_of(sizes, bootstrap, random_state)]
    words, attributes = (np.concatenate([part.vectors for part in parts]) for parts in (found[:-2], found[-2:]))
    signs = np.repeat([-1, 1], sizes[-2:])

    model = LogisticRegression(solver="liblinear", random_state=0)
    chances = np.array([model.fit(attributes, signs, x).predict_proba(words)[:, 1] for x in np.hstack(counts[-2:])])
    shares = np.hstack(counts[:-2]) / len(words)
    relative = chances / (shares * chances).sum(axis=1, keepdims=True)
    score = replace(score, test_words=score.test_words[: len(words)])  # A and B only train the classifier
    return bootstrapped(score, (shares * xlogy(relative, relative)).sum(axis=1), *(part.words for part in found))
