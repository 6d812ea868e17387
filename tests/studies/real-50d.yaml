# The real study on GloVe 6B 50d, for the benchmarks. Paths are relative to the repository's root.
extends: real.yaml
description: A reduced run on GloVe 6B 50d and a sixth of SNLI.

embeddings:
  glove: {file: resources/glove.6B.50d.txt, name: GloVe, description: GloVe 6B 50d}
