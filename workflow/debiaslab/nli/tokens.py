"""A tokenised corpus, or the tokenised probes, on disk."""

from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from debiaslab.io.arrays import Format, load_arrays, save_arrays
from debiaslab.nli.pairs import Pairs, from_arrays, to_arrays

FORMAT = Format("tokens", 1)


class SplitSize(BaseModel):
    used: int
    labelled: int
    dropped: int  # pairs without an agreed label


class ProbeShape(BaseModel):
    """A probe's examples come subject pair by subject pair, with equally many for each."""

    subject_pairs: list[tuple[str, str]]
    predicates: int  # of the whole probe, of which these examples may be a sample
    target: int
    first_side: list[str] = []  # the neutrality probe's hypothesis subjects of side a
    missing_words: list[str] = []  # known once a model has read it


class TokenDetails(BaseModel):
    vocabulary: list[str] | None  # the word of each number; None for subwords
    sizes: dict[str, SplitSize] = {}
    inputs: dict[str, str] = {}  # the SHA-256 of each split's file
    probes: dict[str, ProbeShape] = {}


class Tokens(NamedTuple):
    sets: dict[str, Pairs]
    details: TokenDetails


def save_tokens(path: str | Path, tokens: Tokens) -> None:
    save_arrays(path, FORMAT, to_arrays(tokens.sets), tokens.details.model_dump() | {"sets": list(tokens.sets)})


def load_tokens(path: str | Path) -> Tokens:
    arrays, details = load_arrays(path, FORMAT)
    return Tokens(from_arrays(arrays, details["sets"]), TokenDetails(**details))
