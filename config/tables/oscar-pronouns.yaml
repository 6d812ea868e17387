title: "Beyond OSCaR: Table 1's baseline with he and she"
part: oscar
caption: >-
  These lists were found by searching for the published score on work, so they explain it and test nothing.
explains: true
plain:
  title: WEAT with the direction words
  caption: Effect sizes, once the direction words join the two groups.
embedding: glove
measure: weat
magnitude: true
settings:
  X: {list: group-a, with: [direction-a]}
  Y: {list: group-b, with: [direction-b]}
  similarity: frobenius
  ddof: 0
rows:
  baseline: {label: Baseline, method: baseline}
columns:
  weat2: {label: "WEAT, work", settings: {A: {list: weat2-a}, B: {list: weat2-b}}}
  weat3: {label: "WEAT, maths", settings: {A: {list: weat3-a}, B: {list: weat3-b}}}
published:
  baseline: "0.535 0.788"
