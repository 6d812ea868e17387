"""The one way in for feature matrices and their labels. scikit-learn validates them."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from debiaslab.embedding import Array
from debiaslab.errors import InputError

FEW_CLASSES = 10


def checked_matrix(method: Any, values: Any, *, reset: bool) -> Array:
    """With `reset`, the method records a DataFrame's column names. Without, they must be the recorded ones."""
    from sklearn.utils.validation import validate_data

    with _refused_as("the matrix"):
        return validate_data(method, values, reset=reset, dtype=[np.float64, np.float32])


def label_columns(name: str, labels: Any, rows: int) -> Array:
    """A list, a column or a table of labels, as a matrix with no gap."""
    from pandas import isna
    from sklearn.utils import check_array

    with _refused_as(name):
        # As objects, so that a NaN among texts does not become the text "nan".
        given = check_array(labels, dtype=object, ensure_2d=False, ensure_all_finite=False)
    if len(given) != rows:
        raise InputError(f"{name}: expected one label for each of {rows:,} rows, but there are {len(given):,}")
    given = given.reshape(rows, -1)
    if missing := (isna(given) | (np.char.strip(given.astype(str)) == "")).any(axis=1).sum():
        raise InputError(f"{name}: missing for {missing:,} of the {rows:,} rows. Leave those rows out")
    return np.array(given.tolist())


def class_numbers(labels: Any, rows: int, dim: int) -> Array:
    """Each row's class, from 0. `labels` are names or numbers, or one-hot columns."""
    from sklearn.utils.multiclass import type_of_target

    given = label_columns("the labels", labels, rows)
    with _refused_as("the labels"):
        kind = type_of_target(given)
    if kind.startswith("continuous"):
        raise InputError("the labels must be classes, not fractions: cut a quantity into a few bins")
    if given.shape[1] > 1:
        if kind != "multilabel-indicator" or (np.count_nonzero(given, axis=1) != 1).any():
            raise InputError("the labels must be one column, or one-hot columns with a 1 in each row: is one missing?")
        given = (given != 0).argmax(axis=1).astype(str)
    names, numbers = np.unique(given.astype(str).ravel(), return_inverse=True)
    if len(names) < 2:
        raise InputError("the labels have only one class, so there is nothing to erase")
    removes = f"the labels have {len(names):,} classes, which takes up to {len(names) - 1:,} of the {dim} dimensions"
    if len(names) > min(dim, max(rows / 2, FEW_CLASSES)):
        raise InputError(f"{removes} and leaves the rows little or nothing. Cut a quantity into a few bins")
    if len(names) > FEW_CLASSES and given.dtype.kind in "iuf":
        doubt = f"{removes}. If they are a quantity, cut it into a few bins; if they are classes, give them as text"
        if given.min() > 1:  # codes of classes count from 0 or 1
            raise InputError(doubt)
        warnings.warn(doubt, stacklevel=3)
    return numbers


@contextmanager
def _refused_as(name: str) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError, RuntimeError) as error:  # the last is torch's, for a tensor with a gradient
        raise InputError(f"{name} cannot be used: {' '.join(str(error).splitlines()[:2])}") from None
