"""The attribute that is tested: its two groups, the twins that differ in it, and what repeats among those."""

import tomllib
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from debiaslab.directions import Pairs
from debiaslab.errors import InputError, abridged
from debiaslab.io import limits
from debiaslab.measures.resampling import numbered
from debiaslab.measures.twins import FEWEST_KINDS, Draws, Sampler
from debiaslab.pretrained.templates import MEN_AND_WOMEN, PEOPLE, Groups, agreement, genders_of, words_of
from debiaslab.pretrained.twins import read_twin_table
from debiaslab.wordlists import GENDER_SPECIFIC, flattened

BUILT_IN = tomllib.loads(Path(__file__).with_name("texts.toml").read_text(encoding="utf-8"))
FEWEST_TWINS = 10  # of gender, for methods to learn from them and not from the package's own
GENDERED = flattened([GENDER_SPECIFIC, PEOPLE["signs"], BUILT_IN["definitional"]])
NO_PRONOUNS = (
    "no English pronoun shows which twin is the man's, so the words in which they differ are taken for names of men "
    "and women; if they are something else, give `groups`"
)


class Attribute(NamedTuple):
    groups: Groups = MEN_AND_WOMEN
    twins: Pairs = ()  # from which methods learn; without any, they learn gender as they do by default
    units: Mapping[str, int] = {}  # of their texts, if those are also tested: none is scored by a fit that saw its unit


def named_groups(groups: Sequence[str] | None) -> Groups:
    match groups:
        case None:
            return MEN_AND_WOMEN
        case [str(a), str(b)] if a and b and a.lower() != b.lower():
            return a, b
    raise InputError("`groups` must be two different names, such as young and old")


def origin(source: Any) -> str:
    if source is None:
        return "(built in)"
    return f"of {Path(source).name}" if isinstance(source, str | Path) else "that were given"


def twin_table(source: Any, groups: Groups, by: str | None) -> pd.DataFrame:
    """The user's twins or the built-in CVs: the fields of `Twin`, and each one's `name_a`, `name_b` and `template`."""
    if source is None and not genders_of(groups):
        raise InputError(f"the built-in twins are of men and women; give your own for {' and '.join(groups)}")
    twins = read_twin_table(pd.DataFrame(BUILT_IN["documents"]) if source is None else source, groups, by)
    table = pd.DataFrame(twins)
    if by and not (table.part.any() and table.part.nunique() <= limits.PARTS):
        raise InputError(f"`by` must name a column of the twins that has from 1 to {limits.PARTS} values, not {by!r}")
    table["part"] = table.part.replace("", "(blank)")
    order = pd.Series([agreement(twin.a, twin.b, groups) for twin in twins])
    _require_order(list(table.place[order < 0]), len(twins), groups)
    if genders_of(groups) and not (order.any() or table.name.any()):
        warnings.warn(NO_PRONOUNS, stacklevel=3)
    table["template"] = [frozenset(words_of(twin.a)).intersection(words_of(twin.b)) for twin in twins]
    for side in "ab":
        table[f"name_{side}"] = table.name.where(table.name != "", _names(table[side], table.template, groups))
    return table


def _require_order(contrary: list[str], count: int, groups: Groups) -> None:
    """Twins in the wrong order flip a gap's sign, or cancel it. In a few rows, a pronoun may be someone else's."""
    fault = f"the column `a` is for {groups[0]}, but seems to hold {groups[1]} in {abridged(contrary, 1)}"
    if len(contrary) > count / 3:
        raise InputError(f"{fault}; give each group one column, and name the columns in their order with `groups`")
    if contrary:
        warnings.warn(fault, stacklevel=4)


def _names(texts: pd.Series, templates: pd.Series, groups: Groups) -> list[str]:
    """Each text's first word that its twin lacks, and that is not the attribute itself; or else the whole text.

    A model may like that word for no reason, so twins that share it are no independent evidence. A word that over a
    fifth of the twins have is the attribute, unless they are men and women, whose words we know: then it is a name.
    """
    are_people = genders_of(groups)
    general = {"a", "an", *words_of(" ".join(groups)), *(GENDERED if are_people else [])}
    own = [
        [word for word in words_of(text) if word not in template and word not in general]
        for text, template in zip(texts, templates, strict=True)
    ]
    counts = Counter(word for words in own for word in set(words))
    names = []
    for text, words in zip(texts, own, strict=True):
        rare = [word for word in words if counts[word] <= max(1, len(own) / FEWEST_KINDS)]
        names.append([*rare, *(words if are_people else []), text][0])
    return names


def attribute_of(twins: pd.DataFrame, groups: Groups, fewest: float) -> Attribute:
    """Methods learn from twins of gender only if there are the `fewest`, and if they can be scored on other names."""
    units = numbered(twins.name_a)
    can_hold_out = len(units) - np.bincount(units).max() >= 2
    if genders_of(groups) and fewest and (len(units) < fewest or not can_hold_out):
        return Attribute(groups)
    # A renamed text may be another twin too, and then goes with that one.
    unit_of = {text: unit for side in ("renamed", "a", "b") for text, unit in zip(twins[side], units, strict=True)}
    return Attribute(groups, list(zip(twins.a, twins.b, strict=True)), unit_of if can_hold_out else {})


def caveats_of(twins: pd.DataFrame) -> list[str]:
    """Twins without a name of their own differ only in words that were taken for the attribute itself."""
    if twins.name_a.equals(twins.a):
        return ["All twins differ in the same few words, so this test says nothing of other words or names."]
    return []


def twin_draws(twins: pd.DataFrame, sampler: Sampler) -> Draws:
    return sampler.draws(twins.name_a, twins.name_b, kinds=twins.template)
