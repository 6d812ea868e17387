# The run behind reports/real/. Paths are relative to the repository's root.
extends: laptop
description: >-
  A reduced run on the lower-case words of OSCaR's own vectors, without RoBERTa. The NLI models train on a sixth of SNLI,
  with five seeds.

tables: [
  left-and-kept,
  oscar-1, oscar-2, oscar-3, oscar-4, oscar-s1, oscar-s2, oscar-s3, oscar-s4, oscar-s5,
  oscar-words, oscar-first-words, oscar-pronouns, oscar-control, nli-gap,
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
  epochs: 3
  max_probe_pairs: 50000
