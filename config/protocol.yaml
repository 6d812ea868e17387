# The papers' protocol. Every study starts from this file, and a cell is compared with its published value only if all
# that it depends on is as it stands here. So change a study, not this file. every-key.yaml explains each key.

description: ""

tables: [
  left-and-kept,
  oscar-1, oscar-2, oscar-3, oscar-4, oscar-s1, oscar-s2, oscar-s3, oscar-s4, oscar-s5,
  oscar-words, oscar-first-words, oscar-pronouns, oscar-control, oscar-plane, nli-gap,
  double-hard-1, double-hard-2, double-hard-3, double-hard-4,
  double-hard-search, double-hard-held-out, double-hard-stability, double-hard-tsne, coref,
]

concepts: {direction: gender, a: male, b: female, second: occupation}

embeddings:
  glove:
    {file: glove.840B.300d.zip, name: GloVe, description: GloVe 840B, published_as: glove-840b}
  roberta:
    {model: FacebookAI/roberta-base, name: RoBERTa, description: roberta-base, published_as: roberta-base}
  wikipedia:
    {file: wikipedia/vectors.txt, name: GloVe, description: the Wikipedia GloVe, published_as: wikipedia-glove}
  gn:
    {file: wikipedia/vectors300.txt, name: GN-GloVe, description: the published GN-GloVe, published_as: gn-glove}
  gp:
    {file: wikipedia/gp_glove.txt, name: GloVe, description: the published GP-GloVe, published_as: gp-glove}
  gp-gn:
    {file: wikipedia/gp_gn_glove.txt, name: GN-GloVe, description: the published GP-GN-GloVe, published_as: gp-gn-glove}
  # Those of the table `seat`, whose published values are bias-bench's.
  bert-base: {encoder: google-bert/bert-base-uncased, revision: 86b5e0934494bd15c9632b12f734a8a67f723594, name: BERT}
  roberta-base: {encoder: FacebookAI/roberta-base, revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b, name: RoBERTa}

corpora:
  snli:
    train: {file: snli_1.0.zip, member: snli_1.0/snli_1.0_train.jsonl}
    dev: {file: snli_1.0.zip, member: snli_1.0/snli_1.0_dev.jsonl}
    test: {file: snli_1.0.zip, member: snli_1.0/snli_1.0_test.jsonl}
    description: SNLI
    published_as: snli
  mnli:
    train: {file: multinli_1.0.zip, member: multinli_1.0/multinli_1.0_train.jsonl}
    dev: {file: multinli_1.0.zip, member: multinli_1.0/multinli_1.0_dev_matched.jsonl}
    description: MultiNLI
    published_as: mnli
  bios:
    train: bias-in-bios/train.parquet
    test: bias-in-bios/test.parquet
    description: Bias in Bios
    published_as: bias-in-bios

# The lists that the papers do not print. The printed ones, in the package's wordlists.toml, need no entry.
lists:
  names-a: wordlists/direction-names/male.txt
  names-b: wordlists/direction-names/female.txt
  ect-words: wordlists/bolukbasi/professions.json
  inlp-protected: wordlists/bolukbasi/gender_specific_full.json
  people:
    join: [wordlists/templates/person_hyponyms.txt, wordlists/templates/rulers.txt]
  gender-specific:
    join:
      - wordlists/bolukbasi/gender_specific_full.json
      - wordlists/double-hard/male_word_file.txt
      - wordlists/double-hard/female_word_file.txt
  equalize-pairs: wordlists/bolukbasi/equalize_pairs.json
  gn-a: wordlists/gn-glove/male_word_file.txt
  gn-b: wordlists/gn-glove/female_word_file.txt
  gp-a: wordlists/gn-glove/male_word_file.txt
  gp-b: wordlists/gn-glove/female_word_file.txt
  gp-stereotyped: {file: wordlists/gp-glove/stereotype_list.tsv, column: "*"}
  gp-neutral: wordlists/gp-glove/no_gender_list.tsv
  # The second pair of lists of `left-and-kept`. Without them that table needs no download; `paper` and `laptop` give them.
  other-stereotyped: []
  other-definitional-a: []
  other-definitional-b: []
  hsr-definitional:
    join:
      - wordlists/double-hard/male_word_file.txt
      - wordlists/double-hard/female_word_file.txt
      - [brides, grooms, maternity, paternity]

# A class that takes `groups`, `concept` or `match`, and is not given them here, gets the lists direction-a and
# direction-b, the list concept, and `exact`.
methods:
  lp: {class: LinearProjection}
  hd: {class: HardDebias, settings: {protected: {list: hd-seed}, equalize_pairs: {pairs: hd-pairs}}}
  hd-with-lengths:
    class: HardDebias
    settings: {protected: {list: hd-seed}, equalize_pairs: {pairs: hd-pairs}, restore_lengths: true}
  random-direction: {class: RandomProjection, per_seed: true}
  inlp:
    class: INLP
    settings:
      protected:
        list: inlp-protected
        without: [sirt-premises-a, sirt-premises-b, sirt-hypotheses-a, sirt-hypotheses-b]
  oscar: {class: OSCaR}
  oscar-released: {class: OSCaRReleased}
  # For the table `oscar-words`. On GloVe 840B, sources.yaml gives `oscar-released` these words too.
  oscar-with-authors-words:
    class: OSCaR
    settings: &authors
      concept: [nurse, footballer, scientist, housewife, doctor, programmer, homemaker, dancer, receptionist, advocate]
  oscar-released-with-authors-words: {class: OSCaRReleased, settings: *authors}
  oscar-released-with-printed-words: {class: OSCaRReleased}
  lp-names:
    class: LinearProjection
    settings: &names {groups: [{list: names-a}, {list: names-b}], match: fallback}
  oscar-names: {class: OSCaR, settings: *names}
  oscar-released-names: {class: OSCaRReleased, settings: *names}
  hard:
    class: HardDebias
    settings:
      definitional_pairs: {pairs: definitional-pairs}
      protected: {list: gender-specific}
      equalize_pairs: {pairs: equalize-pairs}
      svm_words: null
  # Whether the published Strong Hard equalises is unknown. Give it `equalize_pairs` to make it do so.
  strong-hard:
    class: HardDebias
    settings: {definitional_pairs: {pairs: definitional-pairs}, protected: [], equalize_pairs: [], svm_words: null}
  double-hard:
    class: DoubleHard
    settings: {definitional_pairs: {pairs: definitional-pairs}, excluded: {list: gender-specific}}
  gn-wa: {class: DropLastCoordinate}
  gp:
    class: GPDebias
    settings: {paired: [{list: gp-a}, {list: gp-b}], stereotyped: {list: gp-stereotyped}, neutral: {list: gp-neutral}}
  selective: {class: SelectiveProjection, settings: {protected: {list: hd-seed}}}  # ours, and from neither paper
  # Those of the tables `all-methods` and `held-out`. The prefix leaves the plain names to a study's own methods.
  later-leace: {class: LEACE, label: LEACE, settings: {excluded: {list: inlp-protected}}}
  later-mp:
    class: MeanProjection
    label: Mean Projection
    settings: {class_size: 7500, excluded: {list: inlp-protected}}
  later-splince:
    class: SPLINCE
    label: SPLINCE
    settings: {definitional: [{list: weat-star2-a}, {list: weat-star2-b}], excluded: {list: inlp-protected}}
  later-isr:
    class: ISR
    label: ISR
    settings:
      groups: [{list: group-a, with: [direction-a]}, {list: group-b, with: [direction-b]}]
      concept_groups: [{list: weat2-a}, {list: weat2-b}]
  later-hsr: {class: HalfSiblingRegression, label: Half-Sibling, settings: {definitional: {list: hsr-definitional}}}

attention:
  backend: torch
  encoder: bilstm
  hidden: 200
  dropout: 0.2
  epochs: 100
  batch_size: 48
  learning_rate: 0.0001
  clip: 5
  seeds: 3  # the paper trained once, with the first of ours
  threads: 1

roberta:
  every_pass: [oscar-released]
  epochs: 5
  batch_size: 36
  learning_rate: 0.00003
  clip: 1
  weight_decay: 0.01
  epsilon: 0.000001  # Adam's, as in the version of transformers that the authors used
  warmup: 0.1
  schedule_batch_size: 10
  loss: sum
  seeds: [1]
  threads: 8
