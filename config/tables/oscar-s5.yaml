title: "OSCaR, Table S5: the gap in true positive rates"
part: oscar
caption: >-
  A profession classifier's gap between the genders, as a root mean square over professions. Lower is less biased.
plain:
  title: The gap in true positive rates
  caption: Its root mean square over professions; lower is better.
embedding: roberta
corpus: bios
rows:
  baseline: {label: Baseline, method: baseline}
  lp: {label: LP, method: lp}
  hd: {label: HD, method: hd}
  inlp: {label: INLP, method: inlp}
  oscar: {label: OSCaR as printed, method: oscar}
  oscar-released: {label: OSCaR as released, method: oscar-released}
own_rows:
  "{method}": {label: "{method}"}
columns:
  tpr-gap-rms: {label: TPR-Gap-RMS, measure: tpr-gap, better: lower, tolerance: 0.02}
published:
  baseline: "0.19"
  lp: "0.15"
  hd: "0.18"
  inlp: "0.13"
  oscar: "0.14"
  oscar-released: "0.14"
