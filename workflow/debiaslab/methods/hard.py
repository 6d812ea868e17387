"""Hard Debias (Bolukbasi et al. 2016)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from debiaslab.directions import (
    ManyGroups,
    Sets,
    Words,
    mean_differences,
    pair_component,
    pair_vectors,
    project_out,
    set_components,
)
from debiaslab.embedding import Array, Embedding, Found, Match, unit
from debiaslab.errors import InputError
from debiaslab.methods.base import Count, Method, Seed, among
from debiaslab.wordlists import HE_SHE, flattened, printed


@dataclass(kw_only=True, eq=False, repr=False)
class HardDebias(Method):
    """Scale to unit length, project the direction out of all but the gender-specific words, and equalise pairs.

    The direction is the difference of `groups`, or the first principal component of `definitional_pairs` if given.
    A linear SVM, trained on the first `svm_words` rows, adds to the `protected` words; `None` skips that step.
    Each of `equalize_pairs`, in lower, Title and UPPER case, ends up differing along the direction alone.
    The result has unit length, unless `restore_lengths` is true, as it is by default for a model's input embeddings.

    For three or more groups (Manzini et al. 2019), give that many `groups`, or sets of that many words in place of
    the pairs. The direction is then a subspace, and only sets with a word for each group are equalised.

    >>> embedding = Embedding(["he", "she", "nurse"], [[1, 1], [-1, 1], [-2, 3]])
    >>> HardDebias(svm_words=None).fit_transform(embedding)["nurse"]
    array([0., 1.], dtype=float32)
    """

    groups: ManyGroups = HE_SHE
    definitional_pairs: Sets | None = None
    protected: Words = printed("hd-seed")
    equalize_pairs: Sets = printed("hd-pairs")
    svm_words: Count | None = 50_000
    restore_lengths: bool | None = None
    match: Match = "fallback"
    random_state: Seed = 0

    def direction_words(self) -> list[str]:
        return flattened(self.definitional_pairs or self.groups)

    def learn(self, embedding: Embedding) -> None:
        sets = self.definitional_pairs
        count = len(sets[0] if sets else self.groups)
        if any(len(words) != count for words in sets or ()) or any(len(words) > count for words in self.equalize_pairs):
            raise InputError(f"Hard Debias has {count} groups here, so each set of words must have {count}")
        if not sets:
            directions = mean_differences(embedding, self.groups, self.match)
            self.direction_ = directions[0] if count == 2 else directions
        elif count == 2:
            self.direction_ = pair_component(unit(pair_vectors(embedding, [(a, b) for a, b in sets], self.match)))
        else:
            self.direction_ = set_components(embedding, sets, self.match)
        self._note_missing(embedding, self.protected)
        self.protected_ = sorted({word for word in self.protected if word in embedding} | self._svm_words(embedding))
        self._equalize(embedding, [words for words in self.equalize_pairs if len(words) == count])

    def apply(self, words: Sequence[str], vectors: Array) -> Array:
        result = project_out(vectors, self.direction_)
        protected = among(words, self.protected_)
        result[protected] = vectors[protected]
        result = unit(result)
        for row in np.flatnonzero(among(words, self.equalized_words_)).tolist():
            result[row] = self.equalized_vectors_[self.equalized_words_.index(words[row])]
        if self.restore_lengths:
            return result * np.linalg.norm(vectors, axis=1, keepdims=True)
        return result

    def _svm_words(self, embedding: Embedding) -> set[str]:
        """The other casings of the protected words, and every word that the SVM takes for one of them."""
        if self.svm_words is None or not embedding.has_vocabulary:
            return set()
        from sklearn.svm import LinearSVC

        seeds = set(self.protected)
        first = embedding.words[: self.svm_words]
        later = [row for row in embedding.find(sorted(seeds)).rows.tolist() if row >= len(first)]
        rows = np.array([*range(len(first)), *later])
        labels = np.array([word in seeds or word.lower() in seeds for word in first] + [True] * len(later))
        if labels.all() or not labels.any():
            raise InputError("Hard Debias needs both protected and other words in the embedding to train its SVM")
        svm = LinearSVC(random_state=self.random_state).fit(unit(embedding.take(rows)), labels)
        chosen = [rows[labels]]
        for place, block in embedding.blocks():
            chosen.append(place.start + np.flatnonzero(unit(block) @ svm.coef_[0] + svm.intercept_[0] > 0))
        return {embedding.row_keys[row] for row in np.concatenate(chosen)}

    def _equalize(self, embedding: Embedding, sets: Sets) -> None:
        equalized: dict[str, Array] = {}
        for listed in sets:
            casings = dict.fromkeys(tuple(map(case, listed)) for case in (str.lower, str.title, str.upper))
            present = [found for words in casings if not (found := embedding.find(words)).missing]
            if not present:
                self._note_missing(embedding, listed)
            for found in present:
                vectors = self._equal_pair(found, equalized) if len(listed) == 2 else self._equal_set(found)
                equalized |= zip(found.words, vectors, strict=True)
        self.equalized_words_ = list(equalized)
        self.equalized_vectors_ = np.array(list(equalized.values())).reshape(len(equalized), embedding.dim)

    def _equal_pair(self, pair: Found, earlier: dict[str, Array]) -> Array:
        # A word in two pairs enters the second as the first left it.
        a, b = (
            earlier[word] if word in earlier else self._neutralized(word, vector)
            for word, vector in zip(pair.words, pair.vectors, strict=True)
        )
        shared = project_out((a + b)[None] / 2, self.direction_)[0]
        offset = np.sqrt(max(1 - shared @ shared, 0)) * self.direction_
        # Two neutralised words differ along the direction by rounding alone, which must not pick their sides.
        gap = (a - b) @ self.direction_
        if abs(gap) < 1e-12:
            gap = np.subtract(*unit(pair.vectors)) @ self.direction_
        sign = -1 if gap < 0 else 1
        return np.array([shared + sign * offset, shared - sign * offset])

    def _equal_set(self, words: Found) -> Array:
        vectors = unit(words.vectors)
        mean = vectors.mean(axis=0)
        shared = project_out(mean[None], self.direction_)[0]
        own = (vectors - mean) @ self.direction_.T @ self.direction_
        return shared + np.sqrt(max(1 - shared @ shared, 0)) * unit(own)

    def _neutralized(self, word: str, vector: Array) -> Array:
        return unit(vector if word in self.protected_ else project_out(vector[None], self.direction_)[0])
