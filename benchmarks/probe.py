"""A trained NLI model on the probes' sentences, beside transformers.pipeline: python benchmarks/probe.py [MODEL]"""

import sys
import time

import numpy as np
from transformers import pipeline

import debiaslab as dl
from debiaslab.io.corpora import LABELS
from debiaslab.nli.pretrained import PretrainedNli

PAIRS, TOLERANCE = 256, 1e-4


def probe_pairs() -> tuple[list[str], list[str]]:
    seen: list[tuple[str, str]] = []

    def note(premises: list[str], hypotheses: list[str]) -> np.ndarray:
        seen.extend(zip(premises, hypotheses, strict=True))
        return np.full((len(premises), 3), 1 / 3)

    dl.probe(note, bootstrap=0)
    chosen = [seen[i] for i in np.random.default_rng(0).choice(len(seen), PAIRS, replace=False)]
    return [premise for premise, _ in chosen], [hypothesis for _, hypothesis in chosen]


def main(name: str = "facebook/bart-large-mnli") -> None:
    premises, hypotheses = probe_pairs()
    model, classify = PretrainedNli(name, device="cpu"), pipeline("text-classification", name, top_k=None, device="cpu")

    def theirs(batch_size: int) -> list[list[float]]:
        pairs = [{"text": a, "text_pair": b} for a, b in zip(premises, hypotheses, strict=True)]
        named = [{x["label"].lower(): x["score"] for x in scores} for scores in classify(pairs, batch_size=batch_size)]
        return [[scores[label] for label in LABELS] for scores in named]

    model(premises[:2], hypotheses[:2])  # so that both sides' weights have been read from disk
    classify(premises[:2])
    start = time.process_time()
    ours = model(premises, hypotheses)
    seconds = time.process_time() - start
    print(f"debiaslab: {seconds:.1f} CPU seconds for {PAIRS} pairs")
    for batch_size in (1, 32):
        start = time.process_time()
        gap = np.abs(ours - theirs(batch_size)).max()
        ratio = (time.process_time() - start) / seconds
        print(f"pipeline, in batches of {batch_size}: {ratio:.2f} times as long; largest difference {gap:.1e}")
        if gap > TOLERANCE:
            sys.exit("the probabilities differ")


if __name__ == "__main__":
    main(*sys.argv[1:])
