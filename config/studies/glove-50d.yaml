# The intrinsic tables of reports/real/, from downloads: snakemake --cores 2 intrinsic --config study=glove-50d
extends: laptop
description: A reduced study on GloVe 6B 50d and 100,000 SNLI pairs, without RoBERTa.

embeddings:
  glove: {file: glove.6B.zip, member: glove.6B.50d.txt, name: GloVe, description: GloVe 6B 50d}

methods:
  gp: {settings: {autoencoder_epochs: 314}}
