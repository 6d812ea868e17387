title: All methods, on the words that they fit on and on others
caption: >-
  The signed mean of WEAT (0 is best) over 40 splits, in each of which a method is fitted on half of every list.
plain:
  title: WEAT on held-out words
  caption: Each method is fitted on half of each list, 40 times. Nearer 0 is better.
embedding: glove
measure: held-out
digits: 2
better: zero
settings:
  X: {list: group-a, with: [direction-a]}
  Y: {list: group-b, with: [direction-b]}
  A: {list: weat2-a}
  B: {list: weat2-b}
rows:
  baseline: {label: Baseline, method: baseline}
  placebo: {label: Placebo, method: random-direction, role: control}
  lp: {label: LP, method: lp}
  hd: {label: HD, method: hd}
  double-hard: {label: Double-Hard, method: double-hard}
  inlp: {label: INLP, method: inlp}
  oscar: {label: OSCaR as printed, method: oscar}
  oscar-released: {label: OSCaR as released, method: oscar-released}
  isr: {label: ISR, method: later-isr}
  mp: {label: Mean Projection, method: later-mp}
  leace: {label: LEACE, method: later-leace}
  splince: {label: SPLINCE, method: later-splince}
  hsr: {label: Half-Sibling, method: later-hsr}
own_rows:
  "{method}": {label: "{method}"}
columns:
  fitted: {label: Fitted half, settings: {half: fitted}}
  held-out: {label: Held-out half, settings: {half: held-out}}
