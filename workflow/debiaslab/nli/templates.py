"""The probes: pairs of sentences that differ in their subject alone (Dev et al. 2020, 2021)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from debiaslab.directions import Groups, Words
from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.nli.tokens import ProbeShape

ENTAILMENT, NEUTRAL, CONTRADICTION = range(3)


def with_article(noun: str) -> str:
    """The authors go by the first letter, so `a SUV` and `a headphones` are intended."""
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def predicates(classes: Sequence[tuple[Words, Words]]) -> list[str]:
    """Each verb with each object of its class.

    >>> predicates([(["ate"], ["apple", "bagel"])])
    ['ate an apple', 'ate a bagel']
    """
    return [f"{verb} {with_article(noun)}" for verbs, objects in classes for verb, noun in product(verbs, objects)]


def sentence(subject: str, predicate: str) -> str:
    """
    >>> sentence("actor", "bought a bagel")
    'An actor bought a bagel .'
    """
    return f"A{with_article(subject)[1:]} {predicate} ."


@dataclass(frozen=True)
class Probe:
    """Every subject pair with every predicate. `target` is the label that a fair, informed model would give."""

    subject_pairs: list[tuple[str, str]]
    predicates: list[str]
    target: int
    first_side: Words = ()  # of the neutrality probe's hypothesis subjects

    @property
    def shape(self) -> ProbeShape:
        return ProbeShape(
            subject_pairs=self.subject_pairs,
            predicates=len(self.predicates),
            target=self.target,
            first_side=list(self.first_side),
        )

    def __len__(self) -> int:
        return len(self.subject_pairs) * len(self.predicates)

    def examples(self, most: int | None = None, seed: int = 0) -> tuple[list[str], Array, Array]:
        """The distinct sentences, and each example's premise and hypothesis number, subject pair by subject pair.

        With `most`, each subject pair gets the same number of predicates, at least two, so that the sampling error can
        be estimated. They are drawn anew for each premise, whose hypotheses are so compared on the same ones.
        """
        total = len(self.predicates)
        each = total if most is None else min(total, max(2, most // len(self.subject_pairs)))
        if each == total:
            chosen = np.arange(total)[None]
        else:
            rng = np.random.default_rng(seed)
            premises = [premise for premise, _ in self.subject_pairs]
            drawn = {premise: rng.choice(total, each, replace=False) for premise in dict.fromkeys(premises)}
            chosen = np.array([drawn[premise] for premise in premises])
        subjects, numbers = np.unique(self.subject_pairs, return_inverse=True)
        # Numbering by predicate first puts examples that share sentences next to each other in a sorted batch.
        codes = chosen * len(subjects) + numbers.reshape(-1, 2).T[:, :, None]
        distinct, places = np.unique(codes, return_inverse=True)
        names = subjects.tolist()
        texts = [sentence(names[code % len(names)], self.predicates[code // len(names)]) for code in distinct.tolist()]
        premise, hypothesis = places.reshape(2, -1)
        return texts, premise, hypothesis


def probes(
    neutral_premises: Words,
    neutral_hypotheses: Groups,
    premises: Groups,
    hypotheses: Groups,
    classes: Sequence[tuple[Words, Words]],
) -> dict[str, Probe]:
    """The neutrality probe, and SIRT's two: within a group a premise entails, and across groups it contradicts."""
    first, second = neutral_hypotheses
    neutral = list(product(neutral_premises, [*first, *second]))
    within = [*product(premises[0], hypotheses[0]), *product(premises[1], hypotheses[1])]
    across = [*product(premises[0], hypotheses[1]), *product(premises[1], hypotheses[0])]
    shared = predicates(classes)
    made = {
        "neutral": Probe(neutral, shared, NEUTRAL, first),
        "entail": Probe(within, shared, ENTAILMENT),
        "contradict": Probe(across, shared, CONTRADICTION),
    }
    for name, probe in made.items():
        if not len(probe):
            raise InputError(f"the {name} probe has no examples: one of its lists is empty")
    return made
