title: "[RE] Double-Hard, Figure 5: t-SNE maps"
part: double_hard
caption: >-
  The accuracy of k-means on each map, in percent.
plain:
  title: Clustering on t-SNE maps
  caption: The accuracy of k-means on each map, in percent.
figure: tsne
measure: tsne
scale: 100
digits: 1
settings:
  groups: [{list: direction-a}, {list: direction-b}]
  excluded: {list: gender-specific}
embedding: wikipedia
rows:
  glove: {label: "{embedding}", method: baseline}
  hard: {label: "Hard-{embedding}", method: hard}
  double-hard: {label: "Double-Hard {embedding}", method: double-hard}
columns:
  top500: {label: Accuracy on the map, settings: {top: 500}}
