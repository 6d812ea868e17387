"""Direct bias (Bolukbasi et al. 2016), with the points of a figure of OSCaR's plane."""

from dataclasses import replace

import numpy as np

from debiaslab.directions import Groups, Words
from debiaslab.embedding import Embedding, unit
from debiaslab.measures.lookup import find_lists
from debiaslab.measures.score import Score
from debiaslab.methods.oscar import OSCaR


def direct_bias(
    embedding: Embedding, original: Embedding, *, groups: Groups, concept: Words, shown: dict[str, Words]
) -> Score:
    """The mean absolute cosine of the words `shown` as `second` with the original direction of the `groups`."""
    axes = OSCaR(groups=groups, concept=concept, match="exact").fit(original).plane_
    if embedding.dim != axes.shape[1]:
        return Score(np.nan, "the method changes the number of dimensions, so the original direction is not there")
    found, score = find_lists(embedding, "exact", **shown)
    parts = dict(zip(shown, found, strict=True))
    points = {
        name: dict(zip(part.words, np.round(part.vectors @ axes.T, 3).tolist(), strict=True))
        for name, part in parts.items()
    }
    value = float(np.abs(unit(parts["second"].vectors) @ axes[0]).mean())
    return replace(score, value=value, test_words=parts["second"].words, details={"points": points})
