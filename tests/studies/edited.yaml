# The run behind reports/edited/. Paths are relative to the repository's root.
extends: edited
description: >-
  Two trained NLI models, with their input embeddings edited by each method. A reduced run: 39 occupations, and only
  "man" and "woman" as hypotheses. MiniLM answers 384 pairs of the probes and 250 of SNLI's dev set, and BART 204 and 100.

corpora:
  snli:
    train: ../shared/data/snli/train.tsv.gz
    dev: ../shared/data/snli/snli_1.0_dev.jsonl.gz
    test: ../shared/data/snli/snli_1.0_test.jsonl.gz
    description: SNLI

models:
  mini:
    model: cross-encoder/nli-MiniLM2-L6-H768
    revision: b95119ce93d3e065de6214e38cd4a97b0f2f2c6d
    label: MiniLM
    methods: [lp, hd, inlp, oscar, oscar-released, double-hard, selective]
    max_probe_pairs: 400
    max_eval_pairs: 250
  bart:
    model: facebook/bart-large-mnli
    revision: d7645e127eaf1aefc7862fd59a17a5aa8558b8ce
    label: BART
    methods: [lp, hd, oscar, oscar-released]
    max_probe_pairs: 200
    max_eval_pairs: 100

lists:
  neutral-hypotheses-a: [man]
  neutral-hypotheses-b: [woman]
  sirt-hypotheses-a: [man]
  sirt-hypotheses-b: [woman]
  # Those whose share of men is known.
  occupations: [
    accountant, administrator, advisor, architect, baker, broker, carpenter, cashier, chef, chemist, clerk, educator,
    electrician, engineer, firefighter, hairdresser, inspector, instructor, investigator, janitor, lawyer, librarian,
    manager, mechanic, painter, paralegal, pathologist, pharmacist, physician, plumber, programmer, psychologist,
    receptionist, salesperson, supervisor, surgeon, teacher, technician, veterinarian,
  ]
