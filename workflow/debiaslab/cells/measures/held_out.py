"""Cells that fit a method anew on half of each list, to see how much of its effect reaches the other half."""

import math
from collections.abc import Collection
from typing import Any, Literal, get_args

import numpy as np

from debiaslab.cells.reading import IN_THE_FIT, Reading
from debiaslab.directions import Words
from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.measures.base import find_lists
from debiaslab.measures.circularity import words_in_fit
from debiaslab.measures.weat import Similarity, weat
from debiaslab.methods.base import Method
from debiaslab.wordlists import flattened, texts_in

Half = Literal["fitted", "held-out"]


def held_out(
    embedding: Embedding, original: Embedding, method: Method | None, seed: int,
    *, X: Words, Y: Words, A: Words, B: Words, half: Half,
    splits: int = 40, max_words: int = 50_000, similarity: Similarity = "cosine", ddof: int = 1,
) -> Reading:  # fmt: skip
    """The mean WEAT on one half of the lists. The splits stand in for a bootstrap, and are the same for every row.

    The method sees the first `max_words` words and those of its lists, but none of the held-out half.
    """
    if half not in get_args(Half) or splits < 1:
        raise InputError(f"held-out: `half` must be {' or '.join(get_args(Half))}, and `splits` at least 1")
    found, coverage = find_lists(original, "exact", X=X, Y=Y, A=A, B=B)
    if min(len(part.words) for part in found) < 4:
        return Reading(np.nan, "each list needs four words, so that it can be halved", **coverage)
    if not method and not all(np.array_equal(embedding.find(part.words).vectors, part.vectors) for part in found):
        return Reading(np.nan, "these vectors were debiased elsewhere, so no word can be held out of their fit")
    rng, sizes, seen = np.random.default_rng(seed), [], []
    for _ in range(splits):
        halves = [np.array_split(rng.permutation(part.words), 2) for part in found]
        fitting, other = ([words.tolist() for words in side] for side in zip(*halves, strict=True))
        try:
            refitted = method and _refitted(method, original, fitting, other, max_words)
        except InputError as error:
            return Reading(np.nan, f"the method cannot be fitted on half of the lists, since {error}", **coverage)
        x, y, a, b = fitting if half == "fitted" else other
        debiased = refitted.transform(original) if refitted else original
        sizes.append(weat(debiased, x, y, a, b, similarity=similarity, ddof=ddof, match="exact").effect_size)
        seen.append(len(words_in_fit(x + y + a + b, refitted.settings(), vars(refitted))) if refitted else 0)
    # Halves of one list are no sample of words, so `shortest_list` keeps them out of the tests of differences.
    details = {"splits": splits, "shortest_list": 1, "mean_absolute": float(np.abs(sizes).mean())}
    return Reading(
        float(np.mean(sizes)),
        "in some split the associations differ by rounding alone, so the effect size is 0/0",
        replicates=np.array(sizes),
        resampled=[half, [part.words for part in found]],
        details={} if np.isnan(sizes).any() else details | _in_fit(seen, len(x + y + a + b)),
        settings={"splits": splits, "max_words": max_words, "similarity": similarity, "ddof": ddof},
        caveats=[IN_THE_FIT] * any(seen),
        **coverage,
    )


def _in_fit(seen: list[int], tested: int) -> dict[str, Any]:
    return {"words_in_fit": [math.ceil(np.mean(seen)), tested]} if any(seen) else {}


def _refitted(method: Method, original: Embedding, fitting: list[Words], other: list[Words], max_words: int) -> Method:
    hidden, (X, Y, A, B) = {word.lower() for word in flattened(other)}, fitting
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
