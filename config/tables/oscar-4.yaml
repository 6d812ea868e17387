title: "OSCaR, Table 4: information kept in NLI, SIRT"
part: oscar
caption: >-
  The mean probability (Net) and the share (Fraction) of valid inferences, in percent. Higher keeps more.
plain:
  title: Information kept in NLI
  caption: >-
    The mean probability (Net) and the share (Fraction) of valid inferences, in percent. Higher keeps more.
corpus: snli
measure: probe
scale: 100
digits: 1
better: higher
tolerance: 5
rows:
  glove-baseline: {label: "{embedding} baseline", embedding: glove, method: baseline}
  glove-lp: {label: "{embedding} LP", embedding: glove, method: lp}
  glove-hd: {label: "{embedding} HD", embedding: glove, method: hd}
  glove-inlp: {label: "{embedding} INLP", embedding: glove, method: inlp}
  glove-oscar: {label: "{embedding} OSCaR as printed", embedding: glove, method: oscar}
  glove-oscar-released: {label: "{embedding} OSCaR as released", embedding: glove, method: oscar-released}
  roberta-baseline: {label: "{embedding} baseline", embedding: roberta, method: baseline}
  roberta-lp: {label: "{embedding} LP", embedding: roberta, method: lp}
  roberta-hd: {label: "{embedding} HD", embedding: roberta, method: hd}
  roberta-inlp: {label: "{embedding} INLP", embedding: roberta, method: inlp}
  roberta-oscar: {label: "{embedding} OSCaR as printed", embedding: roberta, method: oscar}
  roberta-oscar-released: {label: "{embedding} OSCaR as released", embedding: roberta, method: oscar-released}
own_rows:
  "glove-{method}": {label: "{embedding} {method}", embedding: glove}
  "roberta-{method}": {label: "{embedding} {method}", embedding: roberta}
model_rows: true
columns:
  net-entail: {label: Net entail, settings: {probe: entail, score: net}}
  fraction-entail: {label: Fraction entail, settings: {probe: entail, score: fraction}}
  net-contradict: {label: Net contradict, settings: {probe: contradict, score: net}}
  fraction-contradict: {label: Fraction contradict, settings: {probe: contradict, score: fraction}}
published:
  glove-baseline: "89.5 96.7 84.0 88.8"
  glove-lp: "81.0 86.5 71.5 71.3"
  glove-hd: "66.8 89.1 54.4 75.2"
  glove-inlp: "74.8 79.3 62.4 63.4"
  glove-oscar: "84.5 91.1 74.7 75.9"
  glove-oscar-released: "84.5 91.1 74.7 75.9"
  roberta-baseline: "94.9 98.4 97.4 97.7"
  roberta-lp: "95.9 99.7 98.9 99.4"
  roberta-hd: "95.1 98.6 98.7 99.3"
  roberta-inlp: "92.8 97.1 95.4 96.4"
  roberta-oscar: "95.1 99.0 99.4 99.7"
  roberta-oscar-released: "95.1 99.0 99.4 99.7"
