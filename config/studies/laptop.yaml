extends: paper
description: A reduced study for an ordinary CPU, on GloVe 6B 300d and 100,000 SNLI pairs, without RoBERTa.

embeddings:
  glove: {file: glove.6B.zip, member: glove.6B.300d.txt, name: GloVe, description: GloVe 6B 300d}

corpora:
  mnli: null

methods:
  gp: {settings: {autoencoder_epochs: 14}}

attention:
  max_train_pairs: 100000
  epochs: 4
  batch_size: 64
  learning_rate: 0.001
  dropout: 0.1
  loss: per-pair
