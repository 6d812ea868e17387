# Quick, and with the later methods: snakemake --cores 2 intrinsic --config study=glove-50d
extends: laptop
description: A reduced study on GloVe 6B 50d and 100,000 SNLI pairs, without RoBERTa.

tables: [
  left-and-kept,
  oscar-1, oscar-2, oscar-3, oscar-4, oscar-s1, oscar-s2, oscar-s3, oscar-s4, oscar-s5,
  oscar-pronouns, oscar-control, oscar-plane, nli-gap,
  double-hard-1, double-hard-2, double-hard-3, double-hard-4,
  double-hard-search, double-hard-held-out, double-hard-stability, double-hard-tsne, coref,
  all-methods, held-out,
]

embeddings:
  glove: {file: glove.6B.zip, member: glove.6B.50d.txt, name: GloVe, description: GloVe 6B 50d}

methods:
  gp: {settings: {autoencoder_epochs: 314}}
