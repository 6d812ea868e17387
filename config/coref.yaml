# The coreference model's settings, which a study's `coref.settings` override. They are the defaults of Lee et al. 2017,
# apart from `epochs`, which their configuration leaves open.
epochs: 150
batch_size: 1
max_training_sentences: 50
learning_rate: 0.001
decay_rate: 0.999
decay_steps: 100
clip: 5
lexical_dropout: 0.5
dropout: 0.2
lstm_size: 200
hidden: 150
layers: 2
feature_size: 20
character_size: 8
filter_widths: [3, 4, 5]
filters: 50
max_span_width: 10
mention_ratio: 0.4
max_antecedents: 250
mention_loss: 0  # the weight of a further loss for finding mentions, which a short training needs
seed: 1
