"""Train AllenNLP's decomposable attention (Parikh et al. 2016) on frozen vectors, and predict every other set.

python nli.py JOB.npz SETTINGS_JSON OUT.npz
"""

import json
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from allennlp.data import Instance, Token, Vocabulary
from allennlp.data.fields import LabelField, TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer
from allennlp.modules import FeedForward
from allennlp.modules.matrix_attention import DotProductMatrixAttention
from allennlp.modules.text_field_embedders import BasicTextFieldEmbedder
from allennlp.modules.token_embedders import Embedding
from allennlp_models.pair_classification.models.decomposable_attention import DecomposableAttention
from common import DEVICE, arguments, atomic, bucketed, feed_forward, initialise, parse_settings, start, train
from numpy.typing import NDArray
from tqdm import tqdm

Array = NDArray[Any]

LABELS = ["entailment", "neutral", "contradiction"]
PREDICTION_BATCH = 4096 if DEVICE.type == "cuda" else 256


@dataclass(frozen=True)
class Settings:
    epochs: int
    batch_size: int
    learning_rate: float
    dropout: float
    clip: float | None
    hidden: int
    seed: int


class Pairs:
    """One set of the job. A token's id is its row of the table plus one, because AllenNLP reads 0 as padding."""

    def __init__(self, job: Mapping[str, Array], name: str) -> None:
        self.name = name
        self.ids = job[f"{name}.tokens"].astype(np.int64) + 1
        self.offsets, self.premise, self.hypothesis, self.label = (
            job[f"{name}.{part}"] for part in ("offsets", "premise", "hypothesis", "label")
        )
        self.lengths = np.diff(self.offsets)

    def __len__(self) -> int:
        return len(self.premise)

    def instances(self) -> list[Instance]:
        indexers = {"words": SingleIdTokenIndexer(namespace=None, feature_name="text_id")}
        tokens = {number: Token(text_id=number) for number in np.unique(self.ids).tolist()}
        sentences = [
            TextField([tokens[number] for number in ids.tolist()], indexers)
            for ids in np.split(self.ids, self.offsets[1:-1])
        ]
        return [
            Instance(
                {"premise": sentences[premise], "hypothesis": sentences[hypothesis], "label": LabelField(LABELS[label])}
            )
            for premise, hypothesis, label in zip(self.premise, self.hypothesis, self.label, strict=True)
        ]

    def batches(self, size: int) -> Iterator[Array]:
        """The numbers of pairs whose lengths are alike."""
        order = np.lexsort((self.lengths[self.hypothesis], self.lengths[self.premise]))
        return (order[first : first + size] for first in range(0, len(order), size))

    def padded(self, sentences: Array) -> dict[str, dict[str, torch.Tensor]]:
        """Sentences as a `TextField` would present them to the model."""
        lengths = self.lengths[sentences, None]
        positions = np.arange(lengths.max())
        ids = self.ids.take(self.offsets[sentences, None] + positions, mode="clip") * (positions < lengths)
        return {"words": {"tokens": torch.from_numpy(ids).to(DEVICE)}}


def build_model(table: Array, hidden: int, dropout: float) -> DecomposableAttention:
    vocabulary = Vocabulary()
    vocabulary.add_tokens_to_namespace(LABELS, "labels")
    weight = torch.from_numpy(np.pad(table, ((1, 0), (0, 0)))).float()
    words = Embedding(weight.shape[1], len(weight), weight=weight, trainable=False, projection_dim=hidden)
    words._projection.register_parameter("bias", None)  # the paper's projection has none, and AllenNLP no option
    relu = torch.nn.ReLU()
    model = DecomposableAttention(
        vocabulary,
        BasicTextFieldEmbedder({"words": words}),
        attend_feedforward=feed_forward(hidden, hidden, 2, dropout),
        matrix_attention=DotProductMatrixAttention(),
        compare_feedforward=feed_forward(2 * hidden, hidden, 2, dropout),
        aggregate_feedforward=FeedForward(
            2 * hidden, 3, [hidden, hidden, len(LABELS)], [relu, relu, torch.nn.Identity()], [dropout, dropout, 0.0]
        ),
    )
    initialise(model)
    return model.to(DEVICE)


@torch.no_grad()
def predict(model: DecomposableAttention, pairs: Pairs) -> Array:
    """Probabilities, in the order of the pairs. An `Instance` for each of 1.9 million would take gigabytes."""
    model.eval()
    probabilities = np.empty((len(pairs), len(LABELS)), dtype=np.float32)
    with tqdm(total=len(pairs), desc=f"predicting {pairs.name}", unit="pair") as bar:
        for batch in pairs.batches(PREDICTION_BATCH):
            output = model(pairs.padded(pairs.premise[batch]), pairs.padded(pairs.hypothesis[batch]))
            probabilities[batch] = output["label_probs"].cpu().numpy()
            bar.update(len(batch))
    return probabilities


def run(table: Array, sets: dict[str, Pairs], settings: Settings) -> dict[str, Any]:
    start(settings.seed)
    model = build_model(table, settings.hidden, settings.dropout)
    batches, dev_batches = (
        bucketed(sets[name].instances(), model.vocab, settings.batch_size, by=["premise", "hypothesis"])
        for name in ("train", "dev")
    )
    history = train(
        model,
        batches,
        dev_batches,
        metric="accuracy",
        epochs=settings.epochs,
        learning_rate=settings.learning_rate,
        clip=settings.clip,
    )
    details = {
        "dev_accuracy": history.dev_scores,
        "best_epoch": history.best_epoch,
        "seconds": history.seconds,
        "pairs_per_second": len(sets["train"]) * len(history.seconds) / sum(history.seconds),
        "device": DEVICE.type,
    }
    predictions = {name: predict(model, pairs) for name, pairs in sets.items() if name != "train"}
    return predictions | {"details": json.dumps(details, allow_nan=False)}


def main() -> None:
    path, settings, out = arguments("JOB.npz SETTINGS_JSON OUT.npz")
    with np.load(path, allow_pickle=False) as job:
        names = [key.removesuffix(".tokens") for key in job if key.endswith(".tokens")]
        table, sets = job["table"], {name: Pairs(job, name) for name in names}
    if empty := [name for name in ("train", "dev") if not sets.get(name)]:
        sys.exit(f"{path} has no {' or '.join(empty)} pairs")
    result = run(table, sets, parse_settings(Settings, settings))
    with atomic(Path(out)) as file:
        np.savez(file, **result)


if __name__ == "__main__":
    main()
