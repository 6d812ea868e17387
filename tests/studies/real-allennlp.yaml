# The real study's baseline at the paper's width, trained by AllenNLP. benchmarks/README.md sets it beside ours.
extends: real.yaml
description: The real study's GloVe baseline on the AllenNLP back end.

tables: [oscar-2, oscar-4]
only_rows: [glove-baseline]

attention:
  backend: allennlp
  seeds: 1
