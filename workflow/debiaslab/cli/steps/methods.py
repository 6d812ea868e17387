"""Fit a method, and export the vectors that it gives."""

from typing import Any

import numpy as np

from debiaslab.cli.steps.reading import open_original, open_variant, read
from debiaslab.io.atomic import write_json
from debiaslab.io.fitted import read_fitted
from debiaslab.library import save_method
from debiaslab.methods import method_class


def fit(output: str, summary: str, variant: dict[str, Any], name: str, settings: dict[str, Any]) -> None:
    method = method_class(name)(**read(settings)).fit(open_original(variant))
    save_method(method, output)
    # For people: what was learned apart from the arrays, such as the listed words that the embedding lacks.
    learned = {key: value for key, value in read_fitted(output)[2].items() if not isinstance(value, np.ndarray)}
    write_json(summary, {"class": name, **learned})


def export(output: str, variant: dict[str, Any]) -> None:
    from debiaslab.io.export import write_vectors

    # GloVe 840B has a few tokens with spaces, which word2vec's format cannot hold. The log lists them.
    write_vectors(open_variant(variant), output, skip_unwritable=True)
