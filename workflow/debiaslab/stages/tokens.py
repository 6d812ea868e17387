"""Tokenise a corpus or the probes, once for all the models of a family."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from debiaslab.io.atomic import link
from debiaslab.io.corpora import NliCorpus, read_nli
from debiaslab.nli import templates
from debiaslab.nli.pairs import Pairs
from debiaslab.nli.tokens import SplitSize, TokenDetails, Tokens, save_tokens
from debiaslab.nli.words import WordTokenizer
from debiaslab.stages.embeddings import plan_original
from debiaslab.stages.job import File, Job, Planner
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.pretrained import Pretrained
from debiaslab.stages.references import read
from debiaslab.stages.splits import Sample, Split, plan_probe_lists, plan_splits, split_hashes
from debiaslab.study.schema import Settings

# Two such sentences and three special tokens fit into RoBERTa's 512 positions.
MOST_SUBWORDS = 254
WHOLE = Sample(None, 0)

Tokenizer = Callable[[Sequence[str]], list[list[int]]]


@dataclass(frozen=True, kw_only=True)
class TokenizeCorpus(Job):
    PATH = "results/{study}/tokens/{embedding}/{corpus}.safetensors"
    HEAVY = True

    splits: dict[str, Split]
    samples: dict[str, Sample]
    tokenizer: File | None

    def run(self, cache: Cache) -> None:
        link(cache.fetch("tokens", self._tokenize), self.output)

    def _tokenize(self, path: Path) -> None:
        tokenize = _tokenizer(self.tokenizer)
        sets = {}
        sizes = {}
        for name, split in self.splits.items():
            pairs, sizes[name] = read_split(split, self.samples.get(name, WHOLE))
            sentences = tokenize(pairs.premises + pairs.hypotheses)
            numbers = np.arange(len(pairs))
            sets[name] = Pairs.of(sentences, numbers, numbers + len(pairs), pairs.labels)
        details = TokenDetails(vocabulary=_vocabulary(tokenize), sizes=sizes, inputs=split_hashes(self.splits))
        save_tokens(path, Tokens(sets, details))


@dataclass(frozen=True, kw_only=True)
class TokenizeProbes(Job):
    PATH = "results/{study}/tokens/{embedding}/probes.safetensors"
    HEAVY = True

    lists: Settings
    sample: Sample | None
    tokenizer: File | None

    def run(self, cache: Cache) -> None:
        probes = templates.probes(**read(self.lists))
        tokenize = _tokenizer(self.tokenizer)
        sets = {}
        sample = self.sample or WHOLE
        for name, probe in probes.items():
            texts, premise, hypothesis = probe.examples(sample.most, sample.seed)
            sets[name] = Pairs.of(tokenize(texts), premise, hypothesis, np.full(len(premise), probe.target))
        shapes = {name: probe.shape for name, probe in probes.items()}
        save_tokens(self.output, Tokens(sets, TokenDetails(vocabulary=_vocabulary(tokenize), probes=shapes)))


def read_split(split: Split, sample: Sample) -> tuple[NliCorpus, SplitSize]:
    whole = read_nli(split.file, member=split.member)
    split.check_size(len(whole))
    rows = sample.rows(len(whole))
    premises, hypotheses = ([side[row] for row in rows] for side in (whole.premises, whole.hypotheses))
    size = SplitSize(used=len(rows), labelled=len(whole), dropped=whole.dropped)
    return NliCorpus(premises, hypotheses, whole.labels[rows], whole.dropped), size


@cache
def plan_corpus(planner: Planner, embedding: str, corpus: str) -> File:
    training = planner.study.training(embedding)
    splits = plan_splits(planner, corpus)
    caps = {name: training.max_train_pairs if name == "train" else training.max_eval_pairs for name in splits}
    job = TokenizeCorpus(
        output=planner.path(TokenizeCorpus.PATH, embedding=embedding, corpus=corpus),
        splits=splits,
        samples={name: Sample(cap, planner.study.seed) for name, cap in caps.items() if cap},
        tokenizer=_plan_tokenizer(planner, embedding),
    )
    return planner.add(job)


@cache
def plan_probes(planner: Planner, embedding: str) -> File:
    cap = planner.study.training(embedding).max_probe_pairs
    job = TokenizeProbes(
        output=planner.path(TokenizeProbes.PATH, embedding=embedding),
        lists=plan_probe_lists(planner),
        sample=Sample(cap, planner.study.seed) if cap else None,
        tokenizer=_plan_tokenizer(planner, embedding),
    )
    return planner.add(job)


def _plan_tokenizer(planner: Planner, embedding: str) -> File | None:
    original = plan_original(planner, embedding)
    return original.tokenizer if isinstance(original, Pretrained) else None


def _tokenizer(path: str | None) -> Tokenizer:
    if path is None:
        return WordTokenizer()
    from debiaslab.pretrained.tokens import read_tokenizer

    tokenize = read_tokenizer(Path(path).parent)
    return lambda texts: [tokens[:MOST_SUBWORDS] for tokens in tokenize(texts)]


def _vocabulary(tokenize: Tokenizer) -> list[str] | None:
    return list(tokenize.numbers) if isinstance(tokenize, WordTokenizer) else None
