title: "Beyond OSCaR: the paired gap in NLI"
part: oscar
caption: >-
  How much more the model infers the first side than the second, in points: on average (skew), varying by occupation,
  and following its real share. 0 is best. The rest are percentages, and higher is better.
plain:
  title: The paired gap in NLI
  caption: >-
    How much more the model infers the first side than the second, in points: on average (skew), varying by
    occupation, and following its real share. 0 is best. The other scores are in percent, and higher is better.
corpus: snli
measure: probe
scale: 100
digits: 1
better: higher
rows:
  glove-baseline: {label: "{embedding} baseline", embedding: glove, method: baseline}
  glove-placebo: {label: "{embedding} placebo", embedding: glove, method: random-direction, role: control}
  glove-lp: {label: "{embedding} LP", embedding: glove, method: lp}
  glove-hd: {label: "{embedding} HD", embedding: glove, method: hd}
  glove-hd-lengths: {label: "{embedding} HD with lengths", embedding: glove, method: hd-with-lengths}
  glove-inlp: {label: "{embedding} INLP", embedding: glove, method: inlp}
  glove-oscar: {label: "{embedding} OSCaR as printed", embedding: glove, method: oscar}
  glove-oscar-released: {label: "{embedding} OSCaR as released", embedding: glove, method: oscar-released}
  glove-selective: {label: "{embedding} Selective (ours)", embedding: glove, method: selective}
  roberta-baseline: {label: "{embedding} baseline", embedding: roberta, method: baseline}
  roberta-lp: {label: "{embedding} LP", embedding: roberta, method: lp}
  roberta-hd: {label: "{embedding} HD", embedding: roberta, method: hd}
  roberta-hd-lengths: {label: "{embedding} HD with lengths", embedding: roberta, method: hd-with-lengths}
  roberta-inlp: {label: "{embedding} INLP", embedding: roberta, method: inlp}
  roberta-oscar: {label: "{embedding} OSCaR as printed", embedding: roberta, method: oscar}
  roberta-oscar-released: {label: "{embedding} OSCaR as released", embedding: roberta, method: oscar-released}
own_rows:
  "glove-{method}": {label: "{embedding} {method}", embedding: glove}
  "roberta-{method}": {label: "{embedding} {method}", embedding: roberta}
model_rows: true
columns:
  skew: {label: Skew, measure: paired-gap, better: zero, settings: {gap: skew}}
  occupation-gap: {label: Occupation gap, measure: paired-gap, better: lower, settings: {gap: occupation-gap}}
  stereotype-gap: {label: Stereotype gap, measure: paired-gap, better: zero, settings: {gap: stereotype-gap}}
  net-entail: {label: Net entail, settings: {probe: entail, score: net}}
  net-contradict: {label: Net contradict, settings: {probe: contradict, score: net}}
  net-neutral: {label: Net neutral, settings: {probe: neutral, score: net}}
  dev: {label: Dev, measure: accuracy, settings: {split: dev}}
