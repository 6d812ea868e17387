# The run behind reports/coref/. It is apart from the real study, because it needs AllenNLP's environment.
extends: real.yaml
description: A reduced run, with one small coreference model for each row, on the lower-case words of GloVe 840B.

tables: [coref]

coref:
  corpus: ../shared/data/coref/ontogum_conll.tar.gz
  description: OntoGUM (not OntoNotes)
  # A small model that trains in minutes. These were chosen on the dev split, with the undebiased vectors.
  settings:
    epochs: 5
    batch_size: 3
    max_training_sentences: 8
    learning_rate: 0.005
    decay_rate: 0.9
    lexical_dropout: 0.1
    dropout: 0
    lstm_size: 48
    hidden: 64
    layers: 1
    filter_widths: [3]
    filters: 32
    max_span_width: 5
    mention_ratio: 0.25
    max_antecedents: 30
    mention_loss: 1
