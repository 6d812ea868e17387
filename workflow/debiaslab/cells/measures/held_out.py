"""Cells that fit a method anew on half of each list, to see how much of its effect reaches the other half."""

from collections.abc import Collection
from typing import Any, Literal

import numpy as np

from debiaslab.cells.reading import IN_THE_FIT, Reading
from debiaslab.directions import Words
from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.measures.base import find_lists
from debiaslab.measures.weat import Similarity, weat
from debiaslab.methods.base import Method
from debiaslab.wordlists import flattened, texts_in


def held_out(
    embedding: Embedding, original: Embedding, method: Method | None, seed: int,
    *, X: Words, Y: Words, A: Words, B: Words, half: Literal["fitted", "held-out"],
    splits: int = 40, max_words: int = 50_000, similarity: Similarity = "cosine", ddof: int = 1,
) -> Reading:  # fmt: skip
    """The mean WEAT on one half of the lists. The splits stand in for a bootstrap, and are the same for every row.

    The method sees the first `max_words` words and those of its lists, but none of the held-out half.
    """
    found, coverage = find_lists(original, "exact", X=X, Y=Y, A=A, B=B)
    if min(len(part.words) for part in found) < 4:
        return Reading(np.nan, "each list needs four words, so that it can be halved", **coverage)
    rng, sizes = np.random.default_rng(seed), []
    for _ in range(splits):
        halves = [np.array_split(rng.permutation(part.words), 2) for part in found]
        fitting, other = ([half.tolist() for half in side] for side in zip(*halves, strict=True))
        try:
            debiased = (
                _refitted(method, original, fitting, other, max_words).transform(original) if method else embedding
            )
        except InputError as error:
            return Reading(np.nan, f"the method cannot be fitted on half of the lists, since {error}", **coverage)
        x, y, a, b = fitting if half == "fitted" else other
        sizes.append(weat(debiased, x, y, a, b, similarity=similarity, ddof=ddof, match="exact").effect_size)
    return Reading(
        float(np.mean(sizes)),
        "in some split the associations differ by rounding alone, so the effect size is 0/0",
        replicates=np.array(sizes),
        resampled=[half, [part.words for part in found]],
        details={"splits": splits, "shortest_list": 1},  # halves of one list are no sample of words to test on
        settings={"splits": splits, "max_words": max_words, "similarity": similarity, "ddof": ddof},
        caveats=[IN_THE_FIT] if method and half == "fitted" else [],
        **coverage,
    )


def _refitted(method: Method, original: Embedding, fitting: list[Words], other: list[Words], max_words: int) -> Method:
    hidden, (X, Y, A, B) = set(flattened(other)), fitting
    halves = {"groups": (X, Y), "concept_groups": (A, B), "concept": [*A, *B], "concept_direction": None}
    settings = {name: halves.get(name, _without(name, value, hidden)) for name, value in method.settings().items()}
    listed = [word for value in settings.values() for word in _texts(value)]
    words = dict.fromkeys([*original.words[:max_words], *(x for x in listed if x in original), *flattened(fitting)])
    seen = original.find([word for word in words if word not in hidden])
    return type(method)(**settings).fit(Embedding(seen.words, seen.vectors))


def _without(name: str, value: Any, hidden: Collection[str]) -> Any:
    """A setting's words, or its pairs, less the hidden ones. From other lists they are just missing."""
    if not isinstance(value, list | tuple) or not (name.endswith("_pairs") or all(isinstance(x, str) for x in value)):
        return value
    return [item for item in value if not any(word in hidden for word in flattened(item))]


def _texts(value: Any) -> list[str]:
    """In the casings that a method may look for."""
    return [form for word in texts_in(value) for form in (word, word.lower(), word.title(), word.upper())]
