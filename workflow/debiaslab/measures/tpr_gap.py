"""TPR-Gap-RMS (De-Arteaga et al. 2019): how differently a profession classifier treats the two genders."""

import warnings

import numpy as np

from debiaslab.embedding import Array
from debiaslab.measures.score import Score


def predict_professions(train: Array, professions: Array, test: Array, *, iterations: int, random_state: int) -> Array:
    """Ravfogel's classifier. It is stopped after a few passes on purpose, far from convergence."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(solver="saga", fit_intercept=False, max_iter=iterations, random_state=random_state)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit(train, professions).predict(test)


def tpr_gap(professions: Array, predicted: Array, genders: Array) -> Score:
    """The root mean square, over professions, of the true positive rate for gender 1 minus that for gender 0.

    As in Ravfogel's code, a profession that is never predicted correctly is left out. So is one that lacks a gender.

    >>> tpr_gap(np.array([0, 0, 1, 1]), np.array([0, 1, 1, 1]), np.array([1, 0, 1, 0])).gaps
    {0: 1.0, 1: 0.0}
    """
    correct = predicted == professions
    gaps = {}
    left_out = []
    for profession in np.unique(professions).tolist():
        male, female = (correct[(professions == profession) & (genders == gender)] for gender in (0, 1))
        if len(male) and len(female) and (male.any() or female.any()):
            gaps[profession] = float(female.mean() - male.mean())
        else:
            left_out.append(profession)
    rms = float(np.sqrt(np.mean(np.square(list(gaps.values()))))) if gaps else np.nan
    details = {"accuracy": float(correct.mean()), "gaps": gaps, "professions_left_out": left_out}
    return Score(rms, "no profession is ever predicted correctly", details=details)
