"""Labelled text: natural language inference pairs, and the biographies of Bias in Bios."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.io.records import read_records

LABELS = ("entailment", "neutral", "contradiction")
_NO_CONSENSUS = -1
_LABEL_CODES = {"-": _NO_CONSENSUS, "unlabeled": _NO_CONSENSUS, "contradictory": 2}
_LABEL_CODES |= {name: code for code, name in enumerate(LABELS)}
_LABEL_CODES |= {spelling: code for code in range(-1, len(LABELS)) for spelling in (f"{code}", f"{code}.0")}
_GENDERS = {"male": 0, "m": 0, "female": 1, "f": 1}
_NLI_COLUMNS = (
    ("sentence1", "premise", "sentence_A"),
    ("sentence2", "hypothesis", "sentence_B"),
    # A name says which label is meant, where a number may not.
    ("gold_label", "label_text", "label", "entailment_judgment", "entailment_label"),
)
_BIOGRAPHY_COLUMNS = (("hard_text", "text"), ("profession",), ("gender",))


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
    premises, hypotheses, labels, dropped = [], [], [], 0
    for place, (premise, hypothesis, label) in read_records(path, member, _NLI_COLUMNS, named=[2]):
        code = _LABEL_CODES.get(str(label).strip().lower().replace("−", "-"))
        if code is None:
            raise InputError(f"{place}: the label {str(label)[:40]!r} is not {', '.join(LABELS)}, 0, 1, 2, - or -1")
        if code == _NO_CONSENSUS:
            dropped += 1
            continue
        premises.append(_text(place, "premise", premise))
        hypotheses.append(_text(place, "hypothesis", hypothesis))
        labels.append(code)
    if not labels:
        raise InputError(f"{path} holds no labelled pairs")
    if set(labels) == {0, 1} and len(labels) >= 100 and not str(label).isalpha():
        raise InputError(f"{path} has only the labels 0 and 1, so it is a two-way corpus, whose 1 is not `neutral`")
    return NliCorpus(premises, hypotheses, np.array(labels, dtype=np.int8), dropped)


def read_biographies(path: str | Path, *, member: str | None = None) -> Biographies:
    """Read the columns `hard_text`, `profession` and `gender`, from Parquet or any form that `read_nli` takes."""
    texts, professions, genders = [], [], []
    for place, (text, profession, gender) in read_records(path, member, _BIOGRAPHY_COLUMNS, named=[2]):
        texts.append(_text(place, "biography", text))
        professions.append(_code(place, "profession", profession, largest=9999))
        genders.append(_code(place, "gender", _GENDERS.get(str(gender).lower(), gender), largest=1))
    if not texts:
        raise InputError(f"{path} holds no biographies")
    return Biographies(texts, np.array(professions, dtype=np.int64), np.array(genders, dtype=np.int64))


def _text(place: str, what: str, value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"{place}: the {what} is {'missing' if value is None else 'not text'}")
    return value.strip()


def _code(place: str, what: str, value: Any, largest: int) -> int:
    digits = str(value).strip().removesuffix(".0")
    if not digits.isdecimal() or len(digits) > 9 or int(digits) > largest:
        raise InputError(f"{place}: the {what} must be a whole number from 0 to {largest}, not {str(value)[:40]!r}")
    return int(digits)
