"""Debias word embeddings, and measure both the bias removed and the information kept.

>>> import debiaslab as dl
>>> embedding = dl.Embedding(["he", "she", "nurse"], [[1, 1], [-1, 1], [-2, 3]])
>>> dl.LinearProjection().fit(embedding).transform(embedding)["nurse"]
array([0., 3.], dtype=float32)
"""

from pathlib import Path
from typing import Any

from debiaslab.embedding import Embedding, require_embedding
from debiaslab.errors import InputError
from debiaslab.library import analogies, categorization, from_gensim, load_method, save_method, word_similarity
from debiaslab.measures.clustering import biased_words, clustering
from debiaslab.measures.ect import ect
from debiaslab.measures.weat import random_control, weat
from debiaslab.methods.base import Method
from debiaslab.methods.double_hard import DoubleHard
from debiaslab.methods.drop_coordinate import DropLastCoordinate
from debiaslab.methods.gp import GPDebias
from debiaslab.methods.hard import HardDebias
from debiaslab.methods.inlp import INLP
from debiaslab.methods.leace import LEACE
from debiaslab.methods.linear_projection import LinearProjection
from debiaslab.methods.oscar import OSCaR
from debiaslab.methods.oscar_released import OSCaRReleased
from debiaslab.methods.random_projection import RandomProjection
from debiaslab.wordlists import printed

__version__ = "0.1.0"

__all__ = [
    "INLP", "LEACE", "DoubleHard", "DropLastCoordinate", "Embedding", "GPDebias", "HardDebias", "InputError",
    "LinearProjection", "Method", "OSCaR", "OSCaRReleased", "RandomProjection", "analogies", "biased_words",
    "categorization", "clustering", "ect", "from_gensim", "from_transformers", "load", "load_method", "printed",
    "random_control", "read_words", "save", "save_method", "weat", "word_similarity",
]  # fmt: skip

# Each of these imports its module when called, because the parsers are slow to load.


def load(
    path: str | Path, *, member: str | None = None, encoding: str = "utf-8", skip_undecodable: bool = False
) -> Embedding:
    """Read GloVe text, word2vec text or binary, or fastText `.vec`, compressed or not. `member` picks from a zip."""
    from debiaslab.io.vectors import read_vectors

    return read_vectors(path, member=member, encoding=encoding, skip_undecodable=skip_undecodable)


def read_words(path: str | Path, column: str | int | None = None) -> list[str]:
    """A word list from a file. Of a table, `column` is a heading, a number from 1, or `*` for every cell."""
    from debiaslab.io import wordlists

    return wordlists.read_words(path, column)


def save(embedding: Embedding, path: str | Path, format: str | None = None, *, skip_unwritable: bool = False) -> None:
    """Write `glove`, `word2vec-text` or `word2vec-binary`; by default as `.txt`, `.vec` or `.bin` suggests."""
    from debiaslab.io.export import write_vectors

    require_embedding(embedding)
    write_vectors(embedding, path, format, skip_unwritable=skip_unwritable)


def from_transformers(model: Any, tokenizer: Any = None, *, spaced: bool = True) -> Embedding:
    """A Hugging Face model's input embeddings. Give a model and its tokenizer, or one hub name or folder.

    Row i is token i, so the `vectors` of a debiased result can be copied back into the model. A word finds its
    leading-space token, or with `spaced=False` its bare one.
    """
    from debiaslab.io import transformers_files

    return transformers_files.from_transformers(model, tokenizer, spaced=spaced)
