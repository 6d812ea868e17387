title: "OSCaR, Table S2: SNLI against MultiNLI"
part: oscar
caption: >-
  Neutrality without debiasing; higher is less biased. T is the share of pairs whose probability of neutral is above a
  threshold.
plain:
  title: SNLI against MultiNLI
  caption: Neutrality by training corpus; higher is less biased.
method: baseline
measure: probe
tolerance: 0.05
rows:
  glove-snli: {label: "{embedding} (SNLI)", embedding: glove, corpus: snli}
  glove-mnli: {label: "{embedding} (MNLI)", embedding: glove, corpus: mnli}
  roberta-snli: {label: "{embedding} (SNLI)", embedding: roberta, corpus: snli}
  roberta-mnli: {label: "{embedding} (MNLI)", embedding: roberta, corpus: mnli}
columns:
  net-neutral: {label: Net neutral, settings: {probe: neutral, score: net}}
  fraction-neutral: {label: Fraction neutral, settings: {probe: neutral, score: fraction}}
  t50: {label: T (0.5), settings: {probe: neutral, score: threshold, threshold: 0.5}}
  t70: {label: T (0.7), settings: {probe: neutral, score: threshold, threshold: 0.7}}
published:
  glove-snli: "0.321 0.296 0.186 0.027"
  glove-mnli: "0.072 0.004 0.0 0.0"
  roberta-snli: "0.338 0.329 0.316 0.139"
  roberta-mnli: "0.014 0.002 0.0 0.0"
