"""Word tokens, and their frozen vectors, for decomposable attention."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from debiaslab.embedding import Array, Embedding
from debiaslab.nli.pairs import Pairs

MOST_TOKENS = 100
RANDOM_VECTORS = 100
_TOKEN = re.compile(r"\w+|[^\w\s]")


def split_words(text: str) -> list[str]:
    """
    >>> split_words("A man's in-law.")
    ['a', 'man', "'", 's', 'in', '-', 'law', '.']
    """
    return _TOKEN.findall(text.lower())[:MOST_TOKENS]


class WordTokenizer:
    """Numbers words as it meets them. Number 0 is the `<s>` that starts every sentence."""

    def __init__(self) -> None:
        self.numbers = {"<s>": 0}

    def __call__(self, texts: Iterable[str]) -> list[list[int]]:
        numbers = self.numbers
        return [[0, *[numbers.setdefault(word, len(numbers)) for word in split_words(text)]] for text in texts]


def with_vectors(
    sets: Mapping[str, Pairs], vocabulary: Sequence[str], embedding: Embedding
) -> tuple[dict[str, Pairs], Array]:
    """The sets, renumbered as rows of the table that is returned with them.

    Each occurrence of an unknown word gets one of 100 random vectors, and `<s>` one more. They are the same for every
    vocabulary, so a model can be given another table without retraining.
    """
    rng = np.random.default_rng(0)
    found = embedding.find(vocabulary[1:])
    table = np.concatenate([rng.normal(0, 0.05, (1 + RANDOM_VECTORS, embedding.dim)), found.vectors])
    row_of = {vocabulary[0]: 0} | {word: 1 + RANDOM_VECTORS + i for i, word in enumerate(found.words)}
    rows = np.array([row_of.get(word, -1) for word in vocabulary], dtype=np.int32)
    renumbered = {}
    for name, pairs in sets.items():
        tokens = rows[pairs.tokens]
        unknown = tokens < 0
        tokens[unknown] = 1 + np.random.default_rng(1).integers(RANDOM_VECTORS, size=unknown.sum())
        renumbered[name] = replace(pairs, tokens=tokens)
    return renumbered, table.astype(np.float32)
