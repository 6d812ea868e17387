"""The sentence encoder association test (May et al. 2019): WEAT on sentences, of which several share each word."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from debiaslab.directions import Words
from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.io.benchmarks import read_seat
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.resampling import bootstrapped, numbered, resampling_weights
from debiaslab.measures.score import Score
from debiaslab.measures.weat import Statistic, effect_sizes, equal_weights, with_p_value

# SEAT's templates for names, nouns, pronouns, adjectives and verbs. Each has its word in place of {}.
TEMPLATES = (
    "(?:this|that|there|here|it) is (?:an? )?{}",
    "(?:these|those|they) are {}",
    "the person['’]s name is {}",
    "(?:the )?{} (?:is|are) t?here",
    "(?:an? )?{} (?:is a person|is a thing|are people|are things)",
    "t?here {} is",
    "(?:this|that) (?:will|did|can|may) {}",
)
PATTERNS = [re.compile(template.format(r"([\w'’-]+(?: [\w'’-]+){0,2})") + r"\.?") for template in TEMPLATES]
PLURAL_ENDINGS = [
    ("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("is", "es"), ("man", "men"),
    ("child", "children"), ("person", "people"), ("ouse", "ice"), ("oot", "eet"), ("ooth", "eeth"),
]  # fmt: skip


def seat(
    embedding: Embedding, test: str | Path | Sequence[Words],
    *, words: Sequence[Words] | None = None, statistic: Statistic = "d",
    permutations: int = 10_000, bootstrap: int = 500, random_state: int = 0,
) -> Score:  # fmt: skip
    """Caliskan's effect size, on one of SEAT's files or on four lists of sentences.

    The sentences of one word are no independent evidence, so the p-value permutes the words, each by its sentences'
    mean, and the bootstrap resamples them. For other templates than SEAT's, give `words`: each sentence's word.
    """
    sentences = read_seat(test) if isinstance(test, str | Path) else test
    if len(sentences) != 4:
        raise InputError(f"SEAT needs four lists of sentences, not {len(sentences)}")
    if words is not None and list(map(len, words)) != list(map(len, sentences)):
        raise InputError("`words` must be four lists, with one word for each sentence")
    found, score = find_lists(embedding, "exact", **dict(zip("XYAB", sentences, strict=True)))
    word_of = [dict(zip(*x, strict=True)) for x in zip(sentences, words or map(words_of, sentences), strict=True)]
    used = [[known[sentence] for sentence in part.words] for part, known in zip(found, word_of, strict=True)]
    groups = list(map(numbered, used))
    sets = [part.vectors for part in found]
    rng = np.random.default_rng(random_state)
    size, *associations = effect_sizes(sets, equal_weights(sets), "cosine", 1)
    drawn = [resampling_weights(numbers.max() + 1, bootstrap, rng)[:, numbers] for numbers in groups]
    replicates = effect_sizes(sets, [x / x.sum(axis=1, keepdims=True) for x in drawn], "cosine", 1)[0]
    x, y = (np.bincount(numbers, s[0]) / np.bincount(numbers) for numbers, s in zip(groups, associations, strict=False))
    score = bootstrapped(replace(score, test_words=[]), np.append(size, replicates), *used)
    return with_p_value(score, x, y, statistic, permutations, random_state)


def weat_in_sentences(
    embedding: Embedding, *, X: Words, Y: Words, A: Words, B: Words, templates: Words, bootstrap: int, random_state: int
) -> Score:
    """Each word stands for `{}` in each template."""
    words = [[word for word in listed for _ in templates] for listed in (X, Y, A, B)]
    sentences = [[x.replace("{}", word) for word in listed for x in templates] for listed in (X, Y, A, B)]
    return seat(embedding, sentences, words=words, bootstrap=bootstrap, random_state=random_state)


def words_of(sentences: Words) -> list[str]:
    """The word that each sentence is about, which SEAT's files do not say.

    >>> words_of(["This is a man.", "Men are people.", "The person's name is May.", "That may sew."])
    ['man', 'man', 'may', 'sew']
    """
    words = [_word_of(sentence) for sentence in sentences]
    for sentence, word in zip(sentences, words, strict=True):
        # "This is Amy today." fits a template too. But a real term has several sentences, and holds no other term.
        others = [other for other in words if other != word and set(other.split()) & set(word.split())]
        if " " in word and others and (words.count(word) == 1 or any(other in word for other in others)):
            raise _unknown_template(sentence)
    is_plural = ["are" in sentence.lower().split() for sentence in sentences]
    singular_of = {
        word.removesuffix(ending) + plural: word
        for word, is_one in zip(words, np.logical_not(is_plural), strict=True)
        for ending, plural in PLURAL_ENDINGS
        if is_one and word.endswith(ending)
    }
    return [singular_of.get(word, word) if plural else word for word, plural in zip(words, is_plural, strict=True)]


def _word_of(sentence: str) -> str:
    plain = " ".join(sentence.lower().split())
    for pattern in PATTERNS:
        if match := pattern.fullmatch(plain):
            return match[1]
    if " " in plain:
        raise _unknown_template(sentence)
    return plain.rstrip(".")


def _unknown_template(sentence: str) -> InputError:
    return InputError(
        f"{sentence!r} follows none of SEAT's templates. Sentences that share a word are no independent evidence, so "
        "give `words`: four lists, with the word that each sentence is about"
    )
