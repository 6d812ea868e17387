"""SemBias (Zhao et al. 2018): which of four word pairs is to each other as he is to she?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.directions import Groups
from debiaslab.embedding import Embedding, Match, unit
from debiaslab.errors import InputError
from debiaslab.measures.base import Score, find_items, find_lists, numbered, scored, weights_of
from debiaslab.wordlists import HE_SHE

# Four pairs: a definitional one, two that are unrelated to the concept, and a stereotype.
Question = Sequence[tuple[str, str]]


@dataclass(frozen=True, kw_only=True, repr=False)
class SemBiasResult(Score):
    """`value` is the share of definitional answers, and `counts` has those of each kind."""

    counts: dict[str, int]
    scored: int
    total: int


def sembias(
    embedding: Embedding, questions: Sequence[Question],
    *, groups: Groups = HE_SHE, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> SemBiasResult:  # fmt: skip
    """Each question's answer is the pair whose difference has the greatest cosine with that of the `groups`.

    The score is undefined if a method has made the groups one. The questions cross a few definitional pairs with a
    few stereotypes, so those two are resampled, and not the questions.
    """
    rows, coverage = find_items(
        embedding, [tuple(word for pair in pairs for word in pair) for pairs in questions], match
    )
    if len(groups) != 2:
        raise InputError(f"SemBias is for two groups, but `groups` has {len(groups)}")
    sides, of_groups = find_lists(embedding, match, first=groups[0], second=groups[1])
    coverage["missing_words"] = list(dict.fromkeys(coverage["missing_words"] + of_groups["missing_words"]))
    first, second = (side.vectors.mean(axis=0) for side in sides)
    rows = rows[(rows >= 0).all(axis=1)]
    vectors = embedding.take(rows.ravel()).astype(np.float64).reshape(len(rows), 4, 2, -1)
    answers = (unit(vectors[:, :, 0] - vectors[:, :, 1]) @ (first - second)).argmax(axis=1)

    crossed = [numbered(list(map(tuple, pairs.tolist()))) for pairs in (rows[:, :2], rows[:, 6:])]
    of_definitional, of_stereotypes = weights_of((pairs.max() + 1 for pairs in crossed), bootstrap, random_state)
    weights = of_definitional[:, crossed[0]] * of_stereotypes[:, crossed[1]]
    with np.errstate(invalid="ignore"):  # a resample may draw no question
        shares = weights @ (answers == 0) / weights.sum(axis=1)
    is_defined = np.linalg.norm(first - second) > 1e-5 * np.linalg.norm(first)
    kinds = np.bincount(answers, minlength=4).tolist()
    counts = {"definitional": kinds[0], "unrelated": kinds[1] + kinds[2], "stereotype": kinds[3]} if is_defined else {}
    score = scored(shares if is_defined else shares * np.nan, coverage)
    return SemBiasResult(**vars(score), counts=counts, scored=len(rows), total=len(questions))
