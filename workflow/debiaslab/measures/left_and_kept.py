"""How much of the stereotype a method leaves, and how much of the rightful association it keeps.

A word's lean is its mean cosine with the first group minus that with the second. Each word is compared with itself
before debiasing, so the scores are in percent of the original's. The groups stay fixed, and the other lists are
resampled. The draws depend on the lists alone, so the scores of two methods are paired.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from debiaslab.directions import Groups, Words
from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.errors import CoverageError, InputError
from debiaslab.measures.circularity import words_in_fit
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.resampling import resampling_weights
from debiaslab.measures.score import Score
from debiaslab.measures.weat import SMALLEST_SPREAD
from debiaslab.methods.base import Method
from debiaslab.wordlists import flattened, printed

GROUPS = (printed("group-a"), printed("group-b"))
DEFINITIONAL = (printed("weat-star2-a"), printed("weat-star2-b"))
NAMES = (printed("weat-star3-a"), printed("weat-star3-b"))
FEWEST_WORDS = 3


class LeftAndKept(NamedTuple):
    left: Score
    kept: Score
    margin: Score  # kept minus left, which is 0 for a method that only weakens the concept bluntly
    kept_names: Score


def left_and_kept(
    original: Embedding,
    debiased: Embedding,
    *,
    groups: Groups = GROUPS,
    stereotyped: Words = printed("occupations"),
    definitional: Groups = DEFINITIONAL,
    names: Groups | None = None,
    unseen_by: Method | None = None,
    match: Match = "fallback",
    bootstrap: int = 500,
    random_state: int = 0,
) -> LeftAndKept:
    """The stereotype left on the `stereotyped` words, and the concept kept on the `definitional` ones and on `names`.

    The `names` are first names, unless there are other `definitional` words. Give the fitted method as `unseen_by` to
    score only the words that it neither was fitted on nor spares.
    """
    unseen = unseen_by is not None

    def score(measure: Callable[..., Score], lists: Words | Groups, *, optional: bool) -> Score:
        try:
            return measure(debiased, original, groups, lists, unseen_by, unseen, match, bootstrap, random_state)
        except CoverageError as error:
            if not optional:
                raise
            return Score(np.nan, str(error), error.missing_words)

    of_left, of_kept = score(left, stereotyped, optional=unseen), score(kept, definitional, optional=unseen)
    names = names or (NAMES if definitional is DEFINITIONAL else None)
    of_names = score(kept, names, optional=True) if names else Score(np.nan, "no `names` were given")
    return LeftAndKept(of_left, of_kept, _difference(of_kept, of_left), of_names)


def left(
    embedding: Embedding, original: Embedding, groups: Groups, stereotyped: Words,
    method: Method | None, unseen: bool = False, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """100 times the least-squares slope of the leans after on the leans before."""
    (words,), score = _leans(embedding, original, groups, [stereotyped], method, unseen, match)
    weights = words.weights(bootstrap, np.random.default_rng([random_state, 0]))
    centred = words.before - weights @ words.before[:, None]
    spread = (weights * centred**2).sum(axis=1)
    if spread[0] < SMALLEST_SPREAD**2:
        return replace(score, reason="the words all lean alike in the original, so there is no slope")
    return _in_percent(score, (weights * centred) @ words.after, np.where(spread < SMALLEST_SPREAD**2, np.nan, spread))


def kept(
    embedding: Embedding, original: Embedding, groups: Groups, definitional: Groups,
    method: Method | None, unseen: bool = False, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """The first list's mean lean minus the second's, in percent of the same before debiasing."""
    if len(definitional) != 2:
        raise InputError(f"expected two lists of definitional words or names, not {len(definitional)}")
    (a, b), score = _leans(embedding, original, groups, definitional, method, unseen, match)
    rng = np.random.default_rng([random_state, 1])
    of_a, of_b = a.weights(bootstrap, rng), b.weights(bootstrap, rng)
    before = of_a @ a.before - of_b @ b.before
    error = np.sqrt(sum(side.before.var(ddof=1) / len(side.before) for side in (a, b)))
    if abs(before[0]) < max(2 * error, SMALLEST_SPREAD):  # a share of that would have no finite interval
        return replace(score, reason="the original does not tell the two lists apart, so there is nothing to keep")
    return _in_percent(score, of_a @ a.after - of_b @ b.after, before)


def margin(
    embedding: Embedding, original: Embedding, groups: Groups, stereotyped: Words, definitional: Groups,
    method: Method | None, unseen: bool = False, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """Kept minus left."""
    shared, options = (embedding, original, groups), (method, unseen, match, bootstrap, random_state)
    return _difference(kept(*shared, definitional, *options), left(*shared, stereotyped, *options))


@dataclass(frozen=True)
class _Leans:
    is_used: Array  # for each listed word
    before: Array  # for each used word
    after: Array

    def weights(self, bootstrap: int, rng: np.random.Generator) -> Array:
        """Equal weights, and then a row for each resample. The whole list is drawn, whichever words are used."""
        size = len(self.is_used)
        weights = np.vstack([np.ones(size), resampling_weights(size, bootstrap, rng)])[:, self.is_used]
        with np.errstate(invalid="ignore"):  # a resample may draw no word that is used
            return weights / weights.sum(axis=1, keepdims=True)


def _leans(
    embedding: Embedding, original: Embedding, groups: Groups, lists: Sequence[Words],
    method: Method | None, unseen: bool, match: Match,
) -> tuple[list[_Leans], Score]:  # fmt: skip
    """Each list's leans, and a score that lacks only its value."""
    if len(groups) != 2:
        raise InputError(f"a lean is between two groups, but `groups` has {len(groups)}")
    if any(isinstance(words, str) for words in lists):
        raise InputError("expected lists of words, not single texts")
    own = {word.lower() for word in flattened(groups)}
    lists = [[word for word in dict.fromkeys(words) if word.lower() not in own] for words in lists]
    named = {"of the first group": groups[0], "of the second group": groups[1]}
    named |= {f"{number} under test": words for number, words in enumerate(lists, 1)}
    vectors, missing = [], {}
    for each in (original, embedding):
        found, score = find_lists(each, match, **named)
        vectors.append({word: x for part in found for word, x in zip(part.words, unit(part.vectors), strict=True)})
        missing |= dict.fromkeys(score.missing_words)
    listed = flattened(lists)
    tested = [word for word in listed if word not in missing]
    if unseen:
        tested = _unseen(tested, *vectors, method)
    leans = []
    for words in lists:
        is_used = np.isin(words, tested)
        if is_used.sum() < FEWEST_WORDS:
            cause = "the method saw or spares the others" if unseen else "that is too few"
            raise CoverageError(f"{is_used.sum()} of a list's {len(words)} words can be scored: {cause}", [*missing])
        used = np.array(words)[is_used]
        leans.append(_Leans(is_used, *(_lean(each, used, groups, missing) for each in vectors)))
    return leans, Score(
        np.nan,
        missing_words=[*missing],
        notes=score.notes,
        resampled=lists,
        items=min(len(part.before) for part in leans),
        scored=len(tested),
        total=len(listed),
        test_words=tested,
    )


def _lean(vectors: dict[str, Array], words: Array, groups: Groups, missing: dict[str, None]) -> Array:
    first, second = (np.mean([vectors[word] for word in group if word not in missing], axis=0) for group in groups)
    return np.array([vectors[word] for word in words]) @ (first - second)


def _unseen(words: list[str], before: dict[str, Array], after: dict[str, Array], method: Method | None) -> list[str]:
    """A spared word is known by its unchanged direction, since a method need not list it."""
    moved = [x for x in words if before[x].shape != after[x].shape or np.abs(before[x] - after[x]).max() > 1e-6]
    if moved and not method:
        raise CoverageError("these vectors were debiased elsewhere, so the words of their fit are not known")
    seen = set(words_in_fit(words, method.settings(), vars(method))) if method else set()
    return [word for word in moved or words if word not in seen]


def _in_percent(score: Score, after: Array, before: Array) -> Score:
    values = 100 * (after / before)
    return replace(score, value=float(values[0]), replicates=values[1:])


def _difference(kept: Score, left: Score) -> Score:
    for part in (kept, left):
        if not part.is_defined:
            return part
    assert kept.items and left.items and kept.total and left.total
    return Score(
        kept.value - left.value,
        missing_words=list(dict.fromkeys(left.missing_words + kept.missing_words)),
        notes=left.notes | kept.notes,
        replicates=kept.replicates - left.replicates,
        resampled=left.resampled + kept.resampled,
        items=min(left.items, kept.items),
        scored=len(left.test_words + kept.test_words),
        total=left.total + kept.total,
        test_words=left.test_words + kept.test_words,
    )
