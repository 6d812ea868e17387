title: Bias between three groups
caption: >-
  MAC, the groups' mean cosine distance from their stereotypes, is 1 if they are unrelated. RNSB, how unevenly a
  sentiment classifier treats them, is best at 0. The last two columns are general quality.
embedding: glove
rows:
  baseline: {label: Baseline, method: baseline}
  placebo: {label: Placebo, method: random-direction, role: control}
own_rows:
  "{method}": {label: "{method}"}
columns:
  mac:
    label: MAC
    measure: mac
    settings:
      targets: &groups [{list: first-group}, {list: second-group}, {list: third-group}]
      attributes: [{list: first-stereotypes}, {list: second-stereotypes}, {list: third-stereotypes}]
  rnsb: {label: RNSB, measure: rnsb, better: lower, settings: {targets: *groups, A: {list: pleasant}, B: {list: unpleasant}}}
  wordsim: {label: WordSim-353, measure: similarity, better: higher, settings: {ratings: {file: similarity/wordsim353.tab}}}
  analogies:
    label: Analogies
    measure: analogy
    scale: 100
    digits: 1
    better: higher
    settings: {questions: {file: analogy/questions-words.txt}, max_words: 100000}
