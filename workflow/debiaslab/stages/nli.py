"""Train an NLI model, and run it on the held-out splits and the probes."""

from contextlib import AbstractContextManager
from copy import deepcopy
from dataclasses import dataclass, fields
from functools import cache, cached_property, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from debiaslab.embedding import Array
from debiaslab.io.arrays import load_arrays, save_arrays
from debiaslab.io.atomic import link
from debiaslab.io.hashing import array_hash, value_hash
from debiaslab.nli.outputs import MODEL, PredictionDetails, Predictions
from debiaslab.nli.pairs import accuracy, to_arrays
from debiaslab.nli.recipe import Recipe
from debiaslab.nli.tokens import Tokens, load_tokens
from debiaslab.stages.checks import words_check
from debiaslab.stages.embeddings import declared
from debiaslab.stages.families import FAMILIES
from debiaslab.stages.families.base import Family, Prepared
from debiaslab.stages.job import File, Incidental, ModelJob, Planner
from debiaslab.stages.keys.cache import Cache, checkpoint_for
from debiaslab.stages.methods import Variant, plan_variant
from debiaslab.stages.tokens import plan_corpus, plan_probes
from debiaslab.study.paths import CACHE

ROBERTA_BYTES = 500_000_000
CHECKPOINT = "results/{study}/checkpoints/{embedding}/{method}/{corpus}-{seed}.safetensors"


@dataclass(frozen=True, kw_only=True)
class Train(ModelJob):
    """The job's key says when to look again. The model has a narrower one, made of the numbers that training reads."""

    PATH = "results/{study}/models/{embedding}/{method}/{corpus}-{seed}.safetensors"
    UNTRACKED = ("debiaslab.nli",)  # the family's VERSION stands for the training code

    family: Family
    corpus: File
    recipe: Recipe
    seed: int
    checkpoint: Incidental[str]
    checkpoint_minutes: Incidental[float]

    @cached_property
    def is_cached(self) -> bool:
        """Ask it only once the job's inputs are there."""
        models = Path(CACHE, "models")
        # A copy, because vectors stay open, and the job itself must still be sent to a worker.
        return models.exists() and any((models / deepcopy(self).prepare()[1]).glob("*"))

    def prepare(self) -> tuple[Prepared, str]:
        """What training reads, and the model's key."""
        sets, details = load_tokens(self.corpus)
        with same_bits():
            prepared = self.family.prepare(Tokens({name: sets[name] for name in ("train", "dev")}, details))
        pairs = {name: array_hash(array) for name, array in to_arrays(prepared.sets).items()}
        settings = [self.family.NAME, self.family.VERSION, self.family.architecture, self.recipe.as_stored(), self.seed]
        return prepared, value_hash([settings, pairs, prepared.start])[:32]

    def run(self, cache: Cache) -> None:
        prepared, key = self.prepare()
        model = cache.find("models", key)
        if not model:
            from debiaslab.nli.checkpoint import FORMAT

            with checkpoint_for(key, Path(self.checkpoint), FORMAT):
                model = cache.fetch("models", partial(self._train, prepared, key), key)
        link(model, self.output)

    def _train(self, prepared: Prepared, key: str, path: Path) -> None:
        import torch

        from debiaslab.nli.checkpoint import Checkpoint
        from debiaslab.nli.device import claimed_device
        from debiaslab.nli.training import train

        checkpoint = Checkpoint(Path(self.checkpoint), key, 60 * self.checkpoint_minutes)
        torch.manual_seed(self.seed)
        network = prepared.network()
        pairs = prepared.sets["train"]
        dev = prepared.sets["dev"]
        with claimed_device(self.device, shared=self.family.SHARES_GPU) as device:
            progress = train(network.to(device), pairs, dev, self.recipe, self.seed, checkpoint)
        details = {"architecture": self.family.architecture, "recipe": self.recipe.as_stored(), "seed": self.seed}
        details |= {"dev_accuracies": progress.dev_accuracies, "devices": progress.devices}
        save_arrays(path, MODEL, progress.best, details)
        speed = self.recipe.epochs * len(pairs) / progress.seconds
        print(f"best dev accuracy {max(progress.dev_accuracies):.2%}; trained at {speed:,.0f} pairs a second")


@dataclass(frozen=True, kw_only=True)
class Predict(ModelJob):
    PATH = "results/{study}/predictions/{embedding}/{method}/{corpus}-{seed}.safetensors"
    BESIDE = (".csv",)

    family: Family
    model: File
    corpus: File
    probes: File

    def run(self, cache: Cache) -> None:
        link(cache.fetch("predictions", self._predict), self.output)
        Predictions.load(self.output).write_means(self.outputs[1])

    def _predict(self, path: Path) -> None:
        from debiaslab.nli.classifier import predict
        from debiaslab.nli.device import claimed_device

        weights, details = load_arrays(self.model, MODEL)
        corpus = load_tokens(self.corpus)
        probes = load_tokens(self.probes)
        del corpus.sets["train"]
        probabilities: dict[str, Array] = {}
        with claimed_device(self.device, shared=self.family.SHARES_GPU) as device:
            for prepared in map(self.family.prepare, (corpus, probes)):
                network = prepared.network().with_weights(weights).to(device)
                probabilities |= {name: predict(network, pairs, name) for name, pairs in prepared.sets.items()}
        trained = Trained(self.family.title, details["dev_accuracies"], details.get("devices", []))
        gathered(probabilities, trained, corpus, probes, self.family.variant).save(path)


class Trained(NamedTuple):
    title: str
    dev_accuracies: list[float]
    devices: list[str]


def same_bits() -> AbstractContextManager[object]:
    """For vectors that enter a key. BLAS rounds otherwise with more threads, which must not cost a training."""
    return threadpool_limits(1, "blas")


def gathered(
    probabilities: dict[str, Array], model: Trained, corpus: Tokens, probes: Tokens, variant: Variant
) -> Predictions:
    """Probabilities with all that a cell needs to know of them, whichever back end made them."""
    shapes = probes.details.probes
    vocabulary = probes.details.vocabulary
    if vocabulary:
        embedding = variant.open()
        for name, pairs in probes.sets.items():
            words = [vocabulary[token] for token in np.unique(pairs.tokens) if token]
            shapes[name].missing_words = embedding.find(words).missing
    details = PredictionDetails(
        model=model.title,
        dev_accuracies=model.dev_accuracies,
        devices=model.devices,
        accuracies={name: accuracy(probabilities[name], x) for name, x in corpus.sets.items() if name != "train"},
        sizes=corpus.details.sizes,
        probes=shapes,
        inputs={"vectors": variant.original.sha256} | corpus.details.inputs,
    )
    return Predictions(probabilities, details)


@cache
def plan_predictions(planner: Planner, embedding: str, method: str, corpus: str, seed: int) -> File:
    study = planner.study
    parts = {"embedding": embedding, "method": method, "corpus": corpus, "seed": seed}
    family = FAMILIES[embedding].of(study, method, plan_variant(planner, embedding, method, seed))
    tokens = plan_corpus(planner, embedding, corpus)
    train = Train(
        output=planner.path(Train.PATH, **parts),
        family=family,
        corpus=tokens,
        recipe=Recipe(**study.training(embedding).model_dump(include={x.name for x in fields(Recipe)})).normalised(),
        seed=seed,
        checkpoint=planner.path(CHECKPOINT, **parts),
        checkpoint_minutes=study.checkpoint_minutes,
        device=study.device,
        checks=(words_check(planner, embedding),),
        disk=ROBERTA_BYTES if declared(planner, embedding).published_as == "roberta-base" else 0,
    )
    predict = Predict(
        output=planner.path(Predict.PATH, **parts),
        family=family,
        model=planner.add(train),
        corpus=tokens,
        probes=plan_probes(planner, embedding),
        device=study.device,
    )
    return planner.add(predict)
