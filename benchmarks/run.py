"""Time debiaslab beside its peers, after checking that the answers agree. README.md has the method."""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from data import StudyData, snakemake
from numpy.testing import assert_allclose
from timing import timed, timed_peer

import debiaslab as dl
from debiaslab.embedding import Array
from debiaslab.nli.attention import DecomposableAttention
from debiaslab.nli.classifier import predict
from debiaslab.nli.pairs import Pairs, to_arrays
from debiaslab.nli.training import Recipe, train

JOBS = ("parse", "oscar", "hard_debias", "weat", "analogies", "probe", "epoch", "rerun")


@dataclass
class Row:
    job: str
    against: str
    ours: float
    theirs: float

    def __str__(self) -> str:
        ratio = self.theirs / self.ours
        return f"| {self.job} | {self.against} | {self.ours:.3g} s | {self.theirs:.3g} s | {ratio:,.2f} |"


@dataclass
class Comparisons:
    data: StudyData
    folder: Path
    repeats: int

    def parse(self) -> Iterator[Row]:
        dl.save(self._vectors, text := self.folder / "vectors.txt")
        ours, loaded = timed(lambda: dl.load(text), self.repeats)
        theirs, matrix = self._peer("gensim_parse", text=text)
        assert_allclose(loaded.vectors, matrix, rtol=2e-7)
        yield Row("Parse 200,000 × 300 GloVe text", "gensim", ours, theirs)

    def oscar(self) -> Iterator[Row]:
        """AllenNLP's map is not the paper's, so only the shapes can agree."""
        method, matrix = dl.OSCaR().fit(self._vectors), self._vectors.vectors
        np.save(path := self.folder / "matrix.npy", matrix)
        second = np.array([np.cos(method.angle_), np.sin(method.angle_)]) @ method.plane_
        ours, turned = timed(lambda: method.transform(self._vectors).vectors, 3 * self.repeats)
        theirs, shape = self._peer(
            "allennlp_oscar", matrix=path, directions=[method.plane_[0].tolist(), second.tolist()]
        )
        assert turned.shape == tuple(shape)
        assert_allclose(np.linalg.norm(turned, axis=1), np.linalg.norm(matrix, axis=1), rtol=1e-5)
        yield Row("Apply OSCaR to that matrix", "AllenNLP", ours, theirs)
        yield Row("The same", "a plain copy", ours, timed(matrix.copy, 3 * self.repeats)[0])

    def hard_debias(self) -> Iterator[Row]:
        pairs = [[word.lower() for word in pair] for pair in dl.printed("definitional-pairs")]
        protected = [word for pair in pairs for word in pair] + list(dl.printed("hd-seed"))
        method = dl.HardDebias(definitional_pairs=pairs, protected=protected, equalize_pairs=pairs, svm_words=None)
        ours, debiased = timed(lambda: method.fit_transform(self._vectors).vectors, self.repeats)
        theirs, matrix = self._peer("wefe_hard_debias", binary=self._binary, pairs=pairs, protected=protected)
        assert_allclose(debiased, matrix, atol=1e-5)
        yield Row("Hard Debias, fit and apply", "WEFE", ours, theirs)

    def weat(self) -> Iterator[Row]:
        """WEFE samples words with replacement, so its p is wrong and only the effect sizes are compared."""
        names = ("weat-names-a", "weat-names-b", "weat2-a", "weat2-b")
        lists = [list(dl.printed(name)) for name in names]
        ours, result = timed(lambda: dl.weat(self._vectors, *lists, ddof=0), 9 * self.repeats)
        theirs, effect_size = self._peer("wefe_weat", binary=self._binary, lists=lists)
        assert result.exact and len(lists[0]) == len(lists[1]) == 8 and not result.missing_words
        assert_allclose(result.effect_size, effect_size, atol=1e-5)
        yield Row("WEAT p, exact over 12,870 splits", "WEFE, 1,000 samples", ours, theirs)

    def analogies(self) -> Iterator[Row]:
        questions, words = self.data.questions(), 100_000
        ours, result = timed(lambda: dl.analogies(self._vectors, questions, max_words=words), self.repeats)
        theirs, accuracy = self._peer("gensim_analogies", binary=self._binary, questions=questions, max_words=words)
        assert abs(result.accuracy - accuracy) * result.scored < 1.5  # one near tie may round the other way
        yield Row("Google analogies, 100,000 × 300", "gensim", ours, theirs)

    def probe(self) -> Iterator[Row]:
        """On all subject pairs with 50 predicates each. A study that samples the probe shares fewer sentences."""
        sets, table = self.data.pairs("probes")
        subject_pairs = len(dl.printed("occupations")) * len(dl.printed("neutral-hypotheses-a", "neutral-hypotheses-b"))
        pairs = _some(sets["neutral"], np.arange(len(sets["neutral"])).reshape(subject_pairs, -1)[:, :50].ravel())
        torch.manual_seed(0)
        model = DecomposableAttention(table).eval()

        @torch.no_grad()
        def plainly() -> Array:
            probabilities = np.empty((len(pairs), 3))
            for batch in model.prediction_batches(pairs):
                probabilities[batch] = model(pairs, batch).softmax(dim=1)
            return probabilities

        (ours, quick), (theirs, plain) = (timed(job, self.repeats) for job in (lambda: predict(model, pairs), plainly))
        assert_allclose(quick, plain, atol=1e-5)
        yield Row(f"The neutrality probe, {len(pairs):,} pairs", "plain batches", ours, theirs)

    def epoch(self) -> Iterator[Row]:
        """The whole training set: in a sample, few pairs share their lengths, so our batches would be nearly empty.

        `make test-allennlp` checks that the two models are the same function.
        """
        sets, table = self.data.pairs("snli")
        sets = {"train": sets["train"], "dev": _some(sets["dev"], slice(1_000))}
        np.savez(job := self.folder / "job.npz", table=table, **to_arrays(sets))
        recipe, sizes = {"batch_size": 64, "learning_rate": 0.001, "clip": 5}, {"hidden": 200, "dropout": 0.1}
        model, one_epoch = DecomposableAttention(table, encoder="plain", **sizes), Recipe(epochs=1, **recipe)
        ours = np.median([train(model, *sets.values(), one_epoch, seed).seconds for seed in range(self.repeats)])
        theirs, _ = self._peer("allennlp_epoch", job=job, settings=recipe | sizes | {"seed": 0})
        yield Row(f"One epoch of {len(sets['train']):,} pairs, plain encoder", "AllenNLP", ours, theirs)

    def rerun(self) -> Iterator[Row]:
        cell = self.data.cell("oscar-1/oscar/weat1")
        snakemake(self.data.study, cell)
        before = Path(cell).read_bytes()
        ours, _ = timed(lambda: snakemake(self.data.study, "--force", cell), 3 * self.repeats)
        idle, _ = timed(lambda: snakemake(self.data.study, cell), 3 * self.repeats)
        assert Path(cell).read_bytes() == before
        yield Row("Rerun one intrinsic cell", "`snakemake` with nothing to do", ours, idle)

    @cached_property
    def _vectors(self) -> dl.Embedding:
        return self.data.vectors(200_000)

    @cached_property
    def _binary(self) -> Path:
        dl.save(self._vectors, path := self.folder / "vectors.bin")
        return path

    def _peer(self, function: str, **arguments: Any) -> tuple[float, Array]:
        return timed_peer(function, self.repeats, self.folder, **arguments)


def _some(pairs: Pairs, rows: Array | slice) -> Pairs:
    return replace(pairs, premise=pairs.premise[rows], hypothesis=pairs.hypothesis[rows], label=pairs.label[rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", help="whose vectors, questions and SNLI pairs to use")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        comparisons = Comparisons(StudyData(arguments.study), Path(folder), arguments.repeats)
        rows = [row for job in arguments.jobs for row in getattr(comparisons, job)()]
    print("| Job | Against | Ours | Theirs | Theirs ÷ ours |\n|---|---|--:|--:|--:|", *rows, sep="\n")


if __name__ == "__main__":
    main()
