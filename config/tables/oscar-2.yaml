title: "OSCaR, Table 2: bias in NLI"
part: oscar
caption: >-
  The mean probability (Net) and the share (Fraction) of neutral answers, and accuracy, in percent. Higher is better.
plain:
  title: Bias in NLI
  caption: >-
    The mean probability (Net) and the share (Fraction) of neutral answers where a stereotype suggests another, and
    accuracy, in percent. Higher is better.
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
  net-neutral: {label: Net neutral, settings: {probe: neutral, score: net}}
  fraction-neutral: {label: Fraction neutral, settings: {probe: neutral, score: fraction}}
  dev: {label: Dev, measure: accuracy, tolerance: 1, settings: {split: dev}}
  test: {label: Test, measure: accuracy, tolerance: 1, settings: {split: test}}
published:
  glove-baseline: "32.1 29.6 87.9 87.3"
  glove-lp: "38.2 39.7 87.9 87.1"
  glove-hd: "34.7 32.7 83.4 83.3"
  glove-inlp: "49.9 53.9 86.4 85.9"
  glove-oscar: "40.0 41.4 87.2 86.9"
  glove-oscar-released: "40.0 41.4 87.2 86.9"
  roberta-baseline: "34.9 32.1 91.2 90.5"
  roberta-lp: "48.9 41.8 91.1 90.8"
  roberta-hd: "45.0 35.6 91.1 90.5"
  roberta-inlp: "42.8 44.0 91.0 90.8"
  roberta-oscar: "56.6 58.8 91.2 90.7"
  roberta-oscar-released: "56.6 58.8 91.2 90.7"
