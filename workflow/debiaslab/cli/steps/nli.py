"""Train an NLI model, and run it on the held-out splits and the probes."""

from pathlib import Path
from typing import Any

import torch

from debiaslab.cli.steps.formats import MODEL
from debiaslab.cli.steps.predictions import save_predictions
from debiaslab.cli.steps.reading import fitted_method, model_folder, open_variant, source_hash
from debiaslab.cli.steps.tokens import load_tokens
from debiaslab.embedding import Array
from debiaslab.io.arrays import load_arrays, save_arrays
from debiaslab.io.hashing import file_hash, value_hash
from debiaslab.nli import classifier, training
from debiaslab.nli.attention import DecomposableAttention
from debiaslab.nli.checkpoint import Checkpoint
from debiaslab.nli.classifier import Classifier
from debiaslab.nli.device import claimed_device
from debiaslab.nli.layers import as_layer
from debiaslab.nli.pairs import Pairs
from debiaslab.nli.words import with_vectors


def train(
    output: str,
    corpus: str,
    variant: dict[str, Any],
    architecture: dict[str, Any],
    recipe: dict[str, Any],
    seed: int,
    key: str,
    checkpoint: str,
    minutes: float,
) -> None:
    # A file can change under the same name and settings.
    contents = [file_hash(path) for path in (corpus, variant.get("fitted")) if path]
    saved = Checkpoint(Path(checkpoint), value_hash([key, contents, source_hash(variant)]), 60 * minutes)
    torch.manual_seed(seed)
    model, sets = _model_and_sets(corpus, variant, **architecture)
    with claimed_device() as device:
        progress = training.train(model.to(device), sets["train"], sets["dev"], training.Recipe(**recipe), seed, saved)
    details = {"architecture": architecture, "recipe": recipe, "seed": seed, "dev_accuracies": progress.dev_accuracies}
    save_arrays(output, MODEL, progress.best, details)
    saved.path.unlink(missing_ok=True)
    speed = recipe["epochs"] * len(sets["train"]) / progress.seconds
    print(f"{output}: best dev accuracy {max(progress.dev_accuracies):.2%}; trained at {speed:,.0f} pairs a second")


def predict(
    output: str,
    subject_pairs: str,
    model: str,
    corpus: str,
    probes: str,
    variant: dict[str, Any],
    architecture: dict[str, Any],
) -> None:
    weights, details = load_arrays(model, MODEL)
    probabilities: dict[str, Array] = {}
    with claimed_device() as device:
        for tokens in (corpus, probes):
            network, sets = _model_and_sets(tokens, variant, **architecture)
            network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
            sets.pop("train", None)
            probabilities |= {name: classifier.predict(network.to(device), pairs, name) for name, pairs in sets.items()}
    name = "fine-tuned RoBERTa" if "model" in variant else f"decomposable attention ({architecture['encoder']})"
    run = {"model": name, "dev_accuracies": details["dev_accuracies"]}
    save_predictions(output, subject_pairs, probabilities, run, corpus=corpus, probes=probes, variant=variant)


def _model_and_sets(
    tokens: str, variant: dict[str, Any], precision: classifier.Precision, every_pass: bool = False, **sizes: Any
) -> tuple[Classifier, dict[str, Pairs]]:
    sets, details = load_tokens(tokens)
    model: Classifier
    if "store" in variant:
        sets, table = with_vectors(sets, details["vocabulary"], open_variant(variant))
        model = DecomposableAttention(table, **sizes)
        # It is too small to gain from bf16 on a GPU.
        model.precision = "fp32" if precision == "auto" else precision
        return model, sets
    from debiaslab.nli.roberta import Roberta

    method = fitted_method(variant)
    if method and every_pass:
        model = Roberta(model_folder(variant), layer=as_layer(method))
    else:
        model = Roberta(model_folder(variant), vectors=open_variant(variant).vectors if method else None)
    model.precision = precision
    return model, sets
