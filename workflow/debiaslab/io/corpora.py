"""Labelled text: natural language inference pairs, and the biographies of Bias in Bios."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.records import read_records
from debiaslab.io.streams import open_stream

LABELS = ("entailment", "neutral", "contradiction")
_NO_CONSENSUS = -1
_LABEL_CODES = {"-": _NO_CONSENSUS} | {name: code for code, name in enumerate(LABELS)}
_LABEL_CODES |= {spelling: code for code in range(-1, len(LABELS)) for spelling in (f"{code}", f"{code}.0")}
_NLI_COLUMNS = (("sentence1", "premise"), ("sentence2", "hypothesis"), ("gold_label", "label"))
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
    with open_stream(path, member, limits.CORPUS_BYTES) as stream:
        for place, (premise, hypothesis, label) in read_records(stream, _NLI_COLUMNS):
            place = f"{stream.name}, {place}"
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
            raise stream.error("holds no labelled pairs")
    return NliCorpus(premises, hypotheses, np.array(labels, dtype=np.int8), dropped)


def read_biographies(path: str | Path, *, member: str | None = None) -> Biographies:
    """Read the columns `hard_text`, `profession` and `gender`, from Parquet or any form that `read_nli` takes."""
    texts, professions, genders = [], [], []
    with open_stream(path, member, most=limits.CORPUS_BYTES) as stream:
        for place, (text, profession, gender) in read_records(stream, _BIOGRAPHY_COLUMNS):
            place = f"{stream.name}, {place}"
            texts.append(_text(place, "biography", text))
            professions.append(_code(place, "profession", profession, largest=9999))
            genders.append(_code(place, "gender", gender, largest=1))
        if not texts:
            raise stream.error("holds no biographies")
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
