"""The measures and methods that WEFE also has, beyond those of run.py: python benchmarks/beside_wefe.py STUDY"""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from data import StudyData
from timing import timed, timed_peer

import debiaslab as dl
from debiaslab.directions import pair_component, project_out
from debiaslab.embedding import Array, unit
from debiaslab.study.files import built_in, load_study
from debiaslab.wordlists import GENDER_TERMS

WORDS, RESAMPLES, REPEATS = 200_000, 500, 3


def measures(vectors: dl.Embedding, binary: Path) -> Iterator[str]:
    """WEFE has no intervals, so a bootstrap would cost it one call for each resample."""
    names = ("occupations", "weat-star2-a", "weat-star2-b")
    jobs, male, female = (vectors.find(dict.fromkeys(dl.printed(name))).words for name in names)
    X, Y = zip(
        *(pair for pair in zip(*GENDER_TERMS, strict=True) if all(word in vectors for word in pair)), strict=True
    )
    halves = [jobs[::2], jobs[1::2]]
    comparisons = {
        "RND": (partial(dl.rnd, vectors, X, Y, jobs), [X, Y], [jobs], {}),
        "RIPA": (partial(dl.ripa, vectors, X, Y, jobs), [X, Y], [jobs], {}),
        "ECT": (partial(dl.ect, vectors, X, Y, jobs), [X, Y], [jobs], {}),
        "MAC": (partial(dl.mac, vectors, [X, Y], halves), [X, Y], halves, {}),
        "RNSB": (partial(dl.rnsb, vectors, halves, male, female), halves, [male, female], {"holdout": False}),
    }
    yield f"| Measure | Difference | Ours, with interval | WEFE, one value | Against that | Against {RESAMPLES} more |"
    yield "|---|--:|--:|--:|--:|--:|"
    for name, (measure, targets, attributes, settings) in comparisons.items():
        ours, result = timed(partial(measure, bootstrap=RESAMPLES), 5 * REPEATS)
        query = {"name": name, "targets": targets, "attributes": attributes, "settings": settings}
        theirs, value = timed_peer("wefe_measure", 5 * REPEATS, binary.parent, binary=binary, **query)
        difference = abs((result.correlation if name == "ECT" else result.value) - value)
        assert difference < 1e-4, name
        ratios = f"{theirs / ours:.2g}× | {(1 + RESAMPLES) * theirs / ours:,.0f}×"
        yield f"| {name} | {difference:.0e} | {1000 * ours:.1f} ms | {1000 * theirs:.1f} ms | {ratios} |"


def methods(vectors: dl.Embedding, binary: Path) -> Iterator[str]:
    """Compared on the words that WEFE changes, which for its Double-Hard are only the most biased ones."""
    sets = load_study(built_in("studies")["religion"]).methods["hd-sets"].settings["definitional_pairs"]
    words = vectors.find(dict.fromkeys(dl.printed("weat-star2-a", "weat-star2-b"))).words
    pairs = [[word.lower() for word in pair] for pair in dl.printed("definitional-pairs")]
    comparisons = {
        "MulticlassHardDebias": (
            dl.HardDebias(definitional_pairs=sets, equalize_pairs=sets, protected=[], svm_words=None),
            {"pca_args": {"n_components": 2}},
            {"definitional_sets": sets, "equalize_sets": sets},
        ),
        "HalfSiblingRegression": (dl.HalfSiblingRegression(definitional=words), {}, {"definitional_words": words}),
        "DoubleHardDebias": (
            dl.DoubleHard(definitional_pairs=pairs, candidates=4),
            {"n_components": 4, "incremental_pca": False},  # its default only approximates the components
            {"definitional_pairs": pairs, "bias_representation": ["he", "she"]},
        ),
    }
    yield "\n| Method | Words that WEFE changes | Least cosine on those | Ours | WEFE | Theirs ÷ ours |"
    yield "|---|--:|--:|--:|--:|--:|"
    for name, (method, settings, fit) in comparisons.items():
        ours, matrix = timed(lambda method=method: method.fit_transform(vectors).vectors, REPEATS)
        theirs, other = timed_peer(
            "wefe_method", REPEATS, binary.parent, binary=binary, name=name, settings=settings, fit=fit
        )
        changed = (other != vectors.vectors).any(axis=1)
        if isinstance(method, dl.DoubleHard):
            assert (
                max(least_cosine(x, other[changed]) for x in wefes_double_hard(method, vectors.vectors[changed]))
                > 0.9999
            )
        else:
            assert np.allclose(matrix, other, atol=1e-3), name
        cosine = least_cosine(matrix[changed], other[changed])
        yield f"| {name} | {changed.sum():,} | {cosine:.6f} | {ours:.2f} s | {theirs:.2f} s | {theirs / ours:.1f} |"


def wefes_double_hard(method: dl.DoubleHard, vectors: Array) -> Iterator[Array]:
    """For each component that it may choose. It finds the pairs' direction before removing that, and not after."""
    for component in method.components_:
        yield project_out(project_out(vectors, component) - method.mean_, pair_component(method.pairs_))


def least_cosine(ours: Array, theirs: Array) -> float:
    return float((unit(ours) * unit(theirs)).sum(axis=1).min())


if __name__ == "__main__":
    embedding = StudyData(sys.argv[1]).vectors(WORDS)
    with tempfile.TemporaryDirectory() as folder:
        dl.save(embedding, path := Path(folder, "vectors.bin"))
        for part in (measures, methods):
            for line in part(embedding, path):
                print(line, flush=True)
