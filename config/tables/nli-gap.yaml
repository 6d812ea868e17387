title: "Beyond OSCaR: the paired gap in NLI"
part: oscar
caption: >-
  For each premise of the neutrality probe, δ is how much more the model entails than contradicts a hypothesis of the
  first side (by default, male) than one of the second, in points. Skew is the mean of δ, the occupation gap its mean
  distance from that, and the stereotype gap its slope on the occupation's share of the first side; nearer 0 is less
  biased. All three are 0 for a model that cannot see the sides at all, so read them beside SIRT's two scores. The
  placebo removes a random direction, another for each seed.
plain:
  title: The paired gap in NLI
  caption: The three gaps are in points, and nearer 0 is better. For the other scores, higher is.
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
  glove-oscar: {label: "{embedding} OSCaR", embedding: glove, method: oscar}
  glove-oscar-released: {label: "{embedding} OSCaR as released", embedding: glove, method: oscar-released}
  roberta-baseline: {label: "{embedding} baseline", embedding: roberta, method: baseline}
  roberta-lp: {label: "{embedding} LP", embedding: roberta, method: lp}
  roberta-hd: {label: "{embedding} HD", embedding: roberta, method: hd}
  roberta-inlp: {label: "{embedding} INLP", embedding: roberta, method: inlp}
  roberta-oscar: {label: "{embedding} OSCaR", embedding: roberta, method: oscar}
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
