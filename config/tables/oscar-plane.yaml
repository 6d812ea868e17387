title: "Beyond OSCaR: direct bias"
part: oscar
caption: >-
  The premise words' mean absolute cosine with the original direction. Projection makes it 0.
plain:
  title: Direct bias
  caption: The premise words' mean absolute cosine with the original direction.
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
  direct-bias:
    label: Direct bias
    measure: plane
    settings:
      groups: [{list: direction-a}, {list: direction-b}]
      concept: {list: concept}
      shown: {a: {list: group-a}, b: {list: group-b}, second: {list: occupations}}
