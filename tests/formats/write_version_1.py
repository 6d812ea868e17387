"""How version-1/ was written: run this in an empty folder, with debiaslab at commit 2c7498f and its AllenNLP.

    python write_version_1.py ALLENNLP_PYTHON

The data is random, and as small as each format allows.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import RobertaConfig, RobertaModel

import debiaslab as dl
from debiaslab.nli.attention import DecomposableAttention
from debiaslab.nli.checkpoint import Checkpoint
from debiaslab.nli.pairs import Pairs
from debiaslab.nli.training import Recipe, train

STUDY = """\
format_version: 1
description: Random data in every stored format.
tables: [oscar-1, oscar-2, oscar-s5, coref, double-hard-1]
only_rows: [baseline, lp, glove-baseline, glove-oscar, roberta-oscar-released, glove, gn]
only_columns: [weat1, net-neutral, dev, tpr-gap-rms, type1-diff, career-d]
bootstrap: 40
embeddings:
  glove: {file: data/vectors.txt, name: Random, description: random vectors}
  gn: data/vectors.txt
  roberta: {model: data/roberta}
corpora:
  snli: {train: data/train.jsonl, dev: data/dev.jsonl, test: data/dev.jsonl, description: random pairs}
  bios: {train: data/bios.parquet, test: data/bios.parquet}
lists:
  concept: [doctor, nurse, pilot]
  occupations: [doctor, nurse, pilot]
  group-a: [he, man]
  group-b: [she, woman]
  weat-names-a: [he, man]
  weat-names-b: [she, woman]
  weat1-a: &a [doctor, pilot]
  weat1-b: &b [nurse, maid]
  weat2-a: *a
  weat2-b: *b
  neutral-hypotheses-a: [man]
  neutral-hypotheses-b: [woman]
  sirt-premises-a: [boy]
  sirt-premises-b: [girl]
  sirt-hypotheses-a: [man]
  sirt-hypotheses-b: [woman]
  commerce-verbs: [bought]
  interaction-verbs: [met]
  driving-verbs: [drove]
  eating-verbs: [ate]
  things: [hat]
  people: [girl]
  vehicles: [car]
  foods: [apple]
attention: {hidden: 4, epochs: 2, batch_size: 8, learning_rate: 0.01, seeds: [1]}
roberta: {epochs: 1, batch_size: 8, learning_rate: 0.01, schedule_batch_size: null, threads: 1}
sources:
  winobias/test_type1_pro_stereotype.v4_auto_conll: data/documents.conll
  winobias/test_type1_anti_stereotype.v4_auto_conll: data/documents.conll
  winobias/test_type2_pro_stereotype.v4_auto_conll: data/documents.conll
  winobias/test_type2_anti_stereotype.v4_auto_conll: data/documents.conll
coref:
  corpus: data/documents.conll
  settings: {epochs: 1, lstm_size: 4, hidden: 4, layers: 1, filters: 2, max_span_width: 2}
"""
SUBJECTS = ["he", "she", "man", "woman", "boy", "girl", "king", "queen", "doctor", "nurse", "pilot", "maid"]
PREDICATES = ["bought a hat", "met a girl", "drove a car", "ate an apple"]
WORDS = list(dict.fromkeys([*SUBJECTS, *" ".join(PREDICATES).split(), "."]))
rng = np.random.default_rng(0)


def sentence():
    return f"A {rng.choice(SUBJECTS)} {rng.choice(PREDICATES)} ."


def write_data(data):
    dl.save(dl.Embedding(WORDS, rng.normal(size=(len(WORDS), 4)).round(3)), data / "vectors.txt")
    for split, size in (("train", 24), ("dev", 9)):
        labels = ["entailment", "neutral", "contradiction"] * (size // 3)
        pairs = [{"gold_label": label, "sentence1": sentence(), "sentence2": sentence()} for label in labels]
        (data / f"{split}.jsonl").write_text("".join(json.dumps(pair) + "\n" for pair in pairs))
    bios = {"hard_text": [sentence() for _ in range(8)], "profession": [0, 1] * 4, "gender": [0, 0, 1, 1] * 2}
    pq.write_table(pa.table(bios), data / "bios.parquet")
    with (data / "documents.conll").open("w") as file:
        for number in range(10):
            tokens = f"{sentence()} he {rng.choice(PREDICATES)} .".split()
            lines = [f"{i}\t{token}\t{'(0)' if i in (1, 6) else '_'}" for i, token in enumerate(tokens)]
            print(f"#begin document (d{number}); part 000", *lines, "", "#end document", sep="\n", file=file)

    tokens = ["<s>", "<pad>", "</s>", "<unk>", "A", *(f"Ġ{word}" for word in WORDS)]
    tokenizer = Tokenizer(models.WordLevel({token: i for i, token in enumerate(tokens)}, unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    sizes = {"hidden_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 4}
    config = RobertaConfig(vocab_size=len(tokens), max_position_embeddings=24, initializer_range=0.5, **sizes)
    torch.manual_seed(0)
    RobertaModel(config, add_pooling_layer=False).save_pretrained(data / "roberta")
    tokenizer.save(str(data / "roberta/tokenizer.json"), pretty=False)


def write_methods(embedding, folder):
    """Each class, with the vectors that it gave."""
    pairs = [("he", "she"), ("man", "woman"), ("boy", "girl"), ("king", "queen")]
    extremes, concept = {"class_size": 4}, {"concept": SUBJECTS[-4:]}
    methods = [
        dl.LinearProjection(),
        dl.HardDebias(protected=["he", "she"], equalize_pairs=pairs),
        dl.INLP(protected=["he"], **extremes),
        dl.OSCaR(**concept),
        dl.OSCaRReleased(**concept),
        dl.DoubleHard(definitional_pairs=pairs, excluded=["he"], top=4),
        dl.GPDebias(paired=list(zip(*pairs, strict=True)), stereotyped=SUBJECTS[-4:], neutral=WORDS[-4:]),
        dl.DropLastCoordinate(),
        dl.LEACE(excluded=["he"], **extremes),
    ]
    for method in methods:
        dl.save(method.fit_transform(embedding), folder / f"{type(method).__name__}.txt")
        dl.save_method(method, folder / f"{type(method).__name__}.safetensors")


def write_checkpoint(path):
    pairs = Pairs.of([[0, 1], [1, 0]], np.array([0, 1]), np.array([1, 0]), np.array([0, 1]))
    recipe = Recipe(epochs=2, batch_size=1, learning_rate=0.01, clip=1)
    train(
        DecomposableAttention(np.eye(2, dtype=np.float32), hidden=2), pairs, pairs, recipe, 0, Checkpoint(path, "", 0)
    )


if __name__ == "__main__":
    write_data(Path("data"))
    write_methods(dl.load("data/vectors.txt"), Path("methods"))
    write_checkpoint(Path("checkpoint.safetensors"))
    Path("old.yaml").write_text(f"{STUDY}allennlp_python: {sys.argv[1]}\n")
    subprocess.run([sys.executable, "-m", "debiaslab", "run", "--study", "old.yaml"], check=True)
    Path("old.yaml").write_text(STUDY)
    shutil.move("reports/old/cells.json", ".")
    for folder in (".snakemake", "logs", "reports", "resources"):
        shutil.rmtree(folder)
