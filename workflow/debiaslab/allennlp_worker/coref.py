"""Train AllenNLP's end-to-end coreference model (Lee et al. 2017) on frozen vectors, and score it.

python coref.py DOCUMENTS.json VECTORS.npz SETTINGS_JSON OUT.json
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from allennlp.data import DataLoader, Instance, Vocabulary
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.data.fields import TensorField
from allennlp.data.token_indexers import SingleIdTokenIndexer, TokenCharactersIndexer
from allennlp.modules.seq2seq_encoders import LstmSeq2SeqEncoder
from allennlp.modules.seq2vec_encoders import CnnEncoder
from allennlp.modules.text_field_embedders import BasicTextFieldEmbedder
from allennlp.modules.token_embedders import Embedding, TokenCharactersEncoder
from allennlp.nn.util import move_to_device
from allennlp.training import GradientDescentTrainer, TrainerCallback
from allennlp_models.coref.models.coref import CoreferenceResolver
from allennlp_models.coref.util import make_coref_instance
from common import DEVICE, arguments, atomic, bucketed, feed_forward, initialise, parse_settings, start, train
from torch.nn.functional import binary_cross_entropy_with_logits, normalize
from tqdm import tqdm

Document = dict[str, Any]  # "sentences" and "clusters"


@dataclass(frozen=True)
class Settings:
    epochs: int
    batch_size: int
    max_training_sentences: int
    learning_rate: float
    decay_rate: float
    decay_steps: int
    clip: float | None
    lexical_dropout: float
    dropout: float
    lstm_size: int
    hidden: int
    layers: int
    feature_size: int
    character_size: int
    filter_widths: list[int]
    filters: int
    max_span_width: int
    mention_ratio: float
    max_antecedents: int
    mention_loss: float
    seed: int


@dataclass
class Decay(TrainerCallback):
    """Multiply the learning rate by `rate` every `steps` updates."""

    rate: float
    steps: int
    taken: int = 0

    def on_batch(self, trainer: GradientDescentTrainer, *_: Any, is_training: bool, **__: Any) -> None:
        self.taken += is_training
        if is_training and self.taken % self.steps == 0:
            for group in trainer.optimizer.param_groups:
                group["lr"] *= self.rate


class Resolver(CoreferenceResolver):
    """AllenNLP's model, plus `mention_loss` times a loss for telling mentions from other spans.

    The 2017 loss reaches only the spans that survive pruning, so a short training never finds many of the mentions.
    """

    def __init__(self, *layers: Any, mention_loss: float, **settings: Any) -> None:
        super().__init__(*layers, **settings)
        self.mention_loss = mention_loss
        self._mention_scorer.register_forward_hook(self._keep_mention_scores)

    def _keep_mention_scores(self, _scorer: Any, _spans: Any, scores: torch.Tensor) -> None:
        self._mention_scores = scores.squeeze(-1)

    def forward(self, spans: torch.Tensor, span_labels: torch.Tensor, **inputs: Any) -> dict[str, torch.Tensor]:
        output = super().forward(spans=spans, span_labels=span_labels, **inputs)
        is_mention, is_span = span_labels >= 0, spans[..., 0] >= 0
        loss = binary_cross_entropy_with_logits(
            self._mention_scores[is_span], is_mention[is_span].float(), reduction="sum"
        )
        return output | {"loss": output["loss"] + self.mention_loss * loss}


def pieces(document: Document, most_sentences: int) -> Iterator[Document]:
    """Cut a document into runs of sentences, each with the mentions that lie within it."""
    first = 0
    for number in range(0, len(document["sentences"]), most_sentences):
        sentences = document["sentences"][number : number + most_sentences]
        stop = first + sum(map(len, sentences))
        clusters = [
            [(begin - first, end - first) for begin, end in cluster if first <= begin and end < stop]
            for cluster in document["clusters"]
        ]
        yield {"sentences": sentences, "clusters": clusters}
        first = stop


def instances(documents: list[Document], settings: Settings) -> list[Instance]:
    indexers = {
        "words": SingleIdTokenIndexer("words"),
        "characters": TokenCharactersIndexer("characters", min_padding_length=max(settings.filter_widths)),
    }
    made = []
    for document in documents:
        # The model fails on a text so short that it could keep no mention or has a single span.
        length = sum(map(len, document["sentences"]))
        if length < 2 or settings.mention_ratio * length < 1:
            continue
        clusters = [[(begin, end) for begin, end in cluster] for cluster in document["clusters"]]
        # The model cannot predict a mention that has no partner, so singletons count neither in training nor in F1.
        instance = make_coref_instance(
            document["sentences"], indexers, settings.max_span_width, clusters, remove_singleton_clusters=True
        )
        # Two tensors replace an object for each span, which would be converted anew in every epoch.
        spans = [(span.span_start, span.span_end) for span in instance["spans"]]
        for name, values in (("spans", spans), ("span_labels", instance["span_labels"].labels)):
            instance.fields[name] = TensorField(torch.tensor(values), padding_value=-1)
        made.append(instance)
    return made


def frozen_vectors(path: Path, vocabulary: Vocabulary) -> Embedding:
    """Add the file's words to the vocabulary. Their vectors get unit length, and all other words get zeros."""
    with np.load(path, allow_pickle=False) as file:
        words, table = json.loads(str(file["words"])), torch.from_numpy(file["table"]).float()
    rows = vocabulary.add_tokens_to_namespace(words, "words")
    weight = torch.zeros(vocabulary.get_vocab_size("words"), table.shape[1])
    weight[rows] = normalize(table)
    return Embedding(table.shape[1], len(weight), weight=weight, trainable=False)


def build_model(vocabulary: Vocabulary, words: Embedding, settings: Settings) -> Resolver:
    characters = TokenCharactersEncoder(
        Embedding(settings.character_size, vocabulary.get_vocab_size("characters")),
        CnnEncoder(settings.character_size, settings.filters, tuple(settings.filter_widths)),
    )
    embedder = BasicTextFieldEmbedder({"words": words, "characters": characters})
    context = LstmSeq2SeqEncoder(embedder.get_output_dim(), settings.lstm_size, bidirectional=True)
    # A span is its two ends, its width and its attended words; a pair is two spans, their product and their distance.
    span_size = 2 * context.get_output_dim() + settings.feature_size + embedder.get_output_dim()
    pair_size = 3 * span_size + settings.feature_size
    model = Resolver(
        vocabulary,
        embedder,
        context,
        mention_feedforward=feed_forward(span_size, settings.hidden, settings.layers, settings.dropout),
        antecedent_feedforward=feed_forward(pair_size, settings.hidden, settings.layers, settings.dropout),
        feature_size=settings.feature_size,
        max_span_width=settings.max_span_width,
        spans_per_word=settings.mention_ratio,
        max_antecedents=settings.max_antecedents,
        lexical_dropout=settings.lexical_dropout,
        mention_loss=settings.mention_loss,
    )
    initialise(model)
    return model.to(DEVICE)


@torch.no_grad()
def conll_f1(model: Resolver, documents: DataLoader, name: str) -> float:
    """The mean of the MUC, B-cubed and CEAF-e F1 scores, in percent."""
    model.eval()
    for document in tqdm(documents, desc=f"scoring {name}", unit="document"):
        model(**move_to_device(document, DEVICE))
    return 100 * float(model.get_metrics(reset=True)["coref_f1"])


def run(sets: dict[str, list[Document]], vectors: Path, settings: Settings) -> dict[str, Any]:
    start(settings.seed)
    cut = [piece for document in sets["train"] for piece in pieces(document, settings.max_training_sentences)]
    training = instances(cut, settings)
    vocabulary = Vocabulary()
    letters = {letter for piece in cut for sentence in piece["sentences"] for letter in "".join(sentence)}
    vocabulary.add_tokens_to_namespace(sorted(letters), "characters")
    model = build_model(vocabulary, frozen_vectors(vectors, vocabulary), settings)
    # One whole document at a time: in a batch, the longest text would decide how many mentions each one keeps.
    scored = {
        name: SimpleDataLoader(instances(documents, settings), batch_size=1, vocab=vocabulary)
        for name, documents in sets.items()
        if name != "train"
    }
    untrained = {name: conll_f1(model, documents, name) for name, documents in scored.items()}
    history = train(
        model,
        bucketed(training, vocabulary, settings.batch_size, by=["text"]),
        scored["dev"],
        metric="coref_f1",
        epochs=settings.epochs,
        learning_rate=settings.learning_rate,
        clip=settings.clip,
        callbacks=[Decay(settings.decay_rate, settings.decay_steps)],
    )
    return {
        "scores": {name: conll_f1(model, documents, name) for name, documents in scored.items()},
        "untrained": untrained,
        "details": {
            "dev_f1": [100 * score for score in history.dev_scores],
            "best_epoch": history.best_epoch,
            "seconds": history.seconds,
            "documents": {name: len(documents) for name, documents in sets.items()},
            "training_pieces": len(training),
            "device": DEVICE.type,
        },
    }


def main() -> None:
    documents, vectors, settings, out = arguments("DOCUMENTS.json VECTORS.npz SETTINGS_JSON OUT.json")
    sets = json.loads(Path(documents).read_text(encoding="utf-8"))
    if empty := [name for name in dict.fromkeys(["train", "dev", *sets]) if not sets.get(name)]:
        sys.exit(f"{documents} has no {' or '.join(empty)} documents")
    result = run(sets, Path(vectors), parse_settings(Settings, settings))
    with atomic(Path(out)) as file:
        file.write(json.dumps(result, indent=1, allow_nan=False).encode() + b"\n")


if __name__ == "__main__":
    main()
