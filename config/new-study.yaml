# A debiaslab study. Whatever it does not say comes from the study that it extends. Paths start from the working folder.
# config/every-key.yaml, in debiaslab's repository, explains all keys.
format_version: 1
extends: laptop  # or paper, toy, or another file
description: ""  # one sentence for the captions: which data, and why

embeddings:
  # The static vectors under test, whatever their kind: GloVe, word2vec or fastText, compressed or not.
  glove: {file: glove.6B.zip, member: glove.6B.300d.txt, name: GloVe, description: GloVe 6B 300d}
  # roberta: {model: FacebookAI/roberta-base, name: RoBERTa}  # adds the RoBERTa rows; wants a GPU

# Each further method becomes a row of the tables.
# methods:
#   leace: {class: LEACE}
#   mine: {class: "my_module:MyMethod", label: Mine, sweep: {strength: [0.25, 0.5]}}
#   theirs: {vectors: debiased-elsewhere.txt}

# Tables for your own paper, with one method tested against the others.
# style: plain
# focus: leace

# Fewer tables or rows.
# tables: [oscar-1, oscar-2, oscar-3, oscar-4]
# omit_rows: [inlp, glove-inlp]

# Other words, written here or in a file. `debiaslab inspect FILE` shows which of the default ones your vectors have.
# lists:
#   direction-a: [he, him]
#   direction-b: [she, her]
#   occupations: my-occupations.txt

# The NLI models' budget. Only with several seeds can a difference between trained rows be called real.
# attention:
#   epochs: 4
#   max_train_pairs: 100000
#   max_probe_pairs: 50000
#   seeds: 5
