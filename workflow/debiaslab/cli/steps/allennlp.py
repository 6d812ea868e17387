"""Run AllenNLP in its own environment, exchanging files with it."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from debiaslab.cli.paths import PACKAGE
from debiaslab.cli.steps.formats import COREF_VERSION
from debiaslab.cli.steps.predictions import save_predictions
from debiaslab.cli.steps.reading import open_variant, source_hash
from debiaslab.cli.steps.tokens import load_tokens
from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.io.atomic import write_json
from debiaslab.io.conll import read_conll, split_documents
from debiaslab.io.hashing import file_hash, value_hash
from debiaslab.nli.pairs import to_arrays
from debiaslab.nli.words import with_vectors


def nli(
    output: str,
    subject_pairs: str,
    corpus: str,
    probes: str,
    variant: dict[str, Any],
    settings: dict[str, Any],
    python: str,
) -> None:
    embedding = open_variant(variant)
    arrays: dict[str, Array] = {}
    tables: list[Array] = []
    for tokens in (corpus, probes):
        sets, details = load_tokens(tokens)
        sets, table = with_vectors(sets, details["vocabulary"], embedding)
        start = sum(map(len, tables))  # the two tables are stacked
        arrays |= {name: x + start if name.endswith(".tokens") else x for name, x in to_arrays(sets).items()}
        tables.append(table)
    with _scratch(output) as folder:
        np.savez(folder / "job.npz", allow_pickle=False, table=np.concatenate(tables), **arrays)
        _run(python, "nli.py", folder / "job.npz", json.dumps(settings), folder / "out.npz")
        with np.load(folder / "out.npz") as file:
            probabilities = dict(file)
    training = json.loads(str(probabilities.pop("details")))
    run = {"model": "AllenNLP's decomposable attention (plain)", "dev_accuracies": training["dev_accuracy"]}
    save_predictions(output, subject_pairs, probabilities, run, corpus=corpus, probes=probes, variant=variant)
    best, speed = max(training["dev_accuracy"]), training["pairs_per_second"]
    print(f"{output}: best dev accuracy {best:.2%}; trained at {speed:,.0f} pairs a second")


def coref(
    output: str,
    variant: dict[str, Any],
    corpus: str,
    winobias: dict[str, str],
    settings: dict[str, Any],
    reduced: bool,
    python: str,
) -> None:
    splits = split_documents(read_conll(corpus), settings["seed"])
    parts = splits | {name: read_conll(path) for name, path in winobias.items()}
    sets = {name: [{"sentences": x.sentences, "clusters": x.clusters} for x in part] for name, part in parts.items()}
    tokens = {token for part in parts.values() for x in part for sentence in x.sentences for token in sentence}
    embedding = open_variant(variant)
    found = embedding.find(sorted(tokens), "fallback")
    with _scratch(output) as folder:
        write_json(folder / "documents.json", sets)
        np.savez(folder / "vectors.npz", table=found.vectors.astype(np.float32), words=json.dumps(found.words))
        _run(
            python, "coref.py", folder / "documents.json", folder / "vectors.npz", json.dumps(settings), folder / "out"
        )
        result = json.loads((folder / "out").read_text(encoding="utf-8"))
    inputs = source_hash(variant, embedding) | {f"WinoBias {name}": file_hash(path) for name, path in winobias.items()}
    inputs["coreference documents"] = value_hash([sets[name] for name in splits])
    sizes = {name: len(documents) for name, documents in sets.items()}
    record = {"settings": settings | {"match": "fallback"}, "reduced": reduced, "documents": sizes, "inputs": inputs}
    write_json(output, {"format_version": COREF_VERSION, **result, **record})


@contextmanager
def _scratch(output: str) -> Iterator[Path]:
    """Beside the output, because the files can be larger than a node's temporary folder."""
    with tempfile.TemporaryDirectory(prefix=".exchange-", dir=Path(output).parent) as folder:
        yield Path(folder)


def _run(python: str, script: str, *arguments: object) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [os.path.expandvars(python), str(PACKAGE / "allennlp_worker" / script), *map(str, arguments)]
    if subprocess.run(command, env=environment, check=False).returncode:
        raise InputError(f"AllenNLP's {script} failed under {command[0]}; its own message stands above")
