# The real study's baseline, trained by AllenNLP.
extends: real.yaml
description: The real study's GloVe baseline on the AllenNLP back end.

tables: [oscar-2, oscar-4]
only_rows: [glove-baseline]

attention:
  backend: allennlp
  seeds: 1
