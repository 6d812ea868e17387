"""Selective projection: remove a direction from each word, as far as the word does not hold it by definition."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.directions import Groups, Words, mean_difference
from debiaslab.embedding import Array, Embedding, Match, unit
from debiaslab.errors import InputError, abridged
from debiaslab.methods.base import Method, among
from debiaslab.vocabulary import plain_rows
from debiaslab.wordlists import HE_SHE, flattened, printed

POOL = 50_000  # the fit reads no further words, so its cost does not grow with the vocabulary
ORDINARY = 20_000  # the first words, which are mostly not definitional
NEIGHBOURS = 8_000  # the words that lean most, among which counterparts are sought
STRONG = 2  # a lean of so many standard deviations of the ordinary words'
FEWEST_ORDINARY = 500
FEWEST_A_SIDE = 5
FEWEST_STRONG = 0.2  # of the definitional words; of unrelated ones, about 0.05 lean strongly
BATCH = 1_024


@dataclass(kw_only=True, eq=False, repr=False)
class SelectiveProjection(Method):
    """Our own method, from neither paper: w′ = w − (1 − s) ⟨w, g⟩ g, where s is the belief that w is definitional.

    The direction g lies midway between the difference of the `groups` and that of the two sides of `protected`.
    A logistic regression learns s from `protected` against `concept` and the vocabulary's ordinary words, those that
    lean strongly above all. Its best clue is a near neighbour that leans the other way: king has one, knitting has
    none. Each half of the vocabulary is judged by a regression on the other, so no word is judged by its own label.

    The `groups`, `protected` and `spare` have s = 1 in any casing, and `concept` and `never_spare` have s = 0. The last
    of each overrule the others, and teach the regression nothing. `beliefs` shows s.
    """

    groups: Groups = HE_SHE
    protected: Words = printed("hd-seed")
    concept: Words = printed("concept")
    spare: Words = ()
    never_spare: Words = ()
    match: Match = "fallback"

    def direction_words(self) -> list[str]:
        return flattened(self.groups)

    def learn(self, embedding: Embedding) -> None:
        if embedding.takes_any_text:
            raise InputError("SelectiveProjection judges single words, so it cannot be fitted on sentence vectors")
        self._settle_listed_words(embedding)
        rows = plain_rows(embedding, POOL)
        words = [embedding.words[row].lower() for row in rows]
        pool = unit(embedding.take(rows))
        taught = _lowered([self.groups, self.protected, self.concept])
        ordinary = np.flatnonzero(~among(words, taught))[:ORDINARY]
        if len(ordinary) < FEWEST_ORDINARY:
            raise InputError(f"SelectiveProjection needs {FEWEST_ORDINARY} ordinary words, and has {len(ordinary)}")
        definitional = unit(embedding.find(self.protected, self.match).vectors)
        self.direction_ = self._direction(embedding, definitional, pool[ordinary])

        leans, rests = self._split(pool)
        leaning = np.argsort(-np.abs(leans), kind="stable")[:NEIGHBOURS]
        self.centre_ = rests.mean(axis=0)
        self.first_side_ = rests[leaning[leans[leaning] > 0]]
        self.second_side_ = rests[leaning[leans[leaning] <= 0]]

        positives = self._features(definitional)
        stereotyped = self._features(embedding.find(self.concept, self.match).vectors)
        negatives = self._features(pool[ordinary])
        is_strong = np.abs(leans[ordinary] - leans[ordinary].mean()) > STRONG * leans[ordinary].std()
        halves = _halves([words[place] for place in ordinary])
        others = [halves != half for half in (0, 1)]
        self.weights_ = np.array(
            [_regression(positives, negatives[other], negatives[other & is_strong], stereotyped) for other in others]
        )

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        removed = (1 - self._beliefs(words, vectors)) * (vectors @ self.direction_)
        return vectors - np.outer(removed, self.direction_)

    def beliefs(self, embedding: Embedding, words: Words) -> dict[str, float]:
        """The belief, from 0 to 1, that each word is definitional. It is the share of its lean that the word keeps."""
        found = embedding.find(words, self.match).require_all("its beliefs")
        spellings = [embedding.row_keys[row] for row in found.rows]
        return dict(zip(found.words, self._beliefs(spellings, found.vectors).tolist(), strict=True))

    def _settle_listed_words(self, embedding: Embedding) -> None:
        spare = _lowered(self.spare)
        never_spare = _lowered(self.never_spare)
        if both := spare & never_spare:
            raise InputError(f"SelectiveProjection has {abridged(sorted(both))} in both `spare` and `never_spare`")
        listed = flattened([self.protected, self.concept, self.spare, self.never_spare])
        self.missing_words_ = sorted(set(embedding.find(listed, self.match).missing))
        self.protected_ = sorted((_lowered([self.groups, self.protected]) | spare) - never_spare)
        self.labelled_words_ = sorted(_lowered([self.groups, listed]))

    def _direction(self, embedding: Embedding, definitional: Array, ordinary: Array) -> Array:
        """Many words on each side give a steadier direction than the groups alone."""
        rough = mean_difference(embedding, self.groups, self.match)
        usual = ordinary @ rough
        leans = (definitional @ rough - usual.mean()) / usual.std()
        on_each_side = min(np.sum(leans > 1), np.sum(leans < -1))
        if on_each_side < FEWEST_A_SIDE or np.mean(np.abs(leans) > STRONG) < FEWEST_STRONG:
            raise InputError(
                f"SelectiveProjection has {len(leans)} `protected` words in the embedding, and too few of them lean "
                "clearly to each group. Give words that belong to these groups by definition"
            )
        between_sides = definitional[leans > 0].mean(axis=0) - definitional[leans <= 0].mean(axis=0)
        return unit(rough + unit(between_sides)).astype(np.float32)

    def _split(self, vectors: Array) -> tuple[Array, Array]:
        """Each vector's cosine with the direction, and the unit vector that remains without it."""
        units = unit(vectors.astype(np.float32))
        leans = units @ self.direction_
        return leans, unit(units - np.outer(leans, self.direction_))

    def _features(self, vectors: Array) -> Array:
        """The factors set how strongly the regression's penalty holds each back."""
        leans, rests = self._split(vectors)
        nearest = _nearest(rests, self.first_side_), _nearest(rests, self.second_side_)
        same = np.where(leans > 0, *nearest)
        opposite = np.where(leans <= 0, *nearest)
        clues = [3 * np.abs(leans), 4 * opposite, 4 * (opposite - same), np.ones_like(leans)]
        return np.column_stack([rests - self.centre_, *clues])

    def _beliefs(self, words: Sequence[str], vectors: Array) -> Array:
        lowered = [word.lower() for word in words]
        logits = (self._features(vectors) * self.weights_[_halves(lowered)]).sum(axis=1)
        beliefs = (1 + np.tanh(logits)) / 2  # the logistic function of twice the logit: few words are left half-way
        return np.where(among(lowered, self.labelled_words_), among(lowered, self.protected_), beliefs)


def _lowered(lists: object) -> set[str]:
    return {word.lower() for word in flattened(lists)}


def _halves(words: Sequence[str]) -> Array:
    return np.array([zlib.crc32(word.encode(errors="replace")) % 2 for word in words], dtype=np.int64)


def _nearest(vectors: Array, neighbours: Array) -> Array:
    """Each unit vector's greatest cosine with one of the neighbours, other than itself."""
    greatest = np.zeros(len(vectors), dtype=np.float32)
    for start in range(0, len(vectors), BATCH):
        cosines = vectors[start : start + BATCH] @ neighbours.T
        cosines[cosines > 0.9999] = 0
        greatest[start : start + BATCH] = cosines.max(axis=1, initial=0)
    return greatest


def _regression(positives: Array, ordinary: Array, strongly_leaning: Array, stereotyped: Array) -> Array:
    """The weights of the features. Each class counts as a whole, however many words it has."""
    from sklearn.linear_model import LogisticRegression

    classes = [positives, ordinary, strongly_leaning, stereotyped]
    sizes = np.array([len(rows) for rows in classes])
    weights = np.repeat(np.array([1, 1, 0.5, 0.5]) * len(positives) / np.maximum(sizes, 1), sizes)
    is_positive = np.arange(len(weights)) < len(positives)
    model = LogisticRegression(C=10, max_iter=1_000).fit(np.vstack(classes)[:, :-1], is_positive, sample_weight=weights)
    return np.append(model.coef_[0], model.intercept_)
