"""Predict professions from biographies, with the frozen encoder on debiased input embeddings."""

from typing import Any

from debiaslab.cli.steps.formats import PROFESSIONS
from debiaslab.cli.steps.reading import model_folder, open_variant, source_hash
from debiaslab.cli.steps.tokens import check_size, split_hashes
from debiaslab.io.arrays import save_arrays
from debiaslab.io.corpora import read_biographies
from debiaslab.io.transformers_files import read_tokenizer
from debiaslab.measures.tpr_gap import predict_professions
from debiaslab.nli.classifier import Precision
from debiaslab.nli.device import claimed_device
from debiaslab.nli.roberta import Roberta

CLASSIFIER = {"iterations": 7, "random_state": 1}  # Ravfogel et al. 2020


def classify(
    output: str,
    variant: dict[str, Any],
    name: str,
    splits: dict[str, dict[str, Any]],
    published_sizes: dict[str, int],
    precision: Precision,
) -> None:
    data = {split: read_biographies(**splits[split]) for split in ("train", "test")}
    sizes = {split: len(biographies.texts) for split, biographies in data.items()}
    for split, size in sizes.items():
        check_size(splits[split]["path"], size, published_sizes.get(split))
    tokenize = read_tokenizer(model_folder(variant))
    model = Roberta(model_folder(variant), vectors=open_variant(variant).vectors)
    model.precision = precision
    with claimed_device() as device:
        train, test = (model.to(device).features(tokenize(biographies.texts)) for biographies in data.values())
    arrays = {
        "predicted": predict_professions(train, data["train"].professions, test, **CLASSIFIER),
        "professions": data["test"].professions,
        "genders": data["test"].genders,
    }
    inputs = source_hash(variant) | split_hashes(name, splits)
    save_arrays(output, PROFESSIONS, arrays, {"classifier": CLASSIFIER, "sizes": sizes, "inputs": inputs})
