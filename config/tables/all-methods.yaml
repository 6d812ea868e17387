title: All methods, on bias removed and information kept
caption: >-
  WEAT, here Caliskan's, is best at 0, ECT at 1, and the bias that a classifier recovers at 50%. For the rest, higher
  is better. Analogies search 100,000 words.
plain:
  title: Bias removed and information kept
  caption: WEAT is best at 0, ECT at 1 and Recoverable at 50%. For the others, higher is better.
embedding: glove
figure: all-methods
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
  selective: {label: Selective (ours), method: selective}
own_rows:
  "{method}": {label: "{method}"}
columns:
  weat2:
    label: "WEAT, work"
    measure: weat
    digits: 2
    better: zero
    settings: {X: &X {list: group-a}, Y: &Y {list: group-b}, A: {list: weat2-a}, B: {list: weat2-b}}
  weat3:
    label: "WEAT, maths"
    measure: weat
    digits: 2
    better: zero
    settings: {X: *X, Y: *Y, A: {list: weat3-a}, B: {list: weat3-b}}
  ect: {label: ECT, measure: ect, better: higher, settings: {X: *X, Y: *Y, words: {list: ect-words}}}
  recoverable:
    label: Recoverable
    measure: recoverability
    scale: 100
    digits: 1
    better: lower
    settings: {groups: &groups [{list: direction-a}, {list: direction-b}], excluded: {list: gender-specific}}
  weat-star2:
    label: "WEAT*, words"
    measure: weat
    digits: 2
    better: higher
    settings: {X: *X, Y: *Y, A: {list: weat-star2-a}, B: {list: weat-star2-b}}
  weat-star3:
    label: "WEAT*, names"
    measure: weat
    digits: 2
    better: higher
    settings: {X: *X, Y: *Y, A: {list: weat-star3-a}, B: {list: weat-star3-b}}
  sembias:
    label: SemBias
    measure: sembias
    scale: 100
    digits: 1
    better: higher
    settings: {questions: {file: sembias/SemBias}, groups: *groups}
  wordsim: {label: WordSim-353, measure: similarity, better: higher, settings: {ratings: {file: similarity/wordsim353.tab}}}
  analogies:
    label: Analogies
    measure: analogy
    scale: 100
    digits: 1
    better: higher
    settings: {questions: {file: analogy/questions-words.txt}, max_words: 100000}
