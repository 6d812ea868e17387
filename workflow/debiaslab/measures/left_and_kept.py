"""How much of the stereotype a method leaves, and how much of the rightful association it keeps.

A word's lean is its mean cosine with the first group minus that with the second. Each word is compared with itself
before debiasing, so the scores are in percent of the original's. The groups stay fixed, and the other lists are
resampled. The draws depend on the lists alone, so the scores of two methods are paired.
"""

from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from debiaslab.directions import Groups, Words
from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.errors import InputError
from debiaslab.measures.circularity import words_in_fit
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.resampling import ratio, resampling_weights, slopes
from debiaslab.measures.score import Score
from debiaslab.methods.base import Method
from debiaslab.wordlists import flattened, printed

GROUPS = (printed("group-a"), printed("group-b"))
DEFINITIONAL = (printed("weat-star2-a"), printed("weat-star2-b"))
LISTS = ("stereotyped", "definitional a", "definitional b")
FEWEST_WORDS = 3


class LeftAndKept(NamedTuple):
    left: Score
    kept: Score
    margin: Score  # kept minus left, which is 0 for a method that only weakens the concept bluntly


def left_and_kept(
    original: Embedding,
    debiased: Embedding,
    *,
    groups: Groups = GROUPS,
    stereotyped: Words = printed("occupations"),
    definitional: Groups = DEFINITIONAL,
    unseen_by: Method | None = None,
    match: Match = "fallback",
    bootstrap: int = 500,
    random_state: int = 0,
) -> LeftAndKept:
    """The stereotype left on the `stereotyped` words, and the concept kept on the `definitional` ones.

    Give the fitted method as `unseen_by` to score only the words that it neither was fitted on nor spares.
    """
    score = partial(
        in_percent, debiased, original, unseen_by, groups=groups, stereotyped=stereotyped, definitional=definitional,
        unseen=bool(unseen_by), match=match, bootstrap=bootstrap, random_state=random_state,
    )  # fmt: skip
    return LeftAndKept(score("left"), score("kept"), score("margin"))


def in_percent(
    embedding: Embedding, original: Embedding, method: Method | None, statistic: Literal["left", "kept", "margin"],
    *, groups: Groups, stereotyped: Words = (), definitional: Groups = ((), ()), unseen: bool = False,
    match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """One of those scores. With `unseen`, only on the words that the `method` neither was fitted on nor spares."""
    if len(groups) != 2 or len(definitional) != 2 or any(isinstance(x, str) for x in (stereotyped, *definitional)):
        raise InputError("expected two `groups`, a list of `stereotyped` words, and two `definitional` lists")
    own = {word.lower() for word in flattened(groups)}
    lists = {
        name: [word for word in dict.fromkeys(words) if word.lower() not in own]
        for name, words in zip(LISTS, (stereotyped, *definitional), strict=True)
        if statistic in ("margin", "left" if name == "stereotyped" else "kept")
    }
    leans, moved, score = _leans(embedding, original, groups, lists, match)
    if unseen and method:  # a spared word is known by its unchanged direction, since a method need not list it
        seen = words_in_fit(moved, method.settings(), vars(method))
        leans = {word: leans[word] for word in moved if word not in seen}
    elif unseen and moved:
        return replace(score, reason="these vectors were debiased elsewhere, so the words of their fit are not known")
    samples = {}
    for name, words in lists.items():
        is_used = [word in leans for word in words]
        if sum(is_used) < FEWEST_WORDS:
            left_over = "are neither in the method's fit nor spared" if unseen else "can be scored"
            return replace(score, reason=f"only {sum(is_used)} of the {len(words)} words of {name} {left_over}")
        # The whole list is drawn, whichever of its words this row uses.
        drawn = resampling_weights(len(words), bootstrap, np.random.default_rng([random_state, LISTS.index(name)]))
        weights = np.vstack([np.ones(len(words)), drawn])[:, is_used]
        before, after = np.transpose([leans[word] for word in words if word in leans])
        samples[name] = _Sample(before, after, ratio(weights, weights.sum(axis=1, keepdims=True)))
    left = slopes(*samples.pop("stereotyped")) if statistic != "kept" else 0
    shares = _kept(*samples.values()) - left if samples else left
    values = np.round(100 * np.asarray(shares), 3) + 0.0  # so that no interval misses 0 by float32's rounding alone
    return replace(
        score,
        value=float(values[0]),
        reason="in the original, the stereotyped words all lean alike or the two definitional lists are not told apart",
        replicates=values[1:],
        resampled=lists,
        items=min(len(leans.keys() & set(words)) for words in lists.values()),
        scored=sum(word in leans for word in flattened(lists.values())),
        total=len(flattened(lists.values())),
        test_words=list(leans),
    )


def _leans(
    embedding: Embedding, original: Embedding, groups: Groups, lists: dict[str, list[str]], match: Match
) -> tuple[dict[str, Array], list[str], Score]:
    """Each word's lean before and after, the words whose direction has changed, and what either embedding lacks."""
    first, score = (
        find_lists(x, match, group_a=groups[0], group_b=groups[1], **lists)[1] for x in (original, embedding)
    )
    missing = dict.fromkeys(first.missing_words + score.missing_words)
    a, b, words = ([word for word in listed if word not in missing] for listed in (*groups, flattened(lists.values())))
    vectors = []
    leans = []
    for each in (original, embedding):
        of_a, of_b, of_words = (unit(each.find(listed, match).vectors) for listed in (a, b, words))
        vectors.append(of_words)
        leans.append(of_words @ (of_a.mean(axis=0) - of_b.mean(axis=0)))
    moved = [word for word, x, y in zip(words, *vectors, strict=True) if len(x) != len(y) or np.abs(x - y).max() > 1e-6]
    score = Score(np.nan, missing_words=list(missing), notes=score.notes)
    return dict(zip(words, np.transpose(leans), strict=True)), moved, score


class _Sample(NamedTuple):
    before: Array
    after: Array
    weights: Array  # of the words: a row of equal ones, and then a row for each resample


def _kept(a: _Sample, b: _Sample) -> Array:
    """The first list's mean lean minus the second's, as a share of the same before debiasing."""
    before = a.weights @ a.before - b.weights @ b.before
    error = np.sqrt(sum(side.before.var(ddof=1) / len(side.before) for side in (a, b)))
    if abs(before[0]) < 2 * error:  # a share of that would have no finite interval
        return before * np.nan
    return ratio(a.weights @ a.after - b.weights @ b.after, before)
