"""Fit a method anew on half of each list, to see how much of its effect reaches the other half."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.measures.circularity import words_in_fit
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.score import Score
from debiaslab.measures.weat import weat
from debiaslab.methods.base import Method
from debiaslab.wordlists import flattened, texts_in

Half = Literal["fitted", "held-out"]


def held_out(
    embedding: Embedding, original: Embedding, method: Method | None, random_state: int,
    *, X: Words, Y: Words, A: Words, B: Words, half: Half,
    splits: int = 40, max_words: int = 50_000,
) -> Score:  # fmt: skip
    """The mean WEAT on one half of the lists. The splits stand in for a bootstrap, and are the same for every row.

    The method sees the first `max_words` words and those of its lists, but none of the held-out half.
    """
    if splits < 1:
        raise InputError("held-out: `splits` must be at least 1")
    found, score = find_lists(original, "exact", X=X, Y=Y, A=A, B=B)
    if min(len(part.words) for part in found) < 4:
        return replace(score, reason="each list needs four words, so that it can be halved")
    if not method and not all(np.array_equal(embedding.find(part.words).vectors, part.vectors) for part in found):
        return replace(score, reason="these vectors were debiased elsewhere, so no word can be held out of their fit")
    rng = np.random.default_rng(random_state)
    sizes = []
    seen = []
    for _ in range(splits):
        halves = [np.array_split(rng.permutation(part.words), 2) for part in found]
        fitting, other = ([words.tolist() for words in side] for side in zip(*halves, strict=True))
        try:
            refitted = method and _refitted(method, original, fitting, other, max_words)
        except InputError as error:
            return replace(score, reason=f"the method cannot be fitted on half of the lists, since {error}")
        x, y, a, b = fitting if half == "fitted" else other
        debiased = refitted.transform(original) if refitted else original
        sizes.append(weat(debiased, x, y, a, b, match="exact").value)
        seen.append(len(words_in_fit(x + y + a + b, refitted.settings(), vars(refitted))) if refitted else 0)
    return replace(
        score,
        value=float(np.mean(sizes)),
        reason="in some split the associations differ by rounding alone, so the effect size is 0/0",
        replicates=np.array(sizes),
        resampled=[half, [part.words for part in found]],
        splits=splits,
        test_words=[],  # they are counted against each split's own fit
        words_in_fit=(math.ceil(np.mean(seen)), len(x + y + a + b)) if any(seen) else None,
    )


def _refitted(method: Method, original: Embedding, fitting: list[Words], other: list[Words], max_words: int) -> Method:
    hidden = {word.lower() for word in flattened(other)}
    X, Y, A, B = fitting
    halves = {"groups": (X, Y), "concept_groups": (A, B), "concept": [*A, *B], "concept_direction": None}
    settings = {
        name: halves.get(name, _without(value, hidden, in_pairs=name.endswith("_pairs")))
        for name, value in method.settings().items()
    }
    # In each casing that a method may look for.
    listed = [case(word) for word in texts_in([*settings.values()]) for case in (str, str.lower, str.title, str.upper)]
    words = dict.fromkeys([*original.words[:max_words], *(x for x in listed if x in original), *flattened(fitting)])
    seen = original.find([word for word in words if word.lower() not in hidden])
    return type(method)(**settings).fit(Embedding(seen.words, seen.vectors))


def _without(value: Any, hidden: Collection[str], in_pairs: bool) -> Any:
    """A setting less the hidden words, at any depth. A pair goes whole."""
    if not isinstance(value, list | tuple):
        return value
    kept = (
        x for x in value if not ((in_pairs or isinstance(x, str)) and any(y.lower() in hidden for y in texts_in([x])))
    )
    return [_without(item, hidden, False) for item in kept]
