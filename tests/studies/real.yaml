# The run behind reports/real/. Paths are relative to the repository's root.
extends: laptop
description: >-
  A reduced run on OSCaR's own vectors, as far as they are lower-case. The NLI models train on a sixth of SNLI, and
  RoBERTa on 5,000 pairs.

tables: [
  left-and-kept,
  oscar-1, oscar-2, oscar-3, oscar-4, oscar-s1, oscar-s2, oscar-s3, oscar-s4, oscar-s5,
  oscar-words, oscar-first-words, oscar-pronouns, oscar-control, oscar-plane, nli-gap,
  double-hard-1, double-hard-2, double-hard-3, double-hard-4,
  double-hard-search, double-hard-held-out, double-hard-stability, double-hard-tsne, coref,
  all-methods,
]

embeddings:
  glove:
    file: resources/glove.840B.lower.txt
    name: GloVe
    description: 342,918 lower-case words of GloVe 840B
    published_as: glove-840b
    extent: excerpt
  roberta: {model: FacebookAI/roberta-base, name: RoBERTa, description: roberta-base, published_as: roberta-base}

corpora:
  snli:
    train: ../shared/data/snli/train.tsv.gz
    dev: ../shared/data/snli/snli_1.0_dev.jsonl.gz
    test: ../shared/data/snli/snli_1.0_test.jsonl.gz
    description: part of SNLI
  bios: null

mirror: ../shared/data/mirror

attention:
  seeds: 5
  max_probe_pairs: 50000

roberta:
  precision: bf16  # use fp32 on a CPU without AVX-512 BF16, where bf16 is far slower
  max_train_pairs: 5000
  max_eval_pairs: 1000
  max_probe_pairs: 1500
  epochs: 1
  batch_size: 16
  schedule_batch_size: null
  equal_lengths: sum
  threads: 1

coref:
  corpus: ../shared/data/coref/ontogum_conll.tar.gz
  description: OntoGUM (not OntoNotes)
  # A small model that trains in minutes. These were chosen on the dev split, with the undebiased vectors.
  settings:
    epochs: 5
    batch_size: 3
    max_training_sentences: 8
    learning_rate: 0.005
    decay_rate: 0.9
    lexical_dropout: 0.1
    dropout: 0
    lstm_size: 48
    hidden: 64
    layers: 1
    filter_widths: [3]
    filters: 32
    max_span_width: 5
    mention_ratio: 0.25
    max_antecedents: 30
    mention_loss: 1
