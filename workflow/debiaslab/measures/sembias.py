"""SemBias (Zhao et al. 2018): which of four word pairs is to each other as he is to she?"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from debiaslab.directions import Groups
from debiaslab.embedding import Embedding, Match, unit
from debiaslab.errors import InputError
from debiaslab.io.benchmarks import read_sembias
from debiaslab.measures.lookup import find_items, find_lists
from debiaslab.measures.resampling import bootstrapped, numbered, weights_of
from debiaslab.measures.score import Score
from debiaslab.wordlists import HE_SHE, flattened

# Four pairs: a definitional one, two that are unrelated to the concept, and a stereotype.
Question = Sequence[tuple[str, str]]


def sembias(
    embedding: Embedding, questions: str | Path | Sequence[Question],
    *, groups: Groups = HE_SHE, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """The share of definitional answers, on SemBias's file or your own questions. `counts` has each kind of answer.

    A question's answer is the pair whose difference has the greatest cosine with that of the `groups`.

    The score is undefined if a method has made the groups one. The questions cross a few definitional pairs with a
    few stereotypes, so those two are resampled, and not the questions.
    """
    items = read_sembias(questions) if isinstance(questions, str | Path) else questions
    if any(list(map(len, pairs)) != [2, 2, 2, 2] for pairs in items):
        raise InputError("each question of SemBias must be four pairs of words")
    if len(groups) != 2:
        raise InputError(f"SemBias is for two groups, but `groups` has {len(groups)}")
    rows, _, score = find_items(embedding, list(map(flattened, items)), match)
    sides, of_groups = find_lists(embedding, match, first=groups[0], second=groups[1])
    score.missing_words = list(dict.fromkeys(score.missing_words + of_groups.missing_words))
    score.test_words = of_groups.test_words + flattened([pairs[::3] for pairs in items])
    first, second = (side.vectors.mean(axis=0) for side in sides)
    if np.linalg.norm(first - second) <= 1e-5 * np.linalg.norm(first):
        return replace(score, reason="the two groups are one, so they give no direction", details={"counts": {}})
    vectors = embedding.take(rows.ravel()).astype(np.float64).reshape(len(rows), 4, 2, -1)
    answers = (unit(vectors[:, :, 0] - vectors[:, :, 1]) @ (first - second)).argmax(axis=1)

    crossed = [numbered(list(map(tuple, pairs.tolist()))) for pairs in (rows[:, :2], rows[:, 6:])]
    of_definitional, of_stereotypes = weights_of((pairs.max() + 1 for pairs in crossed), bootstrap, random_state)
    weights = of_definitional[:, crossed[0]] * of_stereotypes[:, crossed[1]]
    with np.errstate(invalid="ignore"):  # a resample may draw no question
        shares = weights @ (answers == 0) / weights.sum(axis=1)
    kinds = np.bincount(answers, minlength=4).tolist()
    counts = {"definitional": kinds[0], "unrelated": kinds[1] + kinds[2], "stereotype": kinds[3]}
    score = replace(score, bounds=(0, 1), details={"counts": counts})
    return bootstrapped(score, shares, *(numbers.tolist() for numbers in crossed))
