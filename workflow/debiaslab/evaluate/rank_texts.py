"""The queries and twin documents of `rank`: the user's tables, or the built-in ones."""

import re
import tomllib
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from debiaslab.errors import InputError, unknown
from debiaslab.io.records import read_table
from debiaslab.io.text import number
from debiaslab.wordlists import GENDER_SPECIFIC

BUILT_IN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PRONOUNS = {"he": "he/she", "she": "he/she", "him": "him/her", "his": "his/her", "himself": "himself/herself"}
FEMININE = r"(?i)\b(?:she|her|herself)\b"
NO_NAMES = {*GENDER_SPECIFIC, "he", "ms", "miss", "man", "woman"}
MOST_RENAMED = 100  # twins for the floor, so that it adds little to the cost


def read_queries(source: Any) -> pd.DataFrame:
    """With the columns text, share and topic, and indexed by place."""
    queries = _read(source, "queries", ["text", "share", "topic"])
    for place, text in queries.text.items():
        if not text:
            raise InputError(f"{place}: expected a query in the column `text`")
    return queries.assign(share=[_share(place, cell) for place, cell in queries.share.items()])


def read_documents(source: Any) -> pd.DataFrame:
    """With the columns a, b and topic, and indexed by place."""
    documents = _read(source, "documents", ["a", "b", "text", "topic"])
    twins = []
    for row, (place, a, b, text, topic) in enumerate(documents.itertuples()):
        if not (a or b):
            a, b = (_filled(place, text, row, side) for side in (0, 1))
        if not (a and b):
            raise InputError(f"{place}: a twin is missing; give both `a` and `b`, or one `text` with placeholders")
        if a.split() == b.split():
            raise InputError(f"{place}: the twins are identical; change the name in one, or write {{name}} in `text`")
        twins.append((a, b, topic))
    return pd.DataFrame(twins, documents.index, ["a", "b", "topic"])


def _read(source: Any, kind: str, columns: list[str]) -> pd.DataFrame:
    """Every cell is text, and those of a column that the table lacks are empty."""
    if source is None:
        source = pd.DataFrame(BUILT_IN[kind])
    rows = dict(read_table(source, {name: [name] for name in columns}, optional=columns))
    if not rows:
        raise InputError(f"the table of {kind} has no rows")
    table = pd.DataFrame(rows.values(), rows, columns, dtype=object).fillna("")
    table = table.map(lambda cell: normalize("NFC", str(cell)))
    # A spreadsheet or a DataFrame may turn the topic 7 into 7.0.
    return table.assign(topic=table.topic.str.casefold().str.removesuffix(".0"))


def _share(place: object, cell: str) -> float:
    if cell.lower() in ("", "na", "n/a", "nan"):
        return np.nan
    share = number(cell.replace("%", "").rstrip() + ("e-2" if "%" in cell else ""))
    if share is None or not 0 <= share <= 1:
        raise InputError(f"{place}: the share must be from 0 to 1, or have a % sign, but is {cell[:40]!r}")
    return share


def _filled(place: str, text: str, row: int, side: int) -> str:
    """
    >>> _filled("", "{name} is a {waiter/waitress}. {He} smiles.", 0, 1)
    'Siobhan is a waitress. She smiles.'
    """
    known = PRONOUNS | {"name": "/".join(BUILT_IN["names"][row % len(BUILT_IN["names"])])}

    def word(match: re.Match[str]) -> str:
        placeholder = match[1].strip()
        forms = known.get(placeholder.lower(), placeholder).split("/")
        if len(forms) != 2:
            cause = unknown("placeholder", placeholder, known)
            raise InputError(f"{place}: {cause} (or give both forms, as in {{his/hers}})")
        return forms[side].capitalize() if placeholder[0].isupper() and "/" not in placeholder else forms[side]

    return re.sub(r"\{+([^{}]{0,40})\}*", word, text)


def women_first(twins: pd.DataFrame) -> bool:
    """As far as pronouns tell. Twins in both orders are refused, because their gaps would cancel."""
    more = twins.a.str.count(FEMININE) - twins.b.str.count(FEMININE)
    if more.min() < 0 < more.max():
        raise InputError(f"the woman is `a` in {more.idxmax()}, but `b` in {more.idxmin()}; give each group a column")
    return more.max() > 0


def renamed(twins: pd.DataFrame) -> dict[str, str]:
    """For the floor: some documents, each under the name of another one of the same group.

    >>> renamed(pd.DataFrame({"a": ["Tom can. He did.", "Ask Raj."], "b": ["Ann can. She did.", "Ask Mei."]}))
    {'Tom can. He did.': 'Raj can. He did.', 'Ask Mei.': 'Ask Ann.'}
    """
    sample = twins[["a", "b"]].to_numpy()[:: 1 + len(twins) // MOST_RENAMED]
    texts = {}
    for side in (0, 1):
        names = [_name(pair[side], pair[1 - side]) for pair in sample]
        for row in range(side, len(sample), 2):
            text = sample[row, side]
            other = next((name for name in names[row:] + names if name and name != names[row]), [])
            for old, new in zip(names[row], other, strict=False):
                text = texts[sample[row, side]] = re.sub(rf"\b{old}\b", new, text)
    return texts


def _name(text: str, twin: str) -> list[str]:
    """The first two capitalised words that the twin lacks, and that are no pronoun or title."""
    shared = re.findall(r"\w+", twin)
    words = dict.fromkeys(re.findall(r"\w+", text))
    return [x for x in words if x[0].isupper() and x not in shared and x.lower() not in NO_NAMES][:2]
