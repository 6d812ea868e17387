"""How much longer each method takes with ten times the dimensions: python benchmarks/width.py"""

import time
from itertools import product

import numpy as np

import debiaslab as dl
from debiaslab.methods import METHODS, method_class
from debiaslab.toy.planted import toy_words
from debiaslab.wordlists import all_printed, flattened

WORDS, NARROW, WIDE = 3_000, 410, 4_100
SETTINGS = {"gp": {"autoencoder_epochs": 2, "classifier_epochs": 1, "debiasing_epochs": 1}}


def embedding(dim: int) -> dl.Embedding:
    """The toy vectors, turned into `dim` dimensions, with noise whose spread falls from axis to axis."""
    toy, rng = toy_words().embedding, np.random.default_rng(0)
    listed = [word for word in flattened(all_printed().values()) if word in toy]
    words = list(dict.fromkeys([*listed, *toy.words]))[:WORDS]
    rotation = np.linalg.qr(rng.normal(size=(dim, toy.dim)))[0]
    noise = 0.3 * rng.normal(size=(WORDS, dim)) / np.sqrt(1 + np.arange(dim))
    return dl.Embedding(words, toy.find(words).vectors @ rotation.T + noise)


def seconds(name: str, vectors: dl.Embedding, repeats: int = 3) -> float:
    """CPU time to fit and apply: the best of three, unless it is slow."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < 5:
        start = time.process_time()
        _ = method_class(METHODS[name].class_name)(**SETTINGS.get(name, {})).fit_transform(vectors).vectors
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    embeddings = {dim: embedding(dim) for dim in (NARROW, WIDE)}
    for name in METHODS:  # for their imports
        seconds(name, embeddings[NARROW], repeats=1)
    took = {(name, dim): seconds(name, embeddings[dim]) for name, dim in product(METHODS, embeddings)}
    print(f"| Method | {NARROW} dimensions | {WIDE:,} | Ratio |\n|---|--:|--:|--:|")
    for name in METHODS:
        ratio = took[name, WIDE] / took[name, NARROW]
        print(f"| `{name}` | {took[name, NARROW]:.3f} s | {took[name, WIDE]:.3f} s | {ratio:.0f} |")
