"""The library's front: it joins the readers and writers to the methods and measures."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from debiaslab.directions import Groups
from debiaslab.embedding import Embedding, Match, require_embedding
from debiaslab.errors import InputError
from debiaslab.io.atomic import atomic
from debiaslab.io.fitted import read_fitted, write_fitted
from debiaslab.measures import analogy, categories, similarity
from debiaslab.measures.seat import seat as sentence_test
from debiaslab.measures.sembias import Question, SemBiasResult
from debiaslab.measures.sembias import sembias as pair_choice
from debiaslab.measures.weat import WeatResult
from debiaslab.methods import MODULES, method_class
from debiaslab.methods.base import Method, require_fitted
from debiaslab.wordlists import HE_SHE


def from_gensim(vectors: Any) -> Embedding:
    """Wrap gensim's `KeyedVectors`, or a Word2Vec or FastText model's, without copying them where that can be."""
    vectors = getattr(vectors, "wv", vectors)
    if not hasattr(vectors, "key_to_index"):
        raise InputError(f"expected gensim's KeyedVectors, or a model that has them, not {type(vectors).__name__}")
    # gensim leaves a row without a key for each repeated word.
    rows = sorted(vectors.key_to_index.values())
    matrix = vectors.vectors[: len(rows)] if rows == list(range(len(rows))) else vectors.vectors[rows]
    return Embedding([vectors.index_to_key[row] for row in rows], matrix)


def to_gensim(embedding: Embedding) -> Any:
    """A copy as gensim's `KeyedVectors`. gensim is not among debiaslab's dependencies, so install it first."""
    from gensim.models import KeyedVectors

    require_embedding(embedding)
    vectors = KeyedVectors(embedding.dim)
    vectors.add_vectors(list(embedding.words), embedding.vectors.copy())
    return vectors


def save_method(method: Method, path: str | Path) -> None:
    """Store a fitted method. The file holds arrays and JSON, and no code."""
    require_fitted(method)
    name = type(method).__name__
    if name not in MODULES or method_class(name) is not type(method):
        name = f"{type(method).__module__}:{name}"
    learned = {key: value for key, value in vars(method).items() if key.endswith("_")}
    with atomic(path) as partial:
        write_fitted(partial, name, method.settings(), learned)
        method.require_like(load_method(partial, type(method)))


def load_method(path: str | Path, cls: type[Method] | None = None) -> Method:
    """Read what `save_method` stored. For a class of your own, pass it as `cls`: a file never causes an import."""
    name, settings, learned = read_fitted(path)
    if cls is None and name not in MODULES:
        raise InputError(f"{path} holds a {name}: pass that class as the second argument")
    cls = cls or method_class(name)
    if name.rpartition(":")[2] != cls.__name__:
        raise InputError(f"{path} holds a {name}, not a {cls.__name__}")
    method = cls(**settings)
    vars(method).update(learned)
    return method


def analogies(
    embedding: Embedding,
    questions: str | Path | Mapping[str, Sequence[analogy.Question]],
    *,
    answers: str | Path | None = None,
    max_words: int | None = None,
    match: Match = "fallback",
    min_coverage: float = 0.5,
) -> analogy.AnalogyResult:
    """Score analogies from Google's file, from MSR's with its `answers`, or from a mapping of sections to questions.

    >>> embedding = Embedding(["man", "woman", "king", "queen", "apple"], [[1, 0], [1, 1], [3, 0], [3, 2], [0, -1]])
    >>> analogies(embedding, {"royal": [("man", "woman", "king", "queen")]}).accuracy
    1.0
    """
    if isinstance(questions, str | Path):
        from debiaslab.io.benchmarks import read_analogies

        questions = read_analogies(questions, answers)
    return analogy.analogies(embedding, questions, max_words=max_words, match=match, min_coverage=min_coverage)


def seat(
    embedding: Embedding,
    test: str | Path | Sequence[Sequence[str]],
    *,
    words: Sequence[Sequence[str]] | None = None,
    bootstrap: int = 500,
    random_state: int = 0,
) -> WeatResult:
    """SEAT, on one of its files or on four lists of sentences. The p-value and the interval resample words.

    Each sentence's word is found by SEAT's templates. For others, give `words`: four lists, with each sentence's word.
    """
    from debiaslab.io.benchmarks import read_seat

    sentences = read_seat(test) if isinstance(test, str | Path) else test
    if len(sentences) != 4:
        raise InputError(f"SEAT needs four lists of sentences, not {len(sentences)}")
    if words is not None and list(map(len, words)) != list(map(len, sentences)):
        raise InputError("`words` must be four lists, with one word for each sentence")
    return sentence_test(embedding, sentences, words, bootstrap=bootstrap, random_state=random_state)


def sembias(
    embedding: Embedding, questions: str | Path | Sequence[Question],
    *, groups: Groups = HE_SHE, match: Match = "fallback", bootstrap: int = 500, random_state: int = 0,
) -> SemBiasResult:  # fmt: skip
    """SemBias, on its file or on questions of four pairs: a definitional one, two unrelated ones, and a stereotype."""
    from debiaslab.io.benchmarks import read_sembias

    items = read_sembias(questions) if isinstance(questions, str | Path) else questions
    if any(list(map(len, pairs)) != [2, 2, 2, 2] for pairs in items):
        raise InputError("each question of SemBias must be four pairs of words")
    return pair_choice(embedding, items, groups=groups, match=match, bootstrap=bootstrap, random_state=random_state)


def word_similarity(
    embedding: Embedding, ratings: str | Path | Iterable[tuple[str, str, float]], *, match: Match = "fallback"
) -> similarity.SimilarityResult:
    """Correlate cosines with the ratings of a file such as WordSim-353, or of (word, word, rating) items."""
    if isinstance(ratings, str | Path):
        from debiaslab.io.benchmarks import read_similarities

        ratings = read_similarities(ratings)
    return similarity.word_similarity(embedding, list(ratings), match=match)


def categorization(
    embedding: Embedding,
    labelled: str | Path | Iterable[tuple[str, str]],
    *,
    match: Match = "fallback",
    random_state: int = 42,
) -> categories.CategoryResult:
    """Cluster the words of a categories file or folder, or of (word, category) items, and give the best purity."""
    if isinstance(labelled, str | Path):
        from debiaslab.io.benchmarks import read_categories

        labelled = read_categories(labelled)
    return categories.categorization(embedding, list(labelled), match=match, random_state=random_state)
