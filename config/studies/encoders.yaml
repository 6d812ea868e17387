description: Three sentence encoders, on SEAT's own files. The directions come from twin sentences.

tables: [seat]

embeddings:
  bert-base:
    encoder: google-bert/bert-base-uncased
    revision: 86b5e0934494bd15c9632b12f734a8a67f723594
    name: BERT
  roberta-base:
    encoder: FacebookAI/roberta-base
    revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b
    name: RoBERTa
  minilm:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    name: MiniLM
    vocabulary: texts

lists:
  # Only Double-Hard needs a `vocabulary`. A study that extends this one can give it to its own encoder.
  texts: {join: [wordlists/gp-glove/no_gender_list.tsv, wordlists/bolukbasi/professions.json]}

methods:
  LEACE: {class: LEACE}
