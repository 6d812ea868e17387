title: "OSCaR, Table 3: information kept, WEAT*"
part: oscar
caption: >-
  Higher keeps more of the valid association. The test words are (1) the direction words, (2) definitional words and
  (3) names. Linear projection makes the two direction words equal, so its WEAT* (1) is 0/0. Both OSCaR rows stand
  beside the paper's one: "OSCaR" is its printed formula, and "as released" the different map in the authors' script.
plain:
  title: Information kept
  caption: WEAT* on (1) the direction words, (2) definitional words and (3) names; higher keeps more.
embedding: glove
measure: weat
better: higher
settings: {X: {list: group-a}, Y: {list: group-b}, similarity: frobenius, ddof: 0}
rows:
  baseline: {label: Baseline, method: baseline}
  lp: {label: LP, method: lp}
  hd: {label: HD, method: hd}
  inlp: {label: INLP, method: inlp}
  oscar: {label: OSCaR, method: oscar}
  oscar-released: {label: OSCaR as released, method: oscar-released}
own_rows:
  "{method}": {label: "{method}"}
columns:
  weat-star1:
    label: WEAT* (1)
    settings: {A: {list: direction-a}, B: {list: direction-b}}
  weat-star2:
    label: WEAT* (2)
    settings: {A: {list: weat-star2-a}, B: {list: weat-star2-b}}
  weat-star3:
    label: WEAT* (3)
    settings: {A: {list: weat-star3-a}, B: {list: weat-star3-b}}
published:
  baseline: "1.845 1.856 1.874"
  lp: "0.385 1.207 1.389"
  hd: "1.667 1.554 0.822"
  inlp: "0.789 1.368 0.873"
  oscar: "1.361 1.396 1.543"
  oscar-released: "1.361 1.396 1.543"
