"""How many tokens a job puts through its network, and how quick a random network of that shape is on this machine."""

import re
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from debiaslab.errors import InputError
from debiaslab.io.streams import open_stream
from debiaslab.nli.pairs import Pairs
from debiaslab.nli.recipe import Recipe
from debiaslab.nli.words import split_words
from debiaslab.stages.embeddings import Stored, StoreVectors
from debiaslab.stages.families.base import Family
from debiaslab.stages.families.roberta import RobertaFamily
from debiaslab.stages.job import Job
from debiaslab.stages.nli import Predict, Train
from debiaslab.stages.plan import Plan
from debiaslab.stages.professions import ClassifyProfessions
from debiaslab.stages.splits import Split
from debiaslab.stages.tokens import TokenizeCorpus

# Tokens in an example of the published corpora, which may not have arrived yet. The probes' come from one template.
TOKENS = {"snli": 25, "mnli": 36, "bios": 80, "probe": 14}
PROBE_PAIRS = (1_865_664, 47_232, 47_232)
LEAST_SECONDS = 0.6  # of one timing


class Work(NamedTuple):
    """Tokens, or tokens a second."""

    training: float = 0
    scoring: float = 0  # of dev and test sets, whose varied lengths make small batches
    probing: float = 0  # in large batches, whose pairs share their sentences


class Load(NamedTuple):
    model: str  # the loads of one model come one after the other
    family: Family
    threads: int
    tokens: Work
    pairs: int = 0  # of an epoch
    dev_pairs: int = 1
    recipe: Recipe | None = None
    dim: int = 0  # of static vectors


def load_of(plan: Plan, job: Job, cores: int) -> Load | None:
    """None for any job but those of our own networks, and for a corpus of unknown size."""
    if isinstance(job, ClassifyProfessions):
        texts = sum(split.published_size or 0 for split in job.splits.values())
        family = RobertaFamily(job.variant, job.precision, every_pass=False)
        threads = min(plan.study.roberta.threads, cores)
        return Load(job.output, family, threads, Work(probing=texts * TOKENS["bios"])) if texts else None
    if not isinstance(job, Train | Predict):
        return None
    corpus = cast(TokenizeCorpus, plan.jobs[job.corpus])
    pairs = {}
    tokens = {}
    for name, split in corpus.splits.items():
        size, length = _size(split, Path(job.corpus).stem)
        cap = corpus.samples[name].most if name in corpus.samples else None
        pairs[name] = min(filter(None, (size, cap)), default=0)
        tokens[name] = pairs[name] * length
    if not pairs["train"]:
        return None
    training = plan.study.training(Path(job.corpus).parent.name)
    dim = _dim(plan, job.family.variant.original)
    threads = min(training.threads, cores)
    epochs = training.epochs
    if isinstance(job, Train):
        work = Work(epochs * tokens["train"], epochs * tokens["dev"])
        return Load(job.output, job.family, threads, work, pairs["train"], pairs["dev"] or 1, job.recipe, dim)
    probes = sum(min(count, training.max_probe_pairs or count) for count in PROBE_PAIRS) * TOKENS["probe"]
    work = Work(0, tokens["dev"] + tokens.get("test", 0), probes)
    return Load(job.model, job.family, threads, work, dev_pairs=pairs["dev"] or 1, dim=dim)


def speeds(loads: list[Load], device: str) -> dict[str, Work]:
    """By family, each timed as its largest training will run."""
    from debiaslab.nli.device import claimed_device

    largest = {load.family.NAME: load for load in sorted(loads, key=lambda load: (load.pairs, load.dev_pairs))}
    with claimed_device(device, waits=False) as claimed:
        return {name: _speed(load, str(claimed)) for name, load in largest.items()}


def _speed(load: Load, device: str) -> Work:
    import torch

    from debiaslab.nli.classifier import predict
    from debiaslab.nli.training import train

    torch.set_num_threads(load.threads)
    network, share = load.family.stand_in(load.dim, whole=device != "cpu")
    network.to(device)

    def seconds(work: Callable[[int], object], count: int) -> float:
        """On a CPU this is the time that the threads really get, since other programs come and go."""
        clock, threads = (time.process_time, load.threads) if device == "cpu" else (time.perf_counter, 1)
        start = clock()
        work(count)
        return (clock() - start) / threads

    def rate(work: Callable[[int], object], tokens: float) -> float:
        """Of the batches after the first, since each call also sets things up."""
        work(1)
        first = seconds(work, 1)
        count = 3
        while (further := seconds(work, count) - first) < LEAST_SECONDS:
            count *= 2
        return share * (count - 1) * tokens / further

    probe = TOKENS["probe"]
    length = TOKENS["snli"]
    probing = rate(lambda count: predict(network, _pairs(64 * count, probe, shared=6)), 64 * probe)
    if load.recipe:
        length = round(load.tokens.training / load.recipe.epochs / load.pairs)
    # A batch holds pairs of equal lengths, so many are not full. Each is timed at the mean size.
    dev = _pairs(load.dev_pairs // len(network.prediction_batches(_varied(load.dev_pairs, length))), length)
    scoring = rate(lambda count: [predict(network, dev) for _ in range(count)], len(dev) * length)
    if not load.recipe:
        return Work(np.inf, scoring, probing)
    batches = _varied(load.pairs, length).batches(load.recipe.batch_size, by_sum=load.recipe.equal_lengths == "sum")
    size = round(load.pairs / len(batches))
    once = replace(load.recipe, epochs=1, batch_size=size)
    training = rate(lambda count: train(network, _pairs(size * count, length), _pairs(1, 2), once, 0), size * length)
    return Work(training, scoring, probing)


def _pairs(count: int, length: int, shared: int = 1) -> Pairs:
    """Random pairs of `length` tokens in all. As in a probe, `shared` pairs may have one premise."""
    numbers = np.arange(count)
    offsets = np.arange(2 * count + 1) * length // 2
    tokens = np.random.default_rng(0).integers(3, 100, count * length)
    hypotheses = numbers if shared == 1 else numbers % shared
    return Pairs(tokens, offsets, numbers // shared * 2, hypotheses * 2 + 1, numbers % 3)


def _varied(count: int, length: int) -> Pairs:
    """Only to count their batches: pairs whose lengths vary as SNLI's do."""
    lengths = np.random.default_rng(0).lognormal(np.log([[0.58 * length], [0.36 * length]]), 0.38, (2, count))
    numbers = np.arange(count)
    return Pairs(numbers, np.append(0, lengths.round().cumsum()), numbers, count + numbers, numbers)


@cache
def _size(split: Split, corpus: str) -> tuple[int | None, float]:
    """The number of pairs, if it can be known, and the tokens in each."""
    if not split.published_size and Path(split.file).exists():
        from debiaslab.io.corpora import read_nli

        with suppress(InputError), warnings.catch_warnings(action="ignore"):  # its own job will tell
            pairs = read_nli(split.file, member=split.member)
            some = range(0, len(pairs), len(pairs) // 1000 + 1)
            words = sum(len(split_words(side[row])) for side in (pairs.premises, pairs.hypotheses) for row in some)
            return len(pairs), 2 + words / len(some)
    return split.published_size, TOKENS[corpus]


def _dim(plan: Plan, vectors: object) -> int:
    if not isinstance(vectors, Stored):
        return 0
    job = cast(StoreVectors, plan.jobs[vectors.store])
    if Path(job.source).exists():
        from debiaslab.io.vectors.scan import Scan

        with suppress(InputError), open_stream(job.source, job.member) as stream:
            return Scan(stream, job.encoding, skip_undecodable=True).layout.dim
    in_name = re.search(r"(\d+)d\b", job.member or job.source)  # as in glove.6B.50d.txt
    return int(in_name[1]) if in_name else 300
