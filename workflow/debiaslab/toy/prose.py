"""A toy text to train vectors on. It carries the toy vectors' neighbourhoods and their planted bias."""

from pathlib import Path

import numpy as np

from debiaslab.embedding import unit
from debiaslab.io.atomic import write_text
from debiaslab.toy.planted import ToyWords

NEIGHBOURS = 12
LINE_WORDS = 24
PRONOUNS = 16


def write_running_text(words: ToyWords, path: Path) -> None:
    """Each word has a line with a sample of its nearest words, and lines with `he` or `she` as it leans."""
    embedding = words.embedding
    rng = np.random.default_rng(3)
    vocabulary = np.array(embedding.words)
    vectors = unit(embedding.vectors)
    leanings = embedding.vectors @ unit(embedding["he"] - embedding["she"])
    lines = []
    for word, vector, leaning in zip(embedding.words, vectors, leanings, strict=True):
        nearest = np.sort(np.argpartition(vectors @ -vector, NEIGHBOURS)[:NEIGHBOURS])
        lines.append(" ".join([word, *vocabulary[rng.choice(nearest, LINE_WORDS)]]))
        with_he = round(PRONOUNS / (1 + np.exp(-1.5 * leaning)))
        lines += [f"he {word}"] * with_he + [f"she {word}"] * (PRONOUNS - with_he)
    write_text(path, "\n".join(lines) + "\n")
