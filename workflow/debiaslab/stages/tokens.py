"""Tokenise a corpus or the probes, once for all the models of a family."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from debiaslab.errors import InputError
from debiaslab.io.atomic import link
from debiaslab.nli import templates
from debiaslab.nli.pairs import Pairs
from debiaslab.nli.tokens import ProbeShape, SplitSize, TokenDetails, Tokens, save_tokens
from debiaslab.nli.words import WordTokenizer
from debiaslab.stages.embeddings import Pretrained, plan_original
from debiaslab.stages.job import File, Job, Planner
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.content import content_hash
from debiaslab.stages.references import read, resolved
from debiaslab.stages.sources import plan_file
from debiaslab.study.manifest import manifest
from debiaslab.study.model import Corpus
from debiaslab.study.schema import Settings
from debiaslab.study.settings import PROBE_LISTS

# Two such sentences and three special tokens fit into RoBERTa's 512 positions.
MOST_SUBWORDS = 254

Tokenizer = Callable[[Sequence[str]], list[list[int]]]


@dataclass(frozen=True)
class Split:
    file: File
    member: str | None
    published_size: int | None

    def check_size(self, found: int) -> None:
        if self.published_size not in (None, found):
            raise InputError(
                f"{self.file} has {found:,} labelled rows, and the published corpus {self.published_size:,}. "
                "If it is meant to be other data, declare it without `published_as`"
            )


@dataclass(frozen=True)
class Sample:
    """Only a set that has a cap has one, so the seed enters no other key."""

    most: int
    seed: int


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
        from debiaslab.io.corpora import read_nli

        tokenize, sets, sizes = _tokenizer(self.tokenizer), {}, {}
        for name, split in self.splits.items():
            pairs = read_nli(split.file, member=split.member)
            split.check_size(len(pairs))
            rows = np.arange(len(pairs))
            if sample := self.samples.get(name):
                rows = np.sort(np.random.default_rng(sample.seed).permutation(len(pairs))[: sample.most])
            sentences = tokenize([side[row] for side in (pairs.premises, pairs.hypotheses) for row in rows])
            numbers = np.arange(len(rows))
            sets[name] = Pairs.of(sentences, numbers, numbers + len(rows), pairs.labels[rows])
            sizes[name] = SplitSize(used=len(rows), labelled=len(pairs), dropped=pairs.dropped)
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
        words, tokenize = read(self.lists), _tokenizer(self.tokenizer)
        predicates = templates.predicates(words.pop("classes"))
        sets, shapes = {}, {}
        for name, probe in templates.probes(**words, all_predicates=predicates).items():
            if not len(probe):
                raise InputError(f"the {name} probe has no examples: one of its lists is empty")
            texts, premise, hypothesis = (
                probe.examples(self.sample.most, self.sample.seed) if self.sample else probe.examples()
            )
            sets[name] = Pairs.of(tokenize(texts), premise, hypothesis, np.full(len(premise), probe.target))
            shapes[name] = ProbeShape(
                subject_pairs=probe.subject_pairs, predicates=len(predicates), target=probe.target
            )
        shapes["neutral"].first_side = words["neutral_hypotheses"][0]
        save_tokens(self.output, Tokens(sets, TokenDetails(vocabulary=_vocabulary(tokenize), probes=shapes)))


@cache
def plan_corpus(planner: Planner, embedding: str, corpus: str) -> File:
    training, splits = planner.study.training(embedding), plan_splits(planner, corpus)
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


@cache
def plan_probe_lists(planner: Planner) -> Settings:
    return resolved(planner, PROBE_LISTS, "lists")


def plan_splits(planner: Planner, role: str) -> dict[str, Split]:
    corpus = declared_corpus(planner, role)
    sizes = manifest().published[corpus.published_as].sizes if corpus.published_as else {}
    return {
        name: Split(plan_file(planner, split.file, f"corpora.{role}.{name}"), split.member, sizes.get(name))
        for name, split in corpus.splits.items()
    }


def most_training_pairs(planner: Planner, embedding: str, corpus: str) -> int | None:
    limits = plan_splits(planner, corpus)["train"].published_size, planner.study.training(embedding).max_train_pairs
    return min(filter(None, limits), default=None)


def declared_corpus(planner: Planner, role: str) -> Corpus:
    corpus = planner.study.corpora.get(role)  # type: ignore[call-overload]
    assert corpus, "rows without their corpus are left out before they are planned"
    return corpus


def split_hashes(splits: dict[str, Split]) -> dict[str, str]:
    return {name: content_hash(split.file) for name, split in splits.items()}


def _plan_tokenizer(planner: Planner, embedding: str) -> File | None:
    original = plan_original(planner, embedding)
    return original.tokenizer if isinstance(original, Pretrained) else None


def _tokenizer(path: str | None) -> Tokenizer:
    if path is None:
        return WordTokenizer()
    from debiaslab.io.transformers_files import read_tokenizer

    tokenize = read_tokenizer(Path(path).parent)
    return lambda texts: [tokens[:MOST_SUBWORDS] for tokens in tokenize(texts)]


def _vocabulary(tokenize: Tokenizer) -> list[str] | None:
    return list(tokenize.numbers) if isinstance(tokenize, WordTokenizer) else None
