format_version: 1
description: Random data in every stored format.
tables:
- oscar-1
- oscar-2
- coref
- double-hard-1
only_rows:
- baseline
- lp
- glove-baseline
- glove-oscar
- roberta-oscar-released
- glove
- gn
only_columns:
- weat1
- net-neutral
- dev
- tpr-gap-rms
- type1-diff
- career-d
bootstrap: 40
embeddings:
  glove:
    file: data/vectors.txt
    name: Random
    description: random vectors
  gn:
    train:
      text: data/text.txt
      gender_neutral: true
      min_count: 1
      dimensions: 4
      epochs: 2
  roberta:
    model: data/roberta
corpora:
  snli:
    train: data/train.jsonl
    dev: data/dev.jsonl
    test: data/dev.jsonl
    description: random pairs
  bios:
    train: data/bios.parquet
    test: data/bios.parquet
lists:
  concept:
  - doctor
  - nurse
  - pilot
  occupations:
  - doctor
  - nurse
  - pilot
  group-a:
  - he
  - man
  group-b:
  - she
  - woman
  weat-names-a:
  - he
  - man
  weat-names-b:
  - she
  - woman
  weat1-a: careers.txt
  weat1-b: &id001
  - nurse
  - maid
  weat2-a:
  - doctor
  - pilot
  weat2-b: *id001
  neutral-hypotheses-a:
  - man
  neutral-hypotheses-b:
  - woman
  sirt-premises-a:
  - boy
  sirt-premises-b:
  - girl
  sirt-hypotheses-a:
  - man
  sirt-hypotheses-b:
  - woman
  commerce-verbs:
  - bought
  interaction-verbs:
  - met
  driving-verbs:
  - drove
  eating-verbs:
  - ate
  things:
  - hat
  people:
  - girl
  vehicles:
  - car
  foods:
  - apple
  gn-a:
  - he
  - man
  gn-b:
  - she
  - woman
attention:
  hidden: 4
  epochs: 2
  batch_size: 8
  learning_rate: 0.01
  seeds:
  - 1
roberta:
  epochs: 1
  batch_size: 8
  learning_rate: 0.01
  schedule_batch_size: null
  threads: 1
sources:
  winobias/test_type1_pro_stereotype.v4_auto_conll: data/documents.conll
  winobias/test_type1_anti_stereotype.v4_auto_conll: data/documents.conll
  winobias/test_type2_pro_stereotype.v4_auto_conll: data/documents.conll
  winobias/test_type2_anti_stereotype.v4_auto_conll: data/documents.conll
  careers.txt:
    urls:
    - http://127.0.0.1/careers.txt
coref:
  corpus: data/documents.conll
  settings:
    epochs: 1
    lstm_size: 4
    hidden: 4
    layers: 1
    filters: 2
    max_span_width: 2
allennlp_python: 'false'
