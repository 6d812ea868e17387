"""Gender-preserving debiasing (Kaneko and Bollegala 2019)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.directions import Groups, Words
from debiaslab.embedding import Array, Embedding
from debiaslab.errors import InputError
from debiaslab.methods.base import Count, Method, Seed
from debiaslab.wordlists import printed


@dataclass(kw_only=True, eq=False, repr=False)
class GPDebias(Method):
    """Replace each word by its code tanh(Ww + b) in an autoencoder.

    The autoencoder is trained on the whole vocabulary, then tuned so that the two `paired` lists (matched by position)
    keep their gender while `stereotyped` and `neutral` words lose it. That second loss has weight 1e-4, so the result
    is mostly the plain autoencoder's code.
    """

    paired: Groups = (printed("weat-star2-a"), printed("weat-star2-b"))
    stereotyped: Words = printed("occupations")
    neutral: Words = printed("things")
    autoencoder_epochs: Count = 314  # the authors set 315, and their loop runs one fewer
    classifier_epochs: Count = 15
    debiasing_epochs: Count = 5
    random_state: Seed = 0

    def learn(self, embedding: Embedding) -> None:
        from debiaslab.methods.gp_training import train_encoder

        if len(self.paired[0]) != len(self.paired[1]):
            raise InputError("GPDebias pairs its two `paired` lists by position, so they must have the same length")
        self._note_missing(embedding, [*self.paired[0], *self.paired[1], *self.stereotyped, *self.neutral])
        found = [embedding.find(pair) for pair in zip(*self.paired, strict=True)]
        pairs = np.array([pair.vectors for pair in found if not pair.missing])
        stereotyped = embedding.find(self.stereotyped).require_half("the stereotyped words").vectors
        neutral = embedding.find(self.neutral).require_half("the neutral words").vectors
        if min(len(pairs), len(stereotyped), len(neutral)) < 4:
            raise InputError("GPDebias needs at least four pairs, four stereotyped words and four neutral words")
        epochs = (self.autoencoder_epochs, self.classifier_epochs, self.debiasing_epochs)
        self.weight_, self.bias_ = train_encoder(embedding, pairs, stereotyped, neutral, epochs, self.random_state)

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        return np.tanh(vectors @ self.weight_.T + self.bias_)
