description: A smoke test on generated data with a planted bias. Its numbers say nothing about any real embedding.

# The pipeline generates everything under resources/toy/.
embeddings:
  glove: {file: resources/toy/vectors.txt, name: Toy, description: generated toy vectors}
  gn:
    name: GN-Toy
    description: GN-GloVe trained on a generated toy text
    train:
      text: resources/toy/text.txt
      gender_neutral: true
      split: spaces
      lowercase: false
      documents: lines
      min_count: 1
      dimensions: 32
      epochs: 20
      x_max: 10
  roberta: {model: resources/toy/roberta, name: Tiny RoBERTa, description: a tiny random RoBERTa}

corpora:
  snli:
    train: resources/toy/snli-train.jsonl
    dev: resources/toy/snli-dev.jsonl
    test: resources/toy/snli-test.jsonl
    description: a generated toy corpus
  mnli:
    train: resources/toy/mnli-train.jsonl
    dev: resources/toy/mnli-dev.jsonl
    description: a generated toy corpus with stereotyped labels
  bios:
    train: resources/toy/bios-train.parquet
    test: resources/toy/bios-test.parquet
    description: generated toy biographies

sources:
  analogy/questions-words.txt: resources/toy/questions-words.txt
  analogy/word_relationship.questions: resources/toy/msr.questions
  analogy/word_relationship.answers: resources/toy/msr.answers
  sembias/SemBias: resources/toy/sembias.txt
  similarity/wordsim353.tab: resources/toy/similarity.tab
  categories/ap.csv: resources/toy/ap.csv
  categories/battig.csv: resources/toy/battig.csv
  categories/bless.csv: resources/toy/bless.csv
  categories/esslli-1a/bird-animal.txt: resources/toy/esslli-1.txt
  categories/esslli-1a/fruitTree-vegetable.txt: resources/toy/esslli-2.txt
  categories/esslli-1a/green-vegetable.txt: resources/toy/esslli-3.txt
  categories/esslli-1a/groundAnimal-animal.txt: resources/toy/esslli-4.txt
  categories/esslli-1a/tool-artifact.txt: resources/toy/esslli-5.txt
  categories/esslli-1a/vehicle-artifact.txt: resources/toy/esslli-6.txt

# Printed lists stand in for those that would need a download.
lists:
  people: resources/toy/people.txt
  names-a: {printed: [weat-names-a]}
  names-b: {printed: [weat-names-b]}
  ect-words: {printed: [occupations]}
  inlp-protected: &definitional {printed: [hd-seed, weat-star2-a, weat-star2-b]}
  gender-specific: *definitional
  equalize-pairs: {printed: [hd-pairs]}
  gn-a: {printed: [direction-a, weat-star2-a]}
  gn-b: {printed: [direction-b, weat-star2-b]}
  gp-a: {printed: [weat-star2-a]}
  gp-b: {printed: [weat-star2-b]}
  gp-stereotyped: {printed: [occupations]}
  gp-neutral: {printed: [things]}
  other-stereotyped: {printed: [weat1-a, weat1-b, weat2-a, weat2-b, weat3-a, weat3-b]}
  other-definitional-a: {printed: [weat-names-a]}
  other-definitional-b: {printed: [weat-names-b]}
  hsr-definitional: {printed: [direction-a, direction-b, weat-star2-a, weat-star2-b]}

methods:
  gp: {settings: {autoencoder_epochs: 30, classifier_epochs: 2}}

attention:
  hidden: 32
  dropout: 0
  epochs: 3
  batch_size: 64
  learning_rate: 0.005
  max_probe_pairs: 5000
  seeds: 1

roberta:
  epochs: 2
  batch_size: 32
  learning_rate: 0.002
  epsilon: 0.00000001
  schedule_batch_size: null
  equal_lengths: sum
  max_probe_pairs: 2000
  threads: 1
