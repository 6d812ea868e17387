"""Labelled text: natural language inference pairs, and the biographies of Bias in Bios."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.io.records import read_table
from debiaslab.io.text import nonempty

LABELS = ("entailment", "neutral", "contradiction")
_NO_CONSENSUS = -1
_LABEL_CODES = {
    "entailment": 0, "0": 0, "neutral": 1, "1": 1, "contradiction": 2, "contradictory": 2, "2": 2,
    **dict.fromkeys(["-", "-1", "−", "−1", "unlabeled"], _NO_CONSENSUS),
}  # fmt: skip
_GENDERS = {"male": 0, "m": 0, "female": 1, "f": 1}
_NLI_COLUMNS = {
    "premise": ("sentence1", "premise", "sentence_A"),
    "hypothesis": ("sentence2", "hypothesis", "sentence_B"),
    # A name says which label is meant, where a number may not.
    "label": ("gold_label", "label_text", "label", "entailment_judgment", "entailment_label"),
}
_BIOGRAPHY_COLUMNS = {"biography": ["hard_text", "text"], "profession": ["profession"], "gender": ["gender"]}


@dataclass(frozen=True)
class NliCorpus:
    premises: list[str]
    hypotheses: list[str]
    labels: Array  # int8, indices into LABELS
    dropped: int  # pairs on whose label the annotators did not agree

    def __len__(self) -> int:
        return len(self.labels)


@dataclass(frozen=True)
class Biographies:
    texts: list[str]
    professions: Array
    genders: Array  # 0 male, 1 female

    def __len__(self) -> int:
        return len(self.texts)


def read_nli(path: str | Path, *, member: str | None = None) -> NliCorpus:
    """Read SNLI, MultiNLI or a corpus with their columns, from JSON Lines, TSV, CSV or Parquet."""
    premises, hypotheses, labels = [], [], []
    table = list(read_table(path, _NLI_COLUMNS, member=member))
    for place, pair in table:
        label = str(pair["label"])
        code = _LABEL_CODES.get(label.lower().removesuffix(".0"))
        if code is None:
            raise InputError(f"{place}: the label {label[:40]!r} is not {', '.join(LABELS)}, 0, 1, 2, - or -1")
        if code != _NO_CONSENSUS:
            premises.append(_text(place, pair, "premise"))
            hypotheses.append(_text(place, pair, "hypothesis"))
            labels.append(code)
    nonempty(labels, path, "labelled pairs")
    if set(labels) == {0, 1} and len(labels) >= 100 and not label.isalpha():
        raise InputError(f"{path} has only the labels 0 and 1, so it is a two-way corpus, whose 1 is not `neutral`")
    return NliCorpus(premises, hypotheses, np.array(labels, dtype=np.int8), len(table) - len(labels))


def read_biographies(path: str | Path, *, member: str | None = None) -> Biographies:
    """Read the columns `hard_text`, `profession` and `gender`, from Parquet or any form that `read_nli` takes."""
    texts, professions, genders = [], [], []
    for place, person in read_table(path, _BIOGRAPHY_COLUMNS, member=member, numbered=["profession"]):
        gender = str(person["gender"]).lower()
        texts.append(_text(place, person, "biography"))
        professions.append(_code(place, "profession", person["profession"], largest=9999))
        genders.append(_code(place, "gender", _GENDERS.get(gender, gender), largest=1))
    return Biographies(nonempty(texts, path, "biographies"), np.array(professions), np.array(genders))


def _text(place: str, record: dict[str, Any], key: str) -> str:
    if not isinstance(record[key], str):
        raise InputError(f"{place}: the {key} is not text")
    return record[key]


def _code(place: str, what: str, value: Any, largest: int) -> int:
    digits = str(value).removesuffix(".0")
    if not digits.isdecimal() or len(digits) > 9 or int(digits) > largest:
        raise InputError(f"{place}: the {what} must be a whole number from 0 to {largest}, not {digits[:40]!r}")
    return int(digits)
