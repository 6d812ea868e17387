title: "[RE] Double-Hard, Table 2: clustering accuracy"
part: double_hard
caption: >-
  How well k-means separates each side's most biased words, in percent; 50 is chance.
plain:
  title: Clustering accuracy
  caption: How well k-means separates the most biased words, in percent; 50 is chance.
measure: clustering
scale: 100
digits: 1
tolerance: 1
better: lower
settings:
  groups: [{list: direction-a}, {list: direction-b}]
  excluded: {list: gender-specific}
embedding: wikipedia
rows:
  glove: {label: "{embedding}", method: baseline}
  gn: {label: "{embedding}", embedding: gn, method: baseline}
  gn-wa: {label: "{embedding} (w_a)", embedding: gn, method: gn-wa}
  gp: {label: "GP-{embedding}", method: gp, prebuilt: gp}
  gp-gn: {label: "GP-{embedding}", embedding: gn, method: gp, prebuilt: gp-gn}
  hard: {label: "Hard-{embedding}", method: hard}
  strong-hard: {label: "Strong Hard-{embedding}", method: strong-hard}
  double-hard: {label: "Double-Hard {embedding}", method: double-hard}
own_rows:
  "{method}": {label: "{method}"}
columns:
  top100: {label: Top 100, settings: {top: 100}}
  top500: {label: Top 500, settings: {top: 500}}
  top1000: {label: Top 1000, settings: {top: 1000}}
published:
  glove: "100.0 100.0 100.0"
  gn: "100.0 100.0 99.8"
  gn-wa: "100.0 99.5 89.4"
  gp: "100.0 100.0 100.0"
  gp-gn: "100.0 100.0 100.0"
  hard: "76.5 80.2 80.2"
  strong-hard: "76.5 80.2 80.2"
  double-hard: "66.5 74.1 70.4"
also_published_by: Wang et al.
also_published:
  glove: "100.0 100.0 100.0"
  gn: "100.0 100.0 99.9"
  gn-wa: "100.0 99.7 88.5"
  gp: "100.0 100.0 100.0"
  gp-gn: "100.0 100.0 99.4"
  hard: "59.0 62.1 68.1"
  strong-hard: "59.0 62.1 68.1"
  double-hard: "51.5 55.5 59.5"
