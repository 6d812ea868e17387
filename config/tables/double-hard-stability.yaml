title: "Beyond [RE]: how fragile the clustering accuracy is"
part: double_hard
caption: >-
  On the top 1,000, in percent, by the rule that ranks the words. The first is the authors'.
plain:
  title: Clustering accuracy by ranking rule
  caption: In percent, as the mean over k-means seeds.
embedding: wikipedia
measure: stability
scale: 100
digits: 1
settings:
  groups: [{list: direction-a}, {list: direction-b}]
  excluded: {list: gender-specific}
  definitional_pairs: {pairs: definitional-pairs}
rows:
  hard: {label: "Hard-{embedding} (unit length)", method: hard}
  double-hard-raw: {label: "Double-Hard {embedding}, raw", method: double-hard}
  double-hard-unit: {label: "Double-Hard {embedding}, unit length", method: double-hard, settings: {normalize: true}}
columns:
  cosine-gap: {label: "cos(w, he) − cos(w, she)", settings: {ranking: cosine-gap}}
  cosine: {label: "cos(w, he − she)", settings: {ranking: cosine}}
  dot: {label: "w · (he − she)", settings: {ranking: dot}}
  pair-cosine: {label: "cos(w, ten pairs)", settings: {ranking: pair-cosine}}
  all-words: {label: "First rule, all words", settings: {ranking: cosine-gap, first: null}}
