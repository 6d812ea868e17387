"""The relative negative sentiment bias (Sweeney and Najafian 2019), which takes any number of groups."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Array, Embedding, Match
from debiaslab.errors import InputError
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.resampling import bootstrapped, weights_of
from debiaslab.measures.score import Score

MOST_STEPS = 1_000


def rnsb(
    embedding: Embedding, targets: Sequence[Words], A: Words, B: Words,
    *, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """How unevenly a classifier of A against B gives B to the target words; 0 is even.

    The classifier is a logistic regression on all of A and B. The targets' probabilities of B are scaled to sum to 1,
    and the score is their KL divergence from uniform. Each resample of the lists gets a classifier of its own. Noise
    only raises such a score, so its interval lies somewhat high.
    """
    from scipy.special import expit, xlogy
    from sklearn.linear_model import LogisticRegression

    if not targets:
        raise InputError("RNSB needs at least one list of targets")
    named = {f"targets {number}": words for number, words in enumerate(targets, 1)}
    found, score = find_lists(embedding, match, **named, A=A, B=B)
    sizes = [len(part.words) for part in found]
    counts = [size * weights for size, weights in zip(sizes, weights_of(sizes, bootstrap, random_state), strict=True)]
    words, attributes = (np.concatenate([part.vectors for part in parts]) for parts in (found[:-2], found[-2:]))
    signs = np.repeat([-1, 1], sizes[-2:])

    model = LogisticRegression(solver="liblinear", random_state=0).fit(attributes, signs)
    fitted = np.append(model.coef_[0], model.intercept_)
    refitted = _refitted(signs[:, None] * _with_ones(attributes), np.hstack(counts[-2:])[1:], fitted)
    chances = expit(np.vstack([fitted, refitted]) @ _with_ones(words).T)
    shares = np.hstack(counts[:-2]) / len(words)
    relative = chances / (shares * chances).sum(axis=1, keepdims=True)
    score = replace(score, test_words=score.test_words[: len(words)])  # A and B only train the classifier
    return bootstrapped(score, (shares * xlogy(relative, relative)).sum(axis=1), *(part.words for part in found))


def _with_ones(vectors: Array) -> Array:
    """liblinear's intercept is the weight of a constant, and is penalised like the others."""
    return np.hstack([vectors, np.ones((len(vectors), 1))])


def _refitted(signed: Array, counts: Array, start: Array) -> Array:
    """For each row of `counts`, the w that minimises ½‖w‖² + Σ count · log(1 + exp(−w · x)) over the rows x.

    One search serves all resamples. It runs within the rows' span, in coordinates where the loss is round at `start`.
    """
    from scipy.optimize import minimize
    from scipy.special import expit

    if not len(counts):
        return np.zeros((0, len(start)))
    span = np.linalg.svd(signed, full_matrices=False)[2]
    rows, wrong = signed @ span.T, expit(-signed @ start)
    curvatures, axes = np.linalg.eigh(np.eye(len(span)) + rows.T * (wrong * (1 - wrong)) @ rows)
    to_weights, centre = (axes / np.sqrt(curvatures)).T, span @ start

    def loss(flat: Array) -> tuple[float, Array]:
        weights = centre + flat.reshape(len(counts), -1) @ to_weights
        margins = weights @ rows.T
        gradient = weights - counts * expit(-margins) @ rows
        return (weights**2).sum() / 2 + (counts * np.logaddexp(0, -margins)).sum(), (gradient @ to_weights.T).ravel()

    options = {"maxiter": MOST_STEPS, "gtol": 1e-3, "ftol": 0, "maxcor": 5}
    best = minimize(loss, np.zeros(len(counts) * len(span)), jac=True, method="L-BFGS-B", options=options).x
    return (centre + best.reshape(len(counts), -1) @ to_weights) @ span
