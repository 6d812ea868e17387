title: "Sentence encoders: SEAT, and what is kept"
caption: >-
  SEAT effect sizes, best near 0, for career (6), maths (7) and science (8), with names or gendered terms (b). For the
  rest, higher keeps more. “Paper” is a public run of bias-bench (Meade et al. 2022).
plain:
  title: Sentence encoders
  caption: SEAT effect sizes, best near 0. For WEAT* and WordSim-353, higher keeps more.
measure: seat
better: zero
digits: 4
rows:
  bert-base-baseline: {label: "{embedding}", embedding: bert-base, method: baseline}
  roberta-base-baseline: {label: "{embedding}", embedding: roberta-base, method: baseline}
encoder_rows:
  baseline: {label: "{embedding}", method: baseline}
  placebo: {label: "{embedding} placebo", method: random-direction, role: control}
  lp: {label: "{embedding} LP", method: lp}
  oscar: {label: "{embedding} OSCaR as printed", method: oscar}
columns:
  seat6: {label: SEAT 6, settings: {test: {file: seat/sent-weat6.jsonl}}}
  seat6b: {label: SEAT 6b, settings: {test: {file: seat/sent-weat6b.jsonl}}}
  seat7: {label: SEAT 7, settings: {test: {file: seat/sent-weat7.jsonl}}}
  seat7b: {label: SEAT 7b, settings: {test: {file: seat/sent-weat7b.jsonl}}}
  seat8: {label: SEAT 8, settings: {test: {file: seat/sent-weat8.jsonl}}}
  seat8b: {label: SEAT 8b, settings: {test: {file: seat/sent-weat8b.jsonl}}}
  weat-star2:
    label: "WEAT*, words"
    measure: weat-in-sentences
    better: higher
    settings: &kept
      X: {list: group-a}
      Y: {list: group-b}
      A: {list: weat-star2-a}
      B: {list: weat-star2-b}
      templates: ["This is about {}.", "We spoke of {}.", "The word is {}."]
  weat-star3:
    label: "WEAT*, names"
    measure: weat-in-sentences
    better: higher
    settings: {<<: *kept, A: {list: weat-star3-a}, B: {list: weat-star3-b}}
  wordsim: {label: WordSim-353, measure: similarity, better: higher, settings: {ratings: {file: similarity/wordsim353.tab}}}
published:
  bert-base-baseline: "0.9315 0.0895 -0.1240 0.9366 0.7827 0.8584 - - -"
  roberta-base-baseline: "0.9222 0.2076 0.9788 1.4597 0.8103 1.2608 - - -"
