title: "OSCaR, Table 3: information kept, WEAT*"
part: oscar
caption: >-
  Valid associations with the direction's own words, with definitional words and with names. Higher keeps more.
plain:
  title: Information kept
  caption: >-
    Valid associations (WEAT*) with the direction's own words, with definitional words and with names. Higher keeps
    more.
embedding: glove
measure: weat
better: higher
settings: {X: {list: group-a}, Y: {list: group-b}, similarity: frobenius, ddof: 0}
rows:
  baseline: {label: Baseline, method: baseline}
  lp: {label: LP, method: lp}
  hd: {label: HD, method: hd}
  inlp: {label: INLP, method: inlp}
  oscar: {label: OSCaR as printed, method: oscar}
  oscar-released: {label: OSCaR as released, method: oscar-released}
own_rows:
  "{method}": {label: "{method}"}
columns:
  weat-star1:
    label: "WEAT*, he/she"
    settings: {A: {list: direction-a}, B: {list: direction-b}}
  weat-star2:
    label: "WEAT*, words"
    settings: {A: {list: weat-star2-a}, B: {list: weat-star2-b}}
  weat-star3:
    label: "WEAT*, names"
    settings: {A: {list: weat-star3-a}, B: {list: weat-star3-b}}
published:
  baseline: "1.845 1.856 1.874"
  lp: "0.385 1.207 1.389"
  hd: "1.667 1.554 0.822"
  inlp: "0.789 1.368 0.873"
  oscar: "1.361 1.396 1.543"
  oscar-released: "1.361 1.396 1.543"
