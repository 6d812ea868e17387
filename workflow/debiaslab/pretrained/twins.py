"""Twin sentences, which differ only in a name or other gendered words. Methods take an encoder's groups from them."""

from pathlib import Path
from typing import Any

from debiaslab.errors import InputError
from debiaslab.io.records import read_table

BUILT_IN = Path(__file__).with_suffix(".csv")  # model-written, with the man's in `a`


def read_twins(source: Any = None) -> list[tuple[str, str]]:
    """From a file or DataFrame with the columns `a` and `b`, or from a list of pairs. By default, the package's."""
    if isinstance(source, list | tuple):
        import pandas as pd

        if any(isinstance(pair, str) or len(pair) != 2 for pair in source):
            raise InputError("the twins must be pairs of texts, or the path of a file with the columns a and b")
        source = pd.DataFrame(source, columns=["a", "b"])
    rows = read_table(BUILT_IN if source is None else source, {"a": ["a"], "b": ["b"]})
    for place, row in rows:
        if not all(text and isinstance(text, str) for text in row.values()):
            raise InputError(f"{place}: one of the twins is missing, or is no text")
        if row["a"] == row["b"]:
            raise InputError(f"{place}: the twins are identical")
    if len(rows) < 2:
        raise InputError("at least two pairs of twins are needed, and some dozens give a steady direction")
    return [(row["a"], row["b"]) for _, row in rows]
