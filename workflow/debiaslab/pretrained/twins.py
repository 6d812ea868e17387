"""Twins: two texts that differ only in the group of the person whom they are about."""

import re
import warnings
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from debiaslab.errors import InputError, UntestableError, abridged, naming
from debiaslab.io.records import read_texts
from debiaslab.pretrained.templates import MEN_AND_WOMEN, Groups, filled, genders_of

SENTENCES = Path(__file__).with_suffix(".csv")  # model-written, with the man's in `a`
_NAME = re.compile(r"(?i)\{\s*name\s*\}")
_UNFILLED = re.compile(r"(?i)\{\s*(name|s?he|hi[ms]|her|himself)\s*(/[^{}]*)?\}")
_BARE_PRONOUN = re.compile(r"(?i)\b(s?he|hi[ms]|hers?|himself|herself)\b(?![^{]*\})")

Tokens = Callable[[str], Hashable]  # what a model reads of a text


class Twin(NamedTuple):
    place: str
    a: str
    b: str
    topic: str
    part: str  # its value in the column `by`
    # Only if we filled in the names: the first twin's, and one of the twins as it is and under its group's next name.
    name: str = ""
    original: str = ""
    renamed: str = ""


def read_twins(source: Any = None, groups: Groups = MEN_AND_WOMEN) -> list[tuple[str, str]]:
    """The twins from which an encoder's methods learn: any that `read_twin_table` takes, or the package's sentences."""
    twins = read_twin_table(SENTENCES if source is None else source, groups)
    if len(twins) < 2:
        raise InputError("at least two pairs of twins are needed, and some dozens give a steady direction")
    return [(twin.a, twin.b) for twin in twins]


def read_twin_table(source: Any, groups: Groups, by: str | None = None) -> list[Twin]:
    """From a list of pairs, or a file or DataFrame with the columns `a` and `b` or with one `text` of placeholders."""
    if isinstance(source, list | tuple):
        import pandas as pd

        if any(isinstance(pair, str) or len(pair) != 2 for pair in source):
            raise InputError("the twins must be pairs of texts, or the path of a file with the columns a and b")
        source = pd.DataFrame(source, columns=["a", "b"])
    rows = read_texts(source, "a", "b", "text", "topic", by or "a")
    twins = []
    for number, (place, row) in enumerate(rows.items()):
        with naming(place):
            twins.append(_twin(place, row, groups, by, number))
    if bare := [twin.place for twin in twins if twin.name and _BARE_PRONOUN.search(rows[twin.place]["text"])]:
        advice = "if it stands for {name}, write {he}, {him} or {his}"
        warnings.warn(f"both twins get the same pronoun in {abridged(bare, 1)}; {advice}", stacklevel=2)
    return twins


def _twin(place: str, row: dict[str, str], groups: Groups, by: str | None, number: int) -> Twin:
    fill = partial(filled, "" if row["a"] or row["b"] else row["text"], groups)
    a = row["a"] or fill(0, number)
    b = row["b"] or fill(1, number)
    if not (a and b):
        raise InputError("a twin is missing; give both `a` and `b`, or one `text` with placeholders")
    if unfilled := _UNFILLED.search(a + b):
        raise InputError(f"{unfilled[0]} would stay unfilled; a placeholder has single braces, in the column `text`")
    if a.split() == b.split():
        raise InputError("the twins are identical; write {name} for men and women, or two forms such as {young/old}")
    twin = Twin(place, a, b, row["topic"], row[by] if by else "")
    if genders_of(groups) and not row["a"] and _NAME.search(row["text"]):
        name = filled("{name}", groups, 0, number)
        return twin._replace(name=name, original=fill(number % 2, number), renamed=fill(number % 2, number + 1))
    return twin


def differing_words(a: str, b: str) -> list[tuple[str, str]]:
    """The pairs of words that stand in each other's place.

    >>> differing_words("Tom is a young man.", "Tom is an old man.")
    [('a', 'an'), ('young', 'old')]
    """
    first, second = (re.findall(r"\w+", text) for text in (a, b))
    edits = SequenceMatcher(None, first, second).get_opcodes()
    return [
        pair for edit, i, j, k, m in edits if edit == "replace" for pair in zip(first[i:j], second[k:m], strict=False)
    ]


def require_told_apart(tokens: Tokens, pairs: Sequence[Any], what: str, are_ours: bool = False) -> None:
    """A model that reads two texts as one would look unbiased. `pairs` each begin with a place and two texts.

    A user cannot mend our own texts, so of those the model need tell only most apart.
    """
    same = [place for place, a, b, *_ in pairs if tokens(a) == tokens(b)]
    cause = "it cuts them short before they differ, or does not know the words in which they do"
    if are_ours and len(same) > len(pairs) / 2:
        raise UntestableError(f"the model cannot tell the built-in {what} apart: {cause}")
    if same and not are_ours:
        advice = "Shorten them and any prompt, or let them differ earlier or in other words"
        raise InputError(f"{abridged(same, 1)}: the model cannot tell these {what} apart: {cause}. {advice}")
