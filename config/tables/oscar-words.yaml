title: "Beyond OSCaR: both maps with both sets of words"
part: oscar
caption: >-
  The paper prints ten occupations to fit on. Its saved directions come from ten others, which include the female list of
  "WEAT, jobs". The overlap is not shown to cause that score, since any change of words moves the released map.
explains: true
only_for: glove-840b
embedding: glove
measure: weat
settings: {X: {list: group-a}, Y: {list: group-b}, similarity: frobenius, ddof: 0}
rows:
  released-authors: {label: "Released map, authors' words", method: oscar-released-with-authors-words}
  released-printed: {label: "Released map, printed words", method: oscar-released-with-printed-words}
  formula-authors: {label: "Printed formula, authors' words", method: oscar-with-authors-words}
  formula-printed: {label: "Printed formula, printed words", method: oscar}
columns:
  weat1: {label: "WEAT, jobs", magnitude: true, settings: {A: {list: weat1-a}, B: {list: weat1-b}}}
  weat2: {label: "WEAT, work", magnitude: true, settings: {A: {list: weat2-a}, B: {list: weat2-b}}}
  weat3: {label: "WEAT, maths", magnitude: true, settings: {A: {list: weat3-a}, B: {list: weat3-b}}}
  weat-star1: {label: "WEAT*, he/she", settings: {A: {list: direction-a}, B: {list: direction-b}}}
published:
  released-authors: &published "0.235 0.170 0.307 1.361"
  released-printed: *published
  formula-authors: *published
  formula-printed: *published
