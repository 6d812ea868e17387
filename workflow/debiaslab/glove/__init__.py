"""Train GloVe and GN-GloVe from text: its words, their co-occurrences, and the vectors."""
