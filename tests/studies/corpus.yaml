# The run behind reports/corpus/. Paths are relative to the repository's root.
extends: corpus
description: >-
  A reduced run on the 100 novels of LitBank (Bamman, Lewke and Mansoor 2020), which have 11 million words. GloVe and
  GN-GloVe were each trained once, and the intervals leave that training out.

embeddings:
  glove:
    description: GloVe trained on the novels
    train: &small
      text: ../shared/data/corpus/litbank-novels.txt.bz2
      split: a-z
      min_count: 5
      dimensions: 100
      epochs: 15
      x_max: 10
  gn:
    description: GN-GloVe trained on the novels
    train: {<<: *small, gender_neutral: true}

mirror: ../shared/data/mirror
