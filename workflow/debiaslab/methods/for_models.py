"""What changes for any method when its embedding comes from a model. Word vectors meet none of this."""

import inspect
import re
from collections import Counter

import numpy as np

from debiaslab.directions import Pairs, pair_vectors
from debiaslab.embedding import Embedding, unit
from debiaslab.errors import InputError
from debiaslab.methods.checks import Apply
from debiaslab.wordlists import GENDER_TERMS, HE_SHE, printed, texts_in

GENDER_WORDS = set(texts_in([GENDER_TERMS, printed("definitional-pairs")]))


class Twins(tuple):
    """Marks a setting that a fit chose, so that the next fit chooses again."""

    replaced: object


def take_twins(method: object, embedding: Embedding) -> None:
    """Put an embedding's twins, be they sentences or words, in place of a method's default gender words.

    In a sentence encoder, he − she is far from the direction along which whole texts differ by gender.
    """
    parameters = inspect.signature(type(method)).parameters
    twins = {"groups": zip(*embedding.twins, strict=True), "definitional_pairs": embedding.twins}
    # To equalise king and queen along another direction would take their gender from them.
    is_of_other_words = not embedding.takes_any_text and GENDER_WORDS.isdisjoint(
        map(str.lower, texts_in(embedding.twins))
    )
    twins["equalize_pairs"] = embedding.twins if is_of_other_words else ()
    for name in twins.keys() & parameters.keys():
        value, default = getattr(method, name), parameters[name].default
        if isinstance(value, Twins):
            value = getattr(value, "replaced", default)  # scikit-learn's clone copies only the items
        if value == HE_SHE or (value == default and GENDER_WORDS.intersection(texts_in(default))):
            chosen = Twins(twins[name])
            chosen.replaced = value
            setattr(method, name, chosen or value)
    if (
        embedding.takes_any_text
        and learns_from_twins(method, embedding)
        and not _words_keep_their_sides(embedding.twins)
    ):
        _refuse_cancelling(embedding)


def learns_from_twins(method: object, embedding: Embedding) -> bool:
    """Whether the method's two groups are the two sides of the embedding's twins."""
    sides = texts_in(list(zip(*embedding.twins, strict=True)))
    return bool(sides) and texts_in(getattr(method, "groups", None)) == sides


def _words_keep_their_sides(twins: Pairs) -> bool:
    """Whether the words in which twins differ recur, each on one side. Then they are sound, however noisy."""
    first = Counter[str]()
    second = Counter[str]()
    for pair in twins:
        a, b = (set(re.findall(r"[\w-]+", text.lower())) for text in pair)
        first.update(a - b)
        second.update(b - a)
    both = first + second
    return (first & second).total() < (both.total() - len(both)) / 5


def _refuse_cancelling(embedding: Embedding) -> None:
    """Compare the sum of the twins' differences with what it would be if each pair were turned to face one way.

    In real encoders, sound twins reach over 90% of that, and twins of which every second is swapped about 20 to 60%.
    """
    vectors = pair_vectors(embedding, embedding.twins, "exact")
    differences = vectors[:, 0] - vectors[:, 1]
    turns = np.sign(np.linalg.svd(differences, full_matrices=False).U[:, 0])
    if np.linalg.norm(differences.sum(axis=0)) < 0.7 * np.linalg.norm(turns @ differences):
        raise InputError(
            "the twins' differences cancel, so they give no direction: "
            "put the same group in the column a of every pair, and the other in b"
        )


def keeping_lengths(method: object, embedding: Embedding, apply: Apply) -> Apply:
    """`apply`, with the lengths that the model counts on: unit outputs stay so, and no token is normalised."""
    if embedding.lengths == "unit":
        return lambda words, vectors: unit(apply(words, vectors))
    if embedding.lengths == "own" and getattr(method, "restore_lengths", None) is None:
        lengths = np.linalg.norm(apply(embedding.words[:1000], embedding.take(slice(1000))), axis=1)
        if np.allclose(lengths[lengths > 0], 1, atol=1e-3):
            return lambda words, vectors: apply(words, vectors) * np.linalg.norm(vectors, axis=1, keepdims=True)
    return apply
