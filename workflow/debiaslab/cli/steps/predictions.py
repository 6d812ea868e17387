"""Store a model's probabilities, whichever back end made them."""

import csv
from typing import Any

import numpy as np

from debiaslab.cli.steps.formats import PREDICTIONS
from debiaslab.cli.steps.reading import open_variant, source_hash
from debiaslab.cli.steps.tokens import load_tokens
from debiaslab.embedding import Array
from debiaslab.io.arrays import save_arrays
from debiaslab.io.atomic import atomic
from debiaslab.nli.pairs import accuracy


def save_predictions(
    output: str,
    subject_pairs: str,
    probabilities: dict[str, Array],
    run: dict[str, Any],
    *,
    corpus: str,
    probes: str,
    variant: dict[str, Any],
) -> None:
    """Write all probabilities to `output`, and their means by subject pair to the CSV file `subject_pairs`."""
    (splits, corpus_details), (probe_sets, probe_details) = load_tokens(corpus), load_tokens(probes)
    about, vocabulary = probe_details["probes"], probe_details["vocabulary"]
    for name, pairs in probe_sets.items():
        words = [vocabulary[token] for token in np.unique(pairs.tokens) if token] if vocabulary else []
        about[name]["missing_words"] = open_variant(variant).find(words).missing if words else []
    accuracies = {name: accuracy(probabilities[name], pairs) for name, pairs in splits.items() if name != "train"}
    inputs = source_hash(variant) | corpus_details["inputs"]
    details = {"accuracies": accuracies, "sizes": corpus_details["sizes"], "probes": about, "inputs": inputs}
    with atomic(subject_pairs) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["probe", "premise", "hypothesis", "examples", "entailment", "neutral", "contradiction"])
        for name, probe in about.items():
            grouped = probabilities[name].reshape(len(probe["subject_pairs"]), -1, 3)
            for pair, means in zip(probe["subject_pairs"], grouped.mean(axis=1, dtype=np.float64), strict=True):
                writer.writerow([name, *pair, grouped.shape[1], *means.round(6)])
    save_arrays(output, PREDICTIONS, probabilities, run | details)
