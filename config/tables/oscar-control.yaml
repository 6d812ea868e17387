title: "OSCaR, section 6: WEAT with random words"
part: oscar
caption: >-
  The effect size over 1,000 trials with random words for A and B.
plain:
  title: WEAT with random words
  caption: The mean and the standard deviation of the effect size.
embedding: glove
measure: control
tolerance: 0.03
settings: {X: {list: group-a}, Y: {list: group-b}, similarity: frobenius, ddof: 0}
rows:
  baseline: {label: Baseline, method: baseline}
columns:
  mean: {label: Mean, settings: {statistic: mean}}
  sd: {label: Standard deviation, settings: {statistic: sd}}
published:
  baseline: "0.001 0.33"
