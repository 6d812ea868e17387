"""Train AllenNLP's models in its own environment, exchanging files with it.

What a script gives is kept under a key of what it was given, so nothing else can make it train again.
"""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from debiaslab.embedding import Array, Found
from debiaslab.errors import InputError, unknown
from debiaslab.io.atomic import write_json, write_text
from debiaslab.io.conll import read_conll, split_documents
from debiaslab.io.hashing import array_hash, file_hash, value_hash
from debiaslab.io.yaml_files import read_yaml
from debiaslab.nli.outputs import CorefScores
from debiaslab.nli.pairs import to_arrays
from debiaslab.nli.tokens import load_tokens
from debiaslab.nli.words import with_vectors
from debiaslab.stages.checks import words_check
from debiaslab.stages.job import File, Incidental, ModelJob, Planner
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.code import script_hash
from debiaslab.stages.methods import Variant, plan_variant
from debiaslab.stages.nli import Trained, gathered, same_bits
from debiaslab.stages.sources import plan_file
from debiaslab.stages.tokens import plan_corpus, plan_probes
from debiaslab.study.paths import CONFIG, PACKAGE, log_of
from debiaslab.study.schema import Settings

SCRIPTS = PACKAGE / "allennlp_worker"
LOCAL_PYTHON = ".venv-allennlp/bin/python"
NLI_SETTINGS = {"epochs", "batch_size", "learning_rate", "dropout", "clip", "hidden"}
COREF_SIZES = ("epochs", "lstm_size", "hidden", "layers", "filters", "max_span_width", "max_antecedents")
WINOBIAS = [f"type{number}_{side}" for number in (1, 2) for side in ("pro", "anti")]


@dataclass(frozen=True, kw_only=True)
class AllenNLPJob(ModelJob):
    variant: Variant
    settings: Settings
    script: str  # its hash
    python: Incidental[str | None]  # the one that the study names

    def _run_script(self, script: str, *files: Path, out: Path) -> None:
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        environment |= {"CUDA_VISIBLE_DEVICES": ""} if self.device == "cpu" else {}
        python = self.python or LOCAL_PYTHON
        command: list[str | Path] = [python, SCRIPTS / script, *files, json.dumps(self.settings), out]
        with (
            subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True, errors="replace") as process,
            tqdm(desc="training", total=self.settings["epochs"], disable=None, leave=False) as bar,
        ):
            for line in process.stderr or ():
                print(line, end="", file=sys.stderr if line.startswith("warning: ") else sys.stdout)
                bar.update(line.startswith("epoch "))
        if process.returncode:
            raise InputError(f"AllenNLP's {script} failed under {python}; its message is in {log_of(self.output)}")


@dataclass(frozen=True, kw_only=True)
class AllenNLPAttention(AllenNLPJob):
    PATH = "results/{study}/allennlp/{method}/{corpus}-{seed}.safetensors"
    BESIDE = (".csv",)

    corpus: File
    probes: File

    def run(self, cache: Cache) -> None:
        embedding = self.variant.open()
        corpus = load_tokens(self.corpus)
        probes = load_tokens(self.probes)
        arrays: dict[str, Array] = {}
        tables: list[Array] = []
        for tokens in (corpus, probes):
            with same_bits():
                sets, table = with_vectors(tokens.sets, tokens.details.vocabulary or [], embedding)
            start = sum(map(len, tables))  # the two tables are stacked
            arrays |= {name: x + start if name.endswith(".tokens") else x for name, x in to_arrays(sets).items()}
            tables.append(table)
        arrays["table"] = np.concatenate(tables)

        def train(path: Path) -> None:
            np.savez(job := path.with_name("job.npz"), allow_pickle=False, **arrays)
            self._run_script("nli.py", job, out=path.with_suffix(".npz"))
            path.with_suffix(".npz").rename(path)

        key = value_hash([self.script, self.settings, {name: array_hash(x) for name, x in arrays.items()}])[:32]
        with np.load(cache.fetch("allennlp", train, key)) as file:
            probabilities = dict(file)
        training = json.loads(str(probabilities.pop("details")))
        title = "AllenNLP's decomposable attention (plain)"
        by_epoch = training["dev_accuracy"]
        predictions = gathered(
            probabilities, Trained(title, by_epoch, [training["device"]]), corpus, probes, self.variant
        )
        predictions.write_means(self.outputs[1])
        predictions.save(self.output)
        print(f"best dev accuracy {max(by_epoch):.2%}; trained at {training['pairs_per_second']:,.0f} pairs a second")


class Documents(NamedTuple):
    sets: dict[str, list[Settings]]
    vectors: Found
    inputs: dict[str, str]  # hashes, for the cells' record
    key: str  # the model's


@dataclass(frozen=True, kw_only=True)
class Coreference(AllenNLPJob):
    PATH = "results/{study}/coref/{method}.json"

    corpus: File
    corpus_name: str  # a single file's name can give its split
    winobias: dict[str, File]
    split_seed: int  # all seeds train and test on the same documents
    reduced: bool

    def prepare(self) -> Documents:
        splits = split_documents(read_conll(self.corpus), self.split_seed)
        parts = splits | {name: read_conll(path) for name, path in self.winobias.items()}
        sets = {
            name: [{"sentences": x.sentences, "clusters": x.clusters} for x in each] for name, each in parts.items()
        }
        tokens = {token for part in parts.values() for x in part for sentence in x.sentences for token in sentence}
        found = self.variant.open().find(sorted(tokens), "fallback")
        inputs = {"vectors": self.variant.original.sha256}
        inputs |= {f"WinoBias {name}": file_hash(path) for name, path in self.winobias.items()}
        inputs["coreference documents"] = value_hash([sets[name] for name in splits])
        key = value_hash([self.script, self.settings, sets, found.words, array_hash(found.vectors)])[:32]
        return Documents(sets, found, inputs, key)

    def run(self, cache: Cache) -> None:
        sets, found, inputs, key = self.prepare()

        def train(path: Path) -> None:
            documents = path.with_name("documents.json")
            vectors = path.with_name("vectors.npz")
            write_json(documents, sets)
            np.savez(vectors, table=found.vectors.astype(np.float32), words=json.dumps(found.words))
            self._run_script("coref.py", documents, vectors, out=path)

        result = json.loads(cache.fetch("coref", train, key).read_bytes())
        sizes = {name: len(each) for name, each in sets.items()}
        settings = self.settings | {"match": "fallback"}
        scores = CorefScores(**result, settings=settings, reduced=self.reduced, documents=sizes, inputs=inputs)
        write_text(self.output, scores.model_dump_json(indent=1) + "\n")


def plan_allennlp_predictions(planner: Planner, embedding: str, method: str, corpus: str, seed: int) -> File:
    job = AllenNLPAttention(
        output=planner.path(AllenNLPAttention.PATH, method=method, corpus=corpus, seed=seed),
        variant=plan_variant(planner, embedding, method, seed),
        corpus=plan_corpus(planner, embedding, corpus),
        probes=plan_probes(planner, embedding),
        settings=planner.study.attention.model_dump(include=NLI_SETTINGS) | {"seed": seed},
        script=_script("nli.py"),
        device=planner.study.device,
        python=planner.study.allennlp_python,
        checks=(words_check(planner, embedding),),
    )
    return planner.add(job)


@cache
def plan_coreference(planner: Planner, embedding: str, method: str) -> dict[int, File]:
    """The scores for each seed."""
    coref = planner.study.coref
    defaults = read_yaml(CONFIG / "coref.yaml")
    assert coref, "the table is left out of a study that names no corpus"
    if misspelt := coref.settings.keys() - defaults.keys():
        raise InputError(f"coref.settings: {unknown('key', min(misspelt), defaults)}")
    settings = defaults | coref.settings
    for key in COREF_SIZES:
        if not isinstance(settings[key], int):
            raise InputError(f"coref.settings.{key}: must be a whole number")
    corpus = plan_file(planner, coref.corpus, "coref.corpus")
    first = Coreference(
        output=planner.path(Coreference.PATH, method=method),
        variant=plan_variant(planner, embedding, method),
        corpus=corpus,
        corpus_name="" if Path(corpus).is_dir() else Path(corpus).name,
        winobias={x: plan_file(planner, f"winobias/test_{x}_stereotype.v4_auto_conll", "coref") for x in WINOBIAS},
        settings=settings,
        split_seed=settings["seed"],
        reduced=any(settings[key] < defaults[key] for key in COREF_SIZES),
        script=_script("coref.py"),
        device=planner.study.device,
        python=planner.study.allennlp_python,
        checks=(words_check(planner, embedding),),
    )
    jobs = {
        seed: replace(
            first, output=planner.path(Coreference.PATH, method=f"{method}@{seed}"), settings=settings | {"seed": seed}
        )
        for seed in coref.seeds
    }
    jobs |= {first.split_seed: first} if first.split_seed in jobs or not jobs else {}
    return {seed: planner.add(job) for seed, job in jobs.items()}


@cache
def _script(name: str) -> str:
    """The scripts hold nothing but the training, so their own code can stand where a family has a version."""
    return script_hash(SCRIPTS / name, SCRIPTS / "common.py")
