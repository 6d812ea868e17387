title: "Beyond OSCaR: WEAT* within the vocabulary's first words"
part: oscar
caption: >-
  The paper's lower scores, in brackets, would follow if only part of the vectors had been loaded. This explanation was found
  by searching, and only Stanford's file, in its own order, can confirm it.
only_for: glove-840b
embedding: glove
measure: weat-on-first-words
settings: {X: {list: group-a}, Y: {list: group-b}, similarity: frobenius, ddof: 0}
rows:
  baseline-words:
    label: Baseline, words (1.856)
    method: baseline
    settings: &words {A: {list: weat-star2-a}, B: {list: weat-star2-b}}
  lp-words: {label: "LP, words (1.207)", method: lp, settings: *words}
  oscar-words: {label: "OSCaR as released, words (1.396)", method: oscar-released, settings: *words}
  lp-names-words: {label: "LP along names, words (1.705)", method: lp-names, settings: *words}
  baseline-names:
    label: Baseline, names (1.874)
    method: baseline
    settings: &names {A: {list: weat-star3-a}, B: {list: weat-star3-b}}
  lp-names: {label: "LP, names (1.389)", method: lp, settings: *names}
  oscar-names: {label: "OSCaR as released, names (1.543)", method: oscar-released, settings: *names}
columns:
  first-20000: {label: "20,000", settings: {first: 20000}}
  first-40000: {label: "40,000", settings: {first: 40000}}
  first-100000: {label: "100,000", settings: {first: 100000}}
  all: {label: All, measure: weat}
