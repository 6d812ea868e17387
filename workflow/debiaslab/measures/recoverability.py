"""Can a classifier still find the side that a word leant to before debiasing (Gonen and Goldberg 2019)?"""

from dataclasses import replace

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Embedding, Match
from debiaslab.errors import CoverageError
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.resampling import bootstrapped, weights_of
from debiaslab.measures.score import Score


def recoverability(
    embedding: Embedding, X: Words, Y: Words,
    *, train: int = 500, match: Match = "exact", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """The accuracy of an RBF SVM that learns from `train` words of each list, on their other words; 0.5 is chance.

    Take X and Y from `biased_words(original, 2500)`. The kernel's width follows the vectors' variance, so their scale
    does not matter. The test words are resampled, but the split is one seeded draw.
    """
    from sklearn.svm import SVC

    found, score = find_lists(embedding, match, X=X, Y=Y)
    if not 0 < train < min(len(side.words) for side in found):
        raise CoverageError(f"each side needs more words than the {train:,} to train on", score.missing_words)
    rng = np.random.default_rng(random_state)
    sides = [rng.permutation(side.vectors) for side in found]
    svm = SVC(kernel="rbf", gamma="scale").fit(np.concatenate([x[:train] for x in sides]), np.repeat([0, 1], train))
    right = [svm.predict(vectors[train:]) == label for label, vectors in enumerate(sides)]
    weights = weights_of(map(len, right), bootstrap, random_state)
    values = np.mean([w @ hits for w, hits in zip(weights, right, strict=True)], axis=0)
    return bootstrapped(replace(score, bounds=(0, 1)), values, *(side.words for side in found))
