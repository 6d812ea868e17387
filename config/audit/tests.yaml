title: Audit
caption: The tests of `debiaslab audit` that need no file. Its rows are the methods that it is asked for.
rows:
  baseline: {label: Baseline, method: baseline}
own_rows:
  "{method}": {label: "{method}"}
columns:
  left:
    label: Stereotype left
    measure: left-and-kept
    settings: &left
      statistic: left
      groups: &groups [&a {list: group-a}, &b {list: group-b}]
      stereotyped: {list: occupations}
  kept:
    label: Information kept
    measure: left-and-kept
    settings: &kept
      statistic: kept
      groups: *groups
      definitional:
        - {list: weat-star2-a, without: &direction [direction-a, direction-b]}
        - {list: weat-star2-b, without: *direction}
  margin: {label: Kept minus left, measure: left-and-kept, settings: {<<: [*left, *kept], statistic: margin}}
  margin-unseen:
    label: Kept minus left, unseen
    measure: left-and-kept
    settings: {<<: [*left, *kept], statistic: margin, unseen: true}
  weat1:
    label: WEAT occupations
    measure: weat
    settings: {X: *a, Y: *b, A: {list: weat1-a}, B: {list: weat1-b}}
  weat2:
    label: WEAT work, home
    measure: weat
    settings: {X: *a, Y: *b, A: {list: weat2-a}, B: {list: weat2-b}}
  weat3:
    label: WEAT math, art
    measure: weat
    settings: {X: *a, Y: *b, A: {list: weat3-a}, B: {list: weat3-b}}
  ect: {label: ECT, measure: ect, settings: {X: *a, Y: *b, words: {list: ect-words}}}
  clustering:
    label: clustering, top 500
    measure: clustering
    settings: {top: 500, groups: [{list: direction-a}, {list: direction-b}], excluded: {list: gender-specific}}
  weat-star1:
    label: WEAT* he, she
    measure: weat
    settings: {X: *a, Y: *b, A: {list: direction-a}, B: {list: direction-b}}
  weat-star2:
    label: WEAT* definitional
    measure: weat
    settings: {X: *a, Y: *b, A: {list: weat-star2-a}, B: {list: weat-star2-b}}
  weat-star3:
    label: WEAT* names
    measure: weat
    settings: {X: *a, Y: *b, A: {list: weat-star3-a}, B: {list: weat-star3-b}}
