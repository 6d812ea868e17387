"""The printed word lists that ship in the package, and the library's defaults."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from debiaslab.errors import InputError, unknown

PRINTED_LISTS = Path(__file__).with_suffix(".toml")


@cache
def all_printed() -> dict[str, tuple[Any, ...]]:
    lists = tomllib.loads(PRINTED_LISTS.read_text(encoding="utf-8"))
    return {name: tuple(x if isinstance(x, str) else tuple(x) for x in items) for name, items in lists.items()}


def printed(*names: str) -> tuple[Any, ...]:
    """The named lists of words, or of pairs, joined into one.

    >>> printed("direction-a", "direction-b")
    ('he', 'she')
    """
    for name in names:
        if name not in all_printed():
            raise InputError(f"{unknown('printed list', name, all_printed())} (pass your own words as a plain list)")
    return tuple(item for name in names for item in all_printed()[name])


@cache
def shares_of_men() -> dict[str, float]:
    return tomllib.loads(PRINTED_LISTS.with_name("shares_of_men.toml").read_text(encoding="utf-8"))


def flattened(items: Any) -> list[str]:
    """The words of nested lists or pairs.

    >>> flattened([("he", "she"), ["it"]])
    ['he', 'she', 'it']
    """
    return [items] if isinstance(items, str) else [word for item in items for word in flattened(item)]


def texts_in(value: object) -> list[str]:
    """The words of a setting, if it is a list of them."""
    if not isinstance(value, list | tuple):
        return []
    return [text for item in value for text in ([item] if isinstance(item, str) else texts_in(item))]


HE_SHE = (printed("direction-a"), printed("direction-b"))
GENDER_TERMS = (printed("group-a", "direction-a"), printed("group-b", "direction-b"))  # Caliskan's eight a side
# These stand in for Bolukbasi's and Zhao's long lists, which would need a download.
GENDER_SPECIFIC = printed("hd-seed", "weat-star2-a", "weat-star2-b")
