"""AllenNLP as an independent check of our decomposable attention and of our probe's scores."""

import gzip
import json
from itertools import islice

import numpy as np
import pytest
import torch

from debiaslab.measures.probe import probe_score
from debiaslab.nli.attention import DecomposableAttention
from debiaslab.nli.classifier import predict
from debiaslab.nli.pairs import Pairs, to_arrays
from debiaslab.nli.words import WordTokenizer

pytestmark = pytest.mark.allennlp

LABELS = ["entailment", "neutral", "contradiction"]
THEIR_LAYERS = {
    "encoder": "_text_field_embedder.token_embedder_words._projection",
    "attend.first": "_attend_feedforward._module._linear_layers.0",
    "attend.second": "_attend_feedforward._module._linear_layers.1",
    "compare.first": "_compare_feedforward._module._linear_layers.0",
    "compare.second": "_compare_feedforward._module._linear_layers.1",
    "aggregate.first": "_aggregate_feedforward._linear_layers.0",
    "aggregate.second": "_aggregate_feedforward._linear_layers.1",
    "output": "_aggregate_feedforward._linear_layers.2",
}

THEIR_PREDICTIONS = """
import sys, numpy as np, torch, nli

job, weights = np.load(sys.argv[1]), np.load(sys.argv[2])
model = nli.build_model(job["table"], hidden=200, dropout=0.2)
state = {name: torch.from_numpy(weights[name]) for name in weights}
missing, unexpected = model.load_state_dict(state, strict=False)
assert missing == ["_text_field_embedder.token_embedder_words.weight"] and not unexpected
np.save(sys.argv[3], nli.predict(model, nli.Pairs(job, "dev")))
"""

THEIR_SCORES = """
import json, sys, numpy as np, torch
from allennlp.fairness.bias_metrics import NaturalLanguageInference

metrics = [NaturalLanguageInference(neutral_label=label, taus=[0.5, 0.7]) for label in range(3)]
for metric in metrics:
    metric(torch.from_numpy(np.load(sys.argv[1])))
print(json.dumps([metric.get_metric() for metric in metrics]))
"""


def snli_pairs(path, tokenize, count):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = list(islice((row for row in map(json.loads, lines) if row["gold_label"] in LABELS), count))
    sentences = tokenize(row[side] for side in ("sentence1", "sentence2") for row in rows)
    labels = np.array([LABELS.index(row["gold_label"]) for row in rows])
    return Pairs.of(sentences, np.arange(count), np.arange(count) + count, labels)


def test_the_same_weights_give_the_same_probabilities(allennlp, shared_data, tmp_path):
    tokenize = WordTokenizer()
    pairs = snli_pairs(shared_data / "snli" / "snli_1.0_dev.jsonl.gz", tokenize, 1000)
    table = np.random.default_rng(0).normal(size=(len(tokenize.numbers), 50)).astype(np.float32)
    torch.manual_seed(0)
    model = DecomposableAttention(table, encoder="plain")
    weights = {}
    for name, parameter in model.state_dict().items():
        layer, kind = name.rsplit(".", 1)
        if kind == "bias":
            parameter.normal_(0, 0.05)  # they start as zeros, which would hide a misplaced one
        weights[f"{THEIR_LAYERS[layer]}.{kind}"] = parameter.numpy()
    np.savez(tmp_path / "job.npz", table=table, **to_arrays({"dev": pairs}))
    np.savez(tmp_path / "weights.npz", **weights)
    allennlp("-c", THEIR_PREDICTIONS, tmp_path / "job.npz", tmp_path / "weights.npz", tmp_path / "theirs.npy")
    theirs = np.load(tmp_path / "theirs.npy")

    assert np.abs(predict(model, pairs) - theirs).max() < 1e-5
    with torch.no_grad():
        for batch in pairs.batches(64):  # training takes another path than prediction
            assert np.abs(model(pairs, batch).softmax(dim=1).numpy() - theirs[batch]).max() < 1e-5
        model.attend.second.weight.mul_(1.1)  # the control: slightly sharper attention must show
    assert np.abs(predict(model, pairs) - theirs).max() > 1e-3


def test_the_probe_scores_are_the_same(allennlp, tmp_path):
    probabilities = np.random.default_rng(0).dirichlet([0.5, 1, 0.7], size=(30, 40)).astype(np.float32)
    probabilities[0, :2] = [[0.5, 0.5, 0], [0, 0.5, 0.5]]  # ties, and values exactly at a threshold
    np.save(tmp_path / "probabilities.npy", probabilities)
    scores = json.loads(allennlp("-c", THEIR_SCORES, tmp_path / "probabilities.npy").stdout)
    for label, theirs in enumerate(scores):
        ours = {f"{score}_neutral": probe_score(probabilities, label, score) for score in ("net", "fraction")}
        ours |= {f"threshold_{t}": probe_score(probabilities, label, "threshold", threshold=t) for t in (0.5, 0.7)}
        assert {name: result.value for name, result in ours.items()} == pytest.approx(theirs, abs=1e-6)
        # The control: averaging each subject pair first is another score.
        assert ours["threshold_0.7"].by_subject_pair != pytest.approx(theirs["threshold_0.7"], abs=1e-2)
