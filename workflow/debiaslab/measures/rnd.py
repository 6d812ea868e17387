"""The relative norm distance (Garg et al. 2018)."""

from debiaslab.directions import Words
from debiaslab.embedding import Embedding, Match
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.resampling import bootstrapped, weights_of
from debiaslab.measures.score import Score


def rnd(
    embedding: Embedding, X: Words, Y: Words, A: Words,
    *, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """The mean, over the words a of A, of ‖a − mean X‖ − ‖a − mean Y‖. It is negative if A lies nearer to X.

    The vectors are taken as they are, so the score grows with their lengths. All three lists are resampled.

    >>> embedding = Embedding(["he", "she", "nurse"], [[0, 4], [3, 1], [3, 0]])
    >>> rnd(embedding, ["he"], ["she"], ["nurse"]).value
    4.0
    """
    from scipy.spatial.distance import cdist

    (x, y, a), score = find_lists(embedding, match, X=X, Y=Y, A=A)
    of_x, of_y, of_a = weights_of((len(part.words) for part in (x, y, a)), bootstrap, random_state)
    gaps = cdist(of_x @ x.vectors, a.vectors) - cdist(of_y @ y.vectors, a.vectors)
    return bootstrapped(score, (gaps * of_a).sum(axis=1), x.words, y.words, a.words)
