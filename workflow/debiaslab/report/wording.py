"""Numbers, lists and rows as a sentence names them."""

from collections.abc import Iterable
from os.path import commonprefix
from typing import NamedTuple

from debiaslab.report.results import Row, Table


class Point(NamedTuple):
    """Of a report's first screen."""

    finding: str
    numbers: str = ""


def number(value: float, digits: int) -> str:
    return f"{value:z.{digits}f}"


def bracketed(interval: tuple[float, float], digits: int) -> str:
    return f"[{number(interval[0], digits)}, {number(interval[1], digits)}]"


def listed(items: Iterable[str]) -> str:
    """
    >>> listed("abca")
    'a, b and c'
    """
    *others, last = dict.fromkeys(items)
    return f"{', '.join(others)} and {last}" if others else last


def sentence(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) or not text else ".")


def family_name(table: Table, row: Row) -> str:
    """The words with which all labels of the row's family begin, such as GloVe or a model's name."""
    labels = [other.label.split() for other in table.rows if other.family == row.family]
    return " ".join(commonprefix(labels)) if len(labels) > 1 else ""  # noqa: RUF071 (these are lists of words)


def method_name(table: Table, row: Row) -> str:
    return " ".join(row.label.split()).removeprefix(family_name(table, row)).strip() or "baseline"
