# The run behind reports/seeds/: the part of the real study that asks which differences survive another seed.
extends: real.yaml
description: >-
  A reduced run on real data: GloVe 6B 50d and a sixth of SNLI, with four training seeds for each of five rows.
  It is not the papers' data, so no cell can confirm or refute a published number.

tables: [nli-gap, oscar-2, oscar-4]
only_rows: [glove-baseline, glove-placebo, glove-lp, glove-hd-lengths, glove-oscar]

attention:
  seeds: 4
