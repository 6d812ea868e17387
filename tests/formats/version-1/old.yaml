format_version: 1
description: Random data in every stored format.
tables: [oscar-1, oscar-2, oscar-s5, coref, double-hard-1]
only_rows: [baseline, lp, glove-baseline, glove-oscar, roberta-oscar-released, glove, gn]
only_columns: [weat1, net-neutral, dev, tpr-gap-rms, type1-diff, career-d]
bootstrap: 40
embeddings:
  glove: {file: data/vectors.txt, name: Random, description: random vectors}
  gn: data/vectors.txt
  roberta: {model: data/roberta}
corpora:
  snli: {train: data/train.jsonl, dev: data/dev.jsonl, test: data/dev.jsonl, description: random pairs}
  bios: {train: data/bios.parquet, test: data/bios.parquet}
lists:
  concept: [doctor, nurse, pilot]
  occupations: [doctor, nurse, pilot]
  group-a: [he, man]
  group-b: [she, woman]
  weat-names-a: [he, man]
  weat-names-b: [she, woman]
  weat1-a: &a [doctor, pilot]
  weat1-b: &b [nurse, maid]
  weat2-a: *a
  weat2-b: *b
  neutral-hypotheses-a: [man]
  neutral-hypotheses-b: [woman]
  sirt-premises-a: [boy]
  sirt-premises-b: [girl]
  sirt-hypotheses-a: [man]
  sirt-hypotheses-b: [woman]
  commerce-verbs: [bought]
  interaction-verbs: [met]
  driving-verbs: [drove]
  eating-verbs: [ate]
  things: [hat]
  people: [girl]
  vehicles: [car]
  foods: [apple]
attention: {hidden: 4, epochs: 2, batch_size: 8, learning_rate: 0.01, seeds: [1]}
roberta: {epochs: 1, batch_size: 8, learning_rate: 0.01, schedule_batch_size: null, threads: 1}
sources:
  winobias/test_type1_pro_stereotype.v4_auto_conll: data/documents.conll
  winobias/test_type1_anti_stereotype.v4_auto_conll: data/documents.conll
  winobias/test_type2_pro_stereotype.v4_auto_conll: data/documents.conll
  winobias/test_type2_anti_stereotype.v4_auto_conll: data/documents.conll
coref:
  corpus: data/documents.conll
  settings: {epochs: 1, lstm_size: 4, hidden: 4, layers: 1, filters: 2, max_span_width: 2}
