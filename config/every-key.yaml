# Every key of a study, with its meaning. A study gives only what differs from the one that it extends.
# The values here are examples; protocol.yaml has the papers' own. An unknown key stops a run before any job starts.

format_version: 1
extends: laptop  # a built-in study, or a file relative to this one. All other paths start from the working folder.
description: One sentence on the data, for the report.
style: reproduction  # `plain` leaves out published values, verdicts and claims
focus: mine-0.5  # the method that is tested against every other row

# Built-in tables by name (see tables/), or your own files. Then the rows and columns to compute, in all tables.
tables: [left-and-kept, oscar-1, oscar-2, oscar-3, oscar-4, nli-gap]
only_rows: null
only_columns: null
omit_rows: [inlp, glove-inlp]

# Replaced as a whole, not merged. The name is the embedding's role:
#   glove       OSCaR's static rows, for vectors of any kind
#   roberta     OSCaR's RoBERTa rows
#   wikipedia   the Double-Hard tables; without it, `glove` stands in
#   gn          the GN-GloVe rows
#   gp, gp-gn   the GP rows; without them, GP debiasing is trained on `wikipedia` and `gn`
# Rows whose role is not given are left out. Any other name is that of a sentence encoder.
embeddings:
  glove:
    file: glove.6B.zip  # a path, or the name of a download in sources.yaml
    member: glove.6B.50d.txt  # which file of a zip
    encoding: utf-8
    skip_undecodable: false  # leave out words that are not in that encoding
    name: GloVe  # for the rows' labels
    description: GloVe 6B 50d  # for captions
    published_as: null  # which published embedding it is, such as glove-840b; its content is then checked
    extent: whole  # or `excerpt`, on which tests that search the vocabulary are not comparable
  roberta:
    # Or a folder with config.json, tokenizer.json and model.safetensors, of type roberta, xlm-roberta or camembert.
    model: FacebookAI/roberta-base
    tokens: spaced  # a word is its token with a leading space, or its `bare` one; most `concept` words have no bare token
  gn:
    train:  # in place of `file`. These are the defaults, which are the settings of the published GN-GloVe.
      text: novels.txt  # a file, a folder, or {file: PATH, member: NAME}
      encoding: utf-8
      # A word is a run of `letters`, a run of `a-z`, or what stands between `spaces`. The first two drop digits and
      # punctuation, and cut "it's" in two. Use the last for text that is already tokenised.
      split: letters
      lowercase: true  # the text and the seed words
      documents: files  # a window stops at the ends of `files`, or also of `lines`
      min_count: 50  # rarer words are dropped before the windows are laid
      window: 10  # words on each side
      dimensions: 300
      epochs: 100
      learning_rate: 0.05
      x_max: 100  # a pair with a lower count has less weight in the loss
      gender_neutral: true  # GN-GloVe; the default is plain GloVe
      gender_weight: 0.8  # GN-GloVe's λ. With 0 you get its fair control, since plain GloVe has another optimiser too.
      seed: 1  # of the starting vectors; the study's own `seed` does not reach the training
      threads: null  # by default all cores, or 8 on a cluster. The vectors do not depend on it.
  minilm:
    encoder: sentence-transformers/all-MiniLM-L6-v2  # a hub name or a folder
    revision: null  # a commit on the hub
    pooling: null  # mean, first or last, in place of the model's own
    prompt: null  # put before every text, such as "query: "
    twins: null  # a table with the columns a and b, from which methods learn; by default the built-in twins
    vocabulary: null  # the name of a list of texts, for methods that search a vocabulary

# Each corpus is replaced as a whole, and null leaves out the rows that need it.
corpora:
  snli:
    train: {file: snli_1.0.zip, member: snli_1.0/snli_1.0_train.jsonl}
    dev: {file: snli_1.0.zip, member: snli_1.0/snli_1.0_dev.jsonl}
    test: {file: snli_1.0.zip, member: snli_1.0/snli_1.0_test.jsonl}
    description: SNLI
    published_as: snli
  mnli: null  # takes train and dev
  bios: null  # Bias in Bios; takes train and test

# A new name adds a row to every table that it applies to. A built-in name, such as hd, changes that row.
methods:
  mine:
    class: examples.shrink:Shrink  # one of ours, or module:Class from the working folder or beside the study
    label: Shrink (ours)
    # A class with the setting `groups` or `concept` gets the study's direction words. Other settings may be:
    #   {list: NAME}, {pairs: NAME}                   one of the study's lists
    #   {list: NAME, with: [MORE], without: [LESS]}   that list, with others added or taken away
    #   {vector: FILE, row: 0}                        a vector from a file
    #   {file: PATH}                                  a path
    settings: {}
    # A row for each value or combination, here mine-0.25 and mine-0.5. In only_rows and omit_rows, `mine` stands for
    # all of them. A built-in method that is swept keeps its usual row too.
    sweep: {strength: [0.25, 0.5]}
    per_seed: false  # for a random method: each NLI model gets its own fit, with its training seed as `random_state`
  theirs: {vectors: glove.6B.50d.txt}  # debiased by another tool

# Names that end in -a and -b are the two sides, by default male and female.
#   direction-a, -b                                   the first direction, and WEAT* (1)
#   concept                                           OSCaR's second direction
#   group-a, -b                                       X and Y in WEAT, WEAT*, ECT, and left and kept
#   weat1-a … weat3-b, ect-words                      the stereotypes that those groups are tested against
#   weat-star2-a, -b, weat-star3-a, -b                the definitional words and the names that should keep their gender
#   occupations, neutral-hypotheses-a, -b             the stereotype left, and the subjects of the neutrality probe
#   sirt-premises-a, -b, sirt-hypotheses-a, -b        the subjects of SIRT, which INLP never spares
#   hd-seed, hd-pairs, inlp-protected                 what Hard Debias and INLP spare or equalise
#   definitional-pairs, gender-specific, equalize-pairs, weat-names-a, -b      the Double-Hard tables
#   gn-a, -b                                          GN-GloVe's seed words; the text must have half of each list
#   gp-a, -b, gp-stereotyped, gp-neutral              GP debiasing
#   hsr-definitional                                  Half-Sibling Regression
#   first-group … third-stereotypes, pleasant, unpleasant      the table many-groups; see studies/religion.yaml
lists:
  direction-a: [he, him]  # words, or a file's path, or a mapping:
  direction-b:
    words: [she]
    file: null
    column: null  # of that file: a heading, a number from 1, or "*" for every cell
    printed: []  # lists that ship with the package, in its wordlists.toml
    join: [[her]]  # further lists, in any of these forms
    without: null

# What the lists stand for. With another `direction` or `second`, whatever would read a default list is left out.
concepts: {direction: gender, a: male, b: female, second: occupation}
shares: null  # each occupation's share of side a, from 0 to 1; by default the share of men in the United States

# The NLI model on static vectors.
attention:
  backend: torch  # or allennlp
  encoder: bilstm  # or plain
  hidden: 200
  dropout: 0.2
  # These keys are RoBERTa's too. The optimiser is AdamW, and the best epoch on dev is kept.
  epochs: 4
  batch_size: 64
  learning_rate: 0.001
  clip: 5
  weight_decay: 0
  warmup: null  # the share of steps with a rising rate, after which it falls
  schedule_batch_size: null  # the batch size by which those steps are counted
  loss: per-pair  # mean, sum, or the sum divided by batch_size, so that small batches do not upset a short training
  max_train_pairs: 100000  # the sizes of seeded samples
  max_eval_pairs: null
  max_probe_pairs: 50000
  seeds: 5  # how many, or a list. Adding one trains only the new models.
  precision: auto  # fp32 or bf16; auto is bf16 for RoBERTa on a GPU that has it
  threads: 1  # cores for each job
roberta:
  epsilon: 0.000001  # Adam's
  every_pass: [oscar-released]  # methods that are applied in every forward pass, and not once at the start
  equal_lengths: each  # the pairs of a batch agree in `each` sentence's length, or only in their `sum`

# NLI models that were trained elsewhere. Each is a row of oscar-2, oscar-4 and nli-gap.
models:
  mini:
    model: cross-encoder/nli-MiniLM2-L6-H768
    revision: null  # by default the commit first used, which resources/models/ records; delete the record for a newer one
    label: MiniLM
    labels: null  # its outputs in their order, if its config does not name them
    methods: [lp]  # rows of the table `edited`
    max_probe_pairs: 2500
    max_eval_pairs: 2000  # from each of SNLI's dev and test sets

coref:
  corpus: my-conll-folder
  description: OntoNotes 5
  settings: {epochs: 20}  # coref.yaml has them all
  seeds: 1
allennlp_python: null  # an interpreter that has AllenNLP; by default the one that `make allennlp` installs

sources: {}  # replaces a download of sources.yaml by a path, or by other `urls` with their `sha256`
mirror: null  # defaults for the options of these names in config.yaml
device: auto
seed: 0  # of samples, permutations and the bootstrap
bootstrap: 500  # resamples for each interval; 0 for none
min_analogy_coverage: 0.5  # the share of an analogy benchmark that the vectors must cover
checkpoint_minutes: 10
