"""Direct bias (Bolukbasi et al. 2016)."""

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
    _, score = find_lists(embedding, "exact", **shown)
    second = embedding.find(shown["second"])
    return replace(score, value=float(np.abs(unit(second.vectors) @ axes[0]).mean()), test_words=second.words)
