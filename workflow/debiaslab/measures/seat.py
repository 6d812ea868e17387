"""The sentence encoder association test (May et al. 2019): WEAT on sentences, of which several share each word."""

import re
import warnings
from collections.abc import Sequence

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Embedding
from debiaslab.measures.base import find_lists, numbered, percentile_interval, resampling_weights
from debiaslab.measures.weat import WeatResult, effect_sizes, equal_weights, permutation_p_value

TEMPLATE_WORDS = {
    "this", "that", "there", "here", "it", "these", "those", "they", "is", "are", "a", "an", "the",
    "thing", "things", "person", "person's", "people", "name",
}  # fmt: skip
UNKNOWN_TEMPLATES = (
    "these are not SEAT's templates, so each sentence counts as independent evidence. If several share a word, the "
    "p-value and the interval are too sure: give dl.seat their `words`"
)


def words_of(sentences: Sequence[str]) -> list[str]:
    """The word that each sentence is about, which SEAT's files do not say. A plural follows its singular there.

    >>> words_of(["This is a man.", "Men are people.", "The person's name is Amy.", "Amy is here."])
    ['man', 'man', 'amy', 'amy']
    """
    words: list[str] = []
    for sentence in sentences:
        tokens = re.findall(r"[\w'-]+", sentence.lower())
        word = " ".join(token for token in tokens if token not in TEMPLATE_WORDS) or sentence
        is_plural = "are" in tokens and words and _is_plural_of(word, words[-1])
        words.append(words[-1] if is_plural else word)
    return words


def _is_plural_of(plural: str, singular: str) -> bool:
    return plural.startswith(singular[:-1]) or plural == singular.replace("man", "men")


def seat(
    embedding: Embedding,
    sentences: Sequence[Words],
    words: Sequence[Words] | None = None,
    *,
    permutations: int = 10_000,
    bootstrap: int = 0,
    random_state: int = 0,
) -> WeatResult:
    """`sentences` are X, Y, A and B, and `words` says for each sentence which word it is about.

    The effect size is Caliskan's, over sentences. Those of one word are no independent evidence, so the p-value
    permutes the words, each by its sentences' mean, and the bootstrap resamples them.
    """
    found, coverage = find_lists(embedding, "exact", **dict(zip("XYAB", sentences, strict=True)))
    if words is None:
        words = [words_of(listed) for listed in sentences]
        if any(len(set(listed)) == len(listed) > 1 and " " in listed[0] for listed in words):
            warnings.warn(UNKNOWN_TEMPLATES, stacklevel=3)
    word_of = [dict(zip(*x, strict=True)) for x in zip(sentences, words, strict=True)]
    groups = [
        numbered([known[sentence] for sentence in part.words]) for part, known in zip(found, word_of, strict=True)
    ]
    sets, resampling = [part.vectors for part in found], np.random.default_rng(random_state)
    size, *associations = effect_sizes(sets, equal_weights(sets), "cosine", 1)
    drawn = [resampling_weights(numbers.max() + 1, bootstrap, resampling)[:, numbers] for numbers in groups]
    replicates = effect_sizes(sets, [x / x.sum(axis=1, keepdims=True) for x in drawn], "cosine", 1)[0]
    x, y = (np.bincount(numbers, s[0]) / np.bincount(numbers) for numbers, s in zip(groups, associations, strict=False))
    defined = not np.isnan(size[0])
    p_value, exact = permutation_p_value(x, y, permutations, np.random.default_rng(random_state))
    return WeatResult(
        effect_size=float(size[0]),
        p_value=p_value if defined else np.nan,
        exact=exact,
        interval=percentile_interval(replicates) if defined else None,
        replicates=replicates,
        **coverage,
    )
