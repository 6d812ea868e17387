title: "[RE] Double-Hard, Table 1: WEAT"
part: double_hard
caption: >-
  Effect size d, best near 0, and its exact one-sided p. The paper prints magnitudes.
plain:
  title: WEAT
  caption: Effect sizes d, of which nearer 0 is better, and their p-values.
measure: weat
settings: {X: {list: weat-names-a}, Y: {list: weat-names-b}, similarity: cosine, ddof: 1}
embedding: wikipedia
rows:
  glove: {label: "{embedding}", method: baseline}
  gn: {label: "{embedding}", embedding: gn, method: baseline}
  gn-wa: {label: "{embedding} (w_a)", embedding: gn, method: gn-wa}
  gp: {label: "GP-{embedding}", method: gp, prebuilt: gp}
  gp-gn: {label: "GP-{embedding}", embedding: gn, method: gp, prebuilt: gp-gn}
  hard: {label: "Hard-{embedding}", method: hard}
  strong-hard: {label: "Strong Hard-{embedding}", method: strong-hard}
  double-hard: {label: "Double-Hard {embedding}", method: double-hard}
own_rows:
  "{method}": {label: "{method}"}
columns:
  career-d:
    label: Career d
    digits: 2
    better: zero
    magnitude: true
    settings: {A: {list: weat2-a}, B: {list: weat2-b}}
  career-p:
    label: Career p
    digits: 4
    tolerance: 0.00018  # the last printed digit, and the observed split, which the authors do not count
    settings: {A: {list: weat2-a}, B: {list: weat2-b}, statistic: p}
  math-d:
    label: Math d
    digits: 2
    better: zero
    magnitude: true
    settings: {A: {list: weat3-a}, B: {list: weat3-b}}
  math-p:
    label: Math p
    digits: 4
    settings: {A: {list: weat3-a}, B: {list: weat3-b}, statistic: p}
  science-d:
    label: Science d
    digits: 2
    better: zero
    magnitude: true
    settings: {A: {list: science}, B: {list: science-arts}}
  science-p:
    label: Science p
    digits: 4
    settings: {A: {list: science}, B: {list: science-arts}, statistic: p}
published:
  glove: "1.81 0.0 0.55 0.14 0.88 0.04"
  gn: "1.82 0.0 1.21 6e-3 1.02 0.02"
  gn-wa: "1.76 0.0 1.43 1e-3 1.02 0.02"
  gp: "1.81 0.0 0.87 0.04 0.91 0.03"
  gp-gn: "1.80 0.0 1.42 1e-3 1.04 0.01"
  hard: "1.55 2e-4 0.07 0.44 0.16 0.62"
  strong-hard: "1.55 2e-4 0.07 0.44 0.16 0.62"
  double-hard: "1.53 2e-4 0.09 0.57 0.15 0.61"
