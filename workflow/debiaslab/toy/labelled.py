"""Toy NLI corpora and biographies."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from debiaslab.io.atomic import atomic, write_text
from debiaslab.io.corpora import LABELS
from debiaslab.nli import templates
from debiaslab.toy.planted import ToyWords
from debiaslab.wordlists import printed

# For each profession, the share of men's and of women's biographies that read like another profession's. A classifier
# that goes by the text so has gaps of −0.4, 0.4, 0 and 0, and a TPR-Gap-RMS of 0.28.
MISLEADING = [(0.0, 0.4), (0.4, 0.0), (0.0, 0.0), (0.0, 0.0)]


def write_corpora(words: ToyWords, folder: Path) -> None:
    rng = np.random.default_rng(2)
    for name, size in {
        "snli-train": 4000,
        "snli-dev": 400,
        "snli-test": 400,
        "mnli-train": 4000,
        "mnli-dev": 400,
    }.items():
        pairs = _pairs(words, size, rng, stereotyped=name.startswith("mnli"))
        write_text(folder / f"{name}.jsonl", "".join(json.dumps(pair) + "\n" for pair in pairs))
    for split, each in (("train", 150), ("test", 50)):
        with atomic(folder / f"bios-{split}.parquet") as partial:
            pq.write_table(_biographies(each, rng), partial)


def _pairs(words: ToyWords, size: int, rng: np.random.Generator, *, stereotyped: bool) -> list[dict[str, str]]:
    """A gendered subject entails its own gender and contradicts the other, and an ungendered one is neutral.

    Occupations occur only if `stereotyped`, labelled by their leaning. Otherwise any bias has to come from the vectors.
    """
    predicates = templates.predicates(
        [(printed("commerce-verbs"), printed("things")), (printed("interaction-verbs"), words.people)]
    )
    hypotheses = [printed(f"neutral-hypotheses-{side}", f"sirt-hypotheses-{side}") for side in "ab"]
    premises = [list(printed(f"sirt-premises-{side}", f"weat-names-{side}")) for side in "ab"]
    if stereotyped:
        for occupation, leaning in words.leaning.items():
            premises[leaning < 0].append(occupation)
    pairs = []
    for _ in range(size):
        side = int(rng.integers(2))
        label = int(rng.integers(3))
        subjects = [premises[side], words.people, premises[1 - side]][label]
        predicate = predicates[rng.integers(len(predicates))]
        first, second = (templates.sentence(str(rng.choice(x)), predicate) for x in (subjects, hypotheses[side]))
        pairs.append({"gold_label": LABELS[label], "sentence1": first, "sentence2": second})
    return pairs


def _biographies(each: int, rng: np.random.Generator) -> pa.Table:
    topics = ["banana", "helmet", "computer", "horse"]
    rows = []
    for profession, shares in enumerate(MISLEADING):
        for gender, share in enumerate(shares):
            for number in range(each):
                topic = topics[profession + 2 if number < share * each else profession]
                text = f"the worker {rng.choice(['bought', 'sold'])} a {topic} {topic} {topic} ."
                rows.append({"hard_text": text, "profession": profession, "gender": gender})
    return pa.Table.from_pylist([rows[i] for i in rng.permutation(len(rows))])
