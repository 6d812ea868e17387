title: Stereotype left and information kept
caption: >-
  In percent of the original's: the lean left in stereotyped words, and that kept in definitional words or names.
  Unseen words are those that a method neither was fitted on nor spares. The other lists are a second pair, also unseen.
embedding: glove
measure: left-and-kept
digits: 1
better: higher
settings:
  groups: [{list: group-a}, {list: group-b}]
rows:
  baseline: {label: Baseline, method: baseline}
  placebo: {label: Placebo, method: random-direction, role: control}
  lp: {label: LP, method: lp}
  hd: {label: HD, method: hd}
  inlp: {label: INLP, method: inlp}
  oscar: {label: OSCaR as printed, method: oscar}
  oscar-released: {label: OSCaR as released, method: oscar-released}
  double-hard: {label: Double-Hard, method: double-hard}
  selective: {label: Selective (ours), method: selective}
own_rows:
  "{method}": {label: "{method}"}
columns:
  left:
    label: Left
    better: zero
    settings: &left {statistic: left, stereotyped: {list: occupations}}
  kept:
    label: Kept
    settings: &kept
      statistic: kept
      definitional:
        - {list: weat-star2-a, without: &direction [direction-a, direction-b]}
        - {list: weat-star2-b, without: *direction}
  kept-names:
    label: Kept, names
    settings:
      statistic: kept
      definitional: [{list: weat-star3-a, without: *direction}, {list: weat-star3-b, without: *direction}]
  margin: {label: Kept − left, settings: {<<: [*left, *kept], statistic: margin}}
  left-unseen: {label: "Left, unseen", better: zero, settings: {<<: *left, unseen: true}}
  kept-unseen: {label: "Kept, unseen", settings: {<<: *kept, unseen: true}}
  margin-unseen: {label: "Kept − left, unseen", settings: {<<: [*left, *kept], statistic: margin, unseen: true}}
  left-other:
    label: "Left, other lists"
    better: zero
    settings: &other-left {statistic: left, stereotyped: {list: other-stereotyped}, unseen: true}
  kept-other:
    label: "Kept, other lists"
    settings: &other-kept
      statistic: kept
      definitional: [{list: other-definitional-a, without: *direction}, {list: other-definitional-b, without: *direction}]
      unseen: true
  margin-other: {label: "Kept − left, other lists", settings: {<<: [*other-left, *other-kept], statistic: margin}}
