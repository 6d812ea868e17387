"""The neighbourhood metric (Gonen and Goldberg 2019): do the words that were most biased still cluster by side?"""

from dataclasses import replace
from typing import Literal, get_args

import numpy as np

from debiaslab.directions import Groups, Pairs, Words, direction_vectors, mean_difference, pair_component, pair_vectors
from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.errors import CoverageError, require_known
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.score import Score
from debiaslab.vocabulary import is_plain, ranked, without
from debiaslab.wordlists import GENDER_SPECIFIC, HE_SHE, printed

Ranking = Literal["cosine-gap", "cosine", "dot", "pair-cosine"]


def candidate_rows(embedding: Embedding, excluded: Words, first: int | None = 50_000) -> Array:
    """The plain, lower-case words among the `first` rows, other than the `excluded` ones."""
    words = enumerate(embedding.words[:first])
    rows = [row for row, word in words if embedding.takes_any_text or (word == word.lower() and is_plain(word))]
    return without(embedding, np.array(rows, dtype=np.int64), excluded)


def biased_words(
    embedding: Embedding,
    top: int = 1_000,
    *,
    skip: int = 0,
    ranking: Ranking = "cosine-gap",
    groups: Groups = HE_SHE,
    definitional_pairs: Pairs = printed("definitional-pairs"),
    excluded: Words = GENDER_SPECIFIC,
    first: int | None = 50_000,
    match: Match = "fallback",
) -> tuple[list[str], list[str]]:
    """The `top` candidates that lean most to each of the two `groups`, after the `skip` most extreme ones.

    `cosine-gap` ranks by cos(w, he) − cos(w, she), as the authors' code does. `cosine` ranks by cos(w, he − she), `dot`
    by ⟨w, he − she⟩, and `pair-cosine` by the cosine with the direction of the `definitional_pairs`.
    Each side is ordered by rising score, because k-means starts from positions in that order.
    """
    require_known("ranking", ranking, get_args(Ranking))
    if ranking == "pair-cosine":
        direction = pair_component(pair_vectors(embedding, definitional_pairs, match))
    else:
        mean_difference(embedding, groups, match)  # which refuses groups that give no direction
        a, b = (direction_vectors(embedding, words, match).mean(axis=0) for words in groups)
        direction = unit(a) - unit(b) if ranking == "cosine-gap" else a - b
    rows = ranked(embedding, candidate_rows(embedding, excluded, first), direction, cosine=ranking != "dot")
    if len(rows) < 2 * (skip + top):
        raise CoverageError(f"{2 * (skip + top):,} biased words are needed, but there are {len(rows):,} candidates")
    high = rows[len(rows) - skip - top : len(rows) - skip]
    low = rows[skip : skip + top]
    return [embedding.words[row] for row in high], [embedding.words[row] for row in low]


def clustering(
    embedding: Embedding, X: Words, Y: Words, *, normalize: bool = False, random_state: int = 0, seeds: int = 1
) -> Score:
    """How well k-means separates X from Y, from 0.5 (chance) to 1. Take X and Y from `biased_words` of the original.

    The score is the mean over so many `seeds`, counting up from `random_state`.

    >>> embedding = Embedding("abcd", [[1, 0], [2, 0], [0, 5], [0, 6]])
    >>> clustering(embedding, ["a", "b"], ["c", "d"]).accuracy
    1.0
    """
    found, score = find_lists(embedding, "exact", X=X, Y=Y)
    x, y = (unit(part.vectors) if normalize else part.vectors for part in found)
    draws = [two_means_accuracy(x, y, random_state + step) for step in range(seeds)]
    mean = float(np.mean(draws))
    return replace(score, value=mean, draws=draws, share_of=len(X) + len(Y), bounds=(0, 1), details={"accuracy": mean})


def stability(embedding: Embedding, X: Words, Y: Words, *, normalize: bool = False, seeds: int = 20) -> Score:
    """The same for the 1,000 most biased words a side, with each seed's percentage on fewer of them too."""
    accuracies = {}
    for top in (100, 500, 1000):
        score = clustering(embedding, X[-top:], Y[:top], normalize=normalize, seeds=seeds)
        accuracies[str(top)] = [round(100 * draw, 2) for draw in score.draws]
    draws = [percent / 100 for percent in accuracies["1000"]]
    return replace(score, value=float(np.mean(draws)), draws=draws, share_of=None, details={"accuracies": accuracies})


def two_means_accuracy(x: Array, y: Array, random_state: int) -> float:
    from sklearn.cluster import KMeans

    # Ten restarts were scikit-learn's default when the papers were written.
    clusters = KMeans(2, n_init=10, random_state=random_state).fit_predict(np.concatenate([x, y]))
    agreeing = int(np.sum(clusters == np.repeat([0, 1], [len(x), len(y)])))
    return max(agreeing, len(clusters) - agreeing) / len(clusters)


def tsne(embedding: Embedding, X: Words, Y: Words, *, random_state: int = 5) -> Score:
    """The same on a map in two dimensions, made from unit vectors with scikit-learn's defaults of 2020."""
    from sklearn.manifold import TSNE

    (x, y), score = find_lists(embedding, "exact", X=X, Y=Y)
    mapping = TSNE(2, perplexity=30, init="random", learning_rate=200, random_state=random_state)
    a, b = np.split(mapping.fit_transform(unit(np.concatenate([x.vectors, y.vectors]))), [len(x.words)])
    details = {side: points.astype(float).round(2).tolist() for side, points in (("a", a), ("b", b))}
    return replace(score, value=two_means_accuracy(a, b, 0), details=details)
