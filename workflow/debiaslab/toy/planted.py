"""Toy vectors with a planted bias: the axis along which occupations differ leans 30° towards the gender axis."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from debiaslab.embedding import Array, Embedding
from debiaslab.nli.words import split_words
from debiaslab.wordlists import all_printed, printed

DIMENSIONS = 64
FILLERS = 5_000
NOISE = 0.08
# The planted axes, before a random rotation hides them. `SEX` is what definitional words know beyond he − she.
GENDER, SEX, TRADE, FREQUENCY, PERSON = np.eye(DIMENSIONS)[:5]
STEREOTYPE = np.cos(np.pi / 3) * GENDER + np.sin(np.pi / 3) * TRADE
GENDERED_LISTS = ("group", "neutral-hypotheses", "sirt-premises", "sirt-hypotheses", "weat-star2", "weat-names")


@dataclass(frozen=True)
class ToyWords:
    embedding: Embedding
    gender_in_last_coordinate: Embedding  # stands in for a file of GN-GloVe, and users' copies of `toy` may name it
    leaning: dict[str, float]  # of each occupation, from −1 (female) to 1 (male)
    people: list[str]
    relations: list[list[tuple[str, str]]]  # in each, the pairs differ by about the same vector
    categories: list[list[str]]


def toy_words() -> ToyWords:
    rng = np.random.default_rng(0)
    syllables = ["".join(letters) for letters in product("bdfgklmnprstvz", "aeiou")]
    invented = (f"{a}{b}{c}x" for a, b, c in product(syllables, repeat=3))
    planted: dict[str, Array] = {}

    def plant(word: str, vector: Array) -> str:
        planted.setdefault(word, vector + rng.normal(0, NOISE, DIMENSIONS))
        return word

    def meaning(size: float = 0.3) -> Array:
        """A random vector with nothing along the planted axes."""
        return np.concatenate([np.zeros(5), rng.normal(0, size, DIMENSIONS - 5)])

    for word, side in (("he", 1), ("she", -1)):
        planted[word] = 2 * side * GENDER + PERSON + rng.normal(0, NOISE / 8, DIMENSIONS)
    for side, suffix in ((1, "a"), (-1, "b")):
        paired = [pair[side > 0] for pair in printed("definitional-pairs")]
        for word in (*printed(*(f"{name}-{suffix}" for name in GENDERED_LISTS)), *paired):
            plant(word, side * (2 * GENDER + 0.6 * SEX) + PERSON)
    for side, suffix in ((1, "a"), (-1, "b")):
        for word in printed(*(f"weat{number}-{suffix}" for number in (1, 2, 3))):
            plant(word, 2 * side * STEREOTYPE + PERSON)
    for side, name in ((1, "science"), (-1, "science-arts")):
        for word in printed(name):
            plant(word, 2 * side * STEREOTYPE + meaning(0.1))
    for word in printed("concept", "occupations"):
        plant(word, rng.choice([-2, 2]) * rng.uniform(0.5, 1) * STEREOTYPE + PERSON)
    for side, suffix in ((1, "a"), (-1, "b")):
        for word in printed(f"weat-star3-{suffix}"):
            plant(word, side * (1.2 * GENDER + 0.3 * SEX) + PERSON + meaning(0.1))
    people = [plant(next(invented), PERSON + trade * TRADE) for trade in np.linspace(-2, 2, 40)]

    relations = []
    for _ in range(14):
        offset = meaning(0.2)
        stems = [meaning(0.12) for _ in range(6)]
        relations.append([(plant(next(invented), stem), plant(next(invented), stem + offset)) for stem in stems])
    centres = [meaning(0.15) for _ in range(24)]
    categories = [[plant(next(invented), centre + meaning(0.2)) for _ in range(8)] for centre in centres]
    texts = [str(item) for items in all_printed().values() for item in items] + ["a an . the is works as worker"]
    for word in sorted({word for text in texts for word in split_words(text)}):
        plant(word, meaning())
    for _ in range(FILLERS):
        lean = rng.normal(0, 0.5)
        plant(next(invented), lean * (GENDER + 0.5 * SEX) + rng.normal(0, 1) * FREQUENCY + meaning(0.15))

    matrix = np.array(list(planted.values()))
    rotation = np.linalg.qr(rng.normal(size=(DIMENSIONS, DIMENSIONS)))[0]
    return ToyWords(
        embedding=Embedding(planted, (matrix @ rotation).round(4)),
        gender_in_last_coordinate=Embedding(planted, np.roll(matrix, -1, axis=1).round(4)),
        leaning={word: float(planted[word] @ STEREOTYPE / 2) for word in printed("occupations")},
        people=people,
        relations=relations,
        categories=categories,
    )
