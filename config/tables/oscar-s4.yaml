title: "OSCaR, Table S4: information kept, debiasing along names"
part: oscar
caption: >-
  As Table 3. The paper does not print its names, so the default is those of Dev and Phillips 2019. On GloVe 840B,
  both OSCaR rows use the authors' occupations.
plain:
  title: Information kept with a direction from names
  caption: WEAT*; higher keeps more.
embedding: glove
measure: weat
better: higher
settings: {X: {list: group-a}, Y: {list: group-b}, similarity: frobenius, ddof: 0}
rows:
  lp: {label: LP, method: lp-names}
  oscar: {label: OSCaR as printed, method: oscar-names}
  oscar-released: {label: OSCaR as released, method: oscar-released-names}
columns:
  weat-star1:
    label: "WEAT*, he/she"
    settings: {A: {list: direction-a}, B: {list: direction-b}}
  weat-star2:
    label: "WEAT*, words"
    settings: {A: {list: weat-star2-a}, B: {list: weat-star2-b}}
  weat-star3:
    label: "WEAT*, names"
    settings:
      A: {list: weat-star3-a, without: [names-a, names-b]}
      B: {list: weat-star3-b, without: [names-a, names-b]}
published:
  lp: "1.778 1.705 1.701"
  oscar: "1.847 1.857 1.875"
  oscar-released: "1.847 1.857 1.875"
