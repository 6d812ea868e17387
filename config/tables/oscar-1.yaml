title: "OSCaR, Table 1: intrinsic bias"
part: oscar
caption: >-
  Stereotypes, as WEAT effect sizes in the authors' convention (0 is best) and ECT (1 is best). The paper prints
  magnitudes.
plain:
  title: Intrinsic bias
  caption: >-
    WEAT is the effect size of a stereotyped association, in the convention of Dev et al.
    (2021), and is best near 0. ECT is best at 1.
embedding: glove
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
  weat1:
    label: "WEAT, jobs"
    measure: weat
    better: zero
    magnitude: true
    settings: {A: {list: weat1-a}, B: {list: weat1-b}, similarity: frobenius, ddof: 0}
  weat2:
    label: "WEAT, work"
    measure: weat
    better: zero
    magnitude: true
    settings: {A: {list: weat2-a}, B: {list: weat2-b}, similarity: frobenius, ddof: 0}
  weat3:
    label: "WEAT, maths"
    measure: weat
    better: zero
    magnitude: true
    settings: {A: {list: weat3-a}, B: {list: weat3-b}, similarity: frobenius, ddof: 0}
  ect:
    label: ECT
    measure: ect
    better: higher
    settings: {words: {list: ect-words}}
settings: {X: {list: group-a}, Y: {list: group-b}}
published:
  baseline: "1.768 0.535 0.788 0.778"
  lp: "0.618 0.168 0.282 0.982"
  hd: "0.241 0.157 0.273 0.942"
  inlp: "0.495 0.117 0.192 0.844"
  oscar: "0.235 0.170 0.307 0.980"
  oscar-released: "0.235 0.170 0.307 0.980"
