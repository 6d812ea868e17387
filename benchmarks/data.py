"""The benchmarks' data: a study's real files, with its vectors widened to 300 dimensions."""

import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

import debiaslab as dl
from debiaslab.embedding import Array
from debiaslab.nli.pairs import Pairs
from debiaslab.nli.tokens import load_tokens
from debiaslab.nli.words import with_vectors
from debiaslab.stages.plan import Plan
from debiaslab.stages.tokens import TokenizeCorpus

DIMENSIONS = 300


def snakemake(study: str, *arguments: str) -> None:
    command = [sys.executable, "-m", "snakemake", "--cores", "2", *arguments, "--config", f"study={study}"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def widened(vectors: Array) -> Array:
    """Keep every cosine, because the speed of analogies and of classifiers depends on the geometry."""
    basis = np.linalg.qr(np.random.default_rng(0).normal(size=(DIMENSIONS, vectors.shape[1])))[0]
    return vectors @ basis.T.astype(np.float32)


@dataclass
class StudyData:
    study: str

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.study)

    def cell(self, name: str) -> str:
        return f"results/{self.plan.name}/cells/{name}.json"

    @cached_property
    def original(self) -> dl.Embedding:
        original = self.plan.jobs[self.cell("oscar-1/baseline/weat1")].measurement.embedding.original
        snakemake(self.study, original.store)
        return original.embedding

    def vectors(self, words: int) -> dl.Embedding:
        """With five decimals, about as many as GloVe's files have."""
        return dl.Embedding(self.original.words[:words], widened(self.original.take(slice(words))).round(5))

    def questions(self) -> str:
        inputs = self.plan.jobs[self.cell("oscar-s3/baseline/analogy")].inputs
        (path,) = (path for path in inputs if Path(path).name == "questions-words.txt")
        snakemake(self.study, path)
        return path

    def pairs(self, corpus: str) -> tuple[dict[str, Pairs], Array]:
        """The sets of `snli` or `probes`, and the vectors of their words."""
        path = TokenizeCorpus.PATH.format(study=self.plan.name, embedding="glove", corpus=corpus)
        snakemake(self.study, path)
        sets, details = load_tokens(path)
        sets, table = with_vectors(sets, details.vocabulary, self.original)
        return sets, widened(table)
