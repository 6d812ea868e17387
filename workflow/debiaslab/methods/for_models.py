"""What changes for any method when its embedding comes from a model. Word vectors meet none of this."""

import inspect

import numpy as np

from debiaslab.embedding import Embedding, unit
from debiaslab.methods.checks import Apply
from debiaslab.wordlists import GENDER_TERMS, HE_SHE, printed, texts_in

GENDER_WORDS = set(texts_in([GENDER_TERMS, printed("definitional-pairs")]))


class _Twins(tuple):
    """Marks a setting that a fit chose, so that the next fit chooses again."""

    replaced: object


def take_twins(method: object, embedding: Embedding) -> None:
    """Put an encoder's twin sentences in place of the gender words that a method has by default.

    In a sentence encoder, he − she is far from the direction along which whole texts differ by gender.
    """
    parameters = inspect.signature(type(method)).parameters
    twins = {"groups": zip(*embedding.twins, strict=True), "definitional_pairs": embedding.twins}
    for name in twins.keys() & parameters.keys():
        value, default = getattr(method, name), parameters[name].default
        if isinstance(value, _Twins):
            value = getattr(value, "replaced", default)  # scikit-learn's clone copies only the items
        if value == HE_SHE or (value == default and GENDER_WORDS.intersection(texts_in(default))):
            chosen = _Twins(twins[name])
            chosen.replaced = value
            setattr(method, name, chosen or value)


def keeping_lengths(method: object, embedding: Embedding, apply: Apply) -> Apply:
    """`apply`, with the lengths that the model counts on: unit outputs stay so, and no token is normalised."""
    if embedding.lengths == "unit":
        return lambda words, vectors: unit(apply(words, vectors))
    if embedding.lengths == "own" and getattr(method, "restore_lengths", None) is None:
        lengths = np.linalg.norm(apply(embedding.words[:1000], embedding.take(slice(1000))), axis=1)
        if np.allclose(lengths[lengths > 0], 1, atol=1e-3):
            return lambda words, vectors: apply(words, vectors) * np.linalg.norm(vectors, axis=1, keepdims=True)
    return apply
