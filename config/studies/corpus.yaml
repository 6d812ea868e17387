# The Double-Hard tables on vectors that are trained from the text at resources/corpus, a file or a folder.
# The settings suit a text of about ten million words.
extends: paper
description: >-
  GloVe and GN-GloVe were each trained once on a small text, and the intervals leave that training out.
  It is not the papers' data, so no cell can confirm or refute a published number.

embeddings:
  glove:
    train: &small {text: resources/corpus, split: a-z, min_count: 5, dimensions: 100, epochs: 15, x_max: 10}
  gn:
    train: {<<: *small, gender_neutral: true}

tables: [left-and-kept, oscar-1, double-hard-1, double-hard-2, double-hard-3, double-hard-4]

# A small text lacks most capitals and currencies. Each cell then says how many questions were left.
min_analogy_coverage: 0.33
