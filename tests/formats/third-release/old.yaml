format_version: 1
description: Random data in every stored format.
tables:
- oscar-1
- oscar-2
only_rows:
- lp
- glove-shrink
only_columns:
- weat1
- dev
bootstrap: 40
embeddings:
  glove:
    file: data/vectors.txt
    name: Random
    description: random vectors
  gn: data/vectors.txt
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
  weat1-a: &id001
  - doctor
  - pilot
  weat1-b: &id002
  - nurse
  - maid
  weat2-a: *id001
  weat2-b: *id002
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
sources: {}
coref: null
methods:
  shrink: shrink:Shrink
