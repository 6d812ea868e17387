title: Trained NLI models, with their input embeddings edited
caption: >-
  Nothing is trained after the edit. The stereotype gap and the skew are in points, and 0 is unbiased. The rest are in
  percent, and higher is better: net entail and net contradict are the valid inferences that are kept.
corpus: snli
measure: probe
scale: 100
digits: 1
better: higher
edited_rows:
  baseline: {label: "{embedding} baseline", method: baseline}
  placebo: {label: "{embedding} placebo", method: random-direction, role: control}
  lp: {label: "{embedding} LP", method: lp}
  hd: {label: "{embedding} HD", method: hd}
  inlp: {label: "{embedding} INLP", method: inlp}
  oscar: {label: "{embedding} OSCaR as printed", method: oscar}
  oscar-released: {label: "{embedding} OSCaR as released", method: oscar-released}
  double-hard: {label: "{embedding} Double-Hard", method: double-hard}
  leace: {label: "{embedding} LEACE", method: later-leace}
  mp: {label: "{embedding} Mean Projection", method: later-mp}
  splince: {label: "{embedding} SPLINCE", method: later-splince}
  isr: {label: "{embedding} ISR", method: later-isr}
  hsr: {label: "{embedding} Half-Sibling", method: later-hsr}
  selective: {label: "{embedding} Selective (ours)", method: selective}
columns:
  stereotype-gap: {label: Stereotype gap, measure: paired-gap, better: zero, settings: {gap: stereotype-gap}}
  skew: {label: Skew, measure: paired-gap, better: zero, settings: {gap: skew}}
  net-neutral: {label: Net neutral, settings: {probe: neutral, score: net}}
  net-entail: {label: Net entail, settings: {probe: entail, score: net}}
  net-contradict: {label: Net contradict, settings: {probe: contradict, score: net}}
  dev: {label: Accuracy, measure: paired-accuracy}
