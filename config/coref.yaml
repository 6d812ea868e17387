# The coreference model's settings, which a study's `coref.settings` override. They are the defaults of Lee et al. 2017,
# apart from `epochs`, which their configuration leaves open, and `feature_size`. The best epoch on dev is kept.
# Unlike their code, the model has no speaker or genre features and no second set of vectors, and its LSTM reads across
# the ends of sentences. Word vectors are frozen and scaled to unit length, and a word without one gets zeros.
epochs: 150
batch_size: 1  # pieces in one update
max_training_sentences: 50  # the length of the pieces into which documents are cut
learning_rate: 0.001  # of Adam
decay_rate: 0.999  # the factor on the rate ...
decay_steps: 100  # ... after every so many updates
clip: 5
lexical_dropout: 0.5  # on tokens
dropout: 0.2  # in the feed-forward networks
lstm_size: 200  # in each direction
hidden: 150  # the width and depth of the feed-forward networks
layers: 2
feature_size: 20  # of the embeddings of width and distance
character_size: 8  # this and the next two are the character CNN's
filter_widths: [3, 4, 5]
filters: 50
max_span_width: 10  # a wider gold mention counts as missed
mention_ratio: 0.4  # spans kept for each token; a document too short to keep one is left out
max_antecedents: 250
# The weight of a further loss for finding mentions. A short training needs it, because the 2017 objective teaches only
# the spans that survive pruning.
mention_loss: 0
seed: 1
