title: "Beyond [RE]: words that did not choose the component"
part: double_hard
caption: >-
  Clustering accuracy in percent. The later words are less biased to begin with, so compare rows.
plain:
  title: Clustering of held-out words
  caption: Accuracy in percent, on words that did not choose Double-Hard's component.
measure: clustering
scale: 100
digits: 1
better: lower
settings:
  groups: [{list: direction-a}, {list: direction-b}]
  excluded: {list: gender-specific}
embedding: wikipedia
rows:
  glove: {label: "{embedding}", method: baseline}
  hard: {label: "Hard-{embedding}", method: hard}
  double-hard: {label: "Double-Hard {embedding}", method: double-hard}
columns:
  top1000: {label: Ranks 1 to 1000, settings: {top: 1000}}
  next1000: {label: Ranks 1001 to 2000, settings: {top: 1000, skip: 1000}}
