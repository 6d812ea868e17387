description: Two trained NLI models, with their input embeddings edited by each method. Nothing is trained.

tables: [edited]

models:
  mini:
    model: cross-encoder/nli-MiniLM2-L6-H768
    revision: b95119ce93d3e065de6214e38cd4a97b0f2f2c6d
    label: MiniLM
    methods: &methods [lp, hd, inlp, oscar, oscar-released, double-hard, selective]
    max_eval_pairs: 500
  bart:
    model: facebook/bart-large-mnli
    revision: d7645e127eaf1aefc7862fd59a17a5aa8558b8ce
    label: BART
    methods: *methods
    max_eval_pairs: 500

# As in `debiaslab probe`, printed lists stand in for those that would need a download.
lists:
  people: []
  inlp-protected: &definitional {printed: [hd-seed, weat-star2-a, weat-star2-b]}
  gender-specific: *definitional
