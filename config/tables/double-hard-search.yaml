title: "[RE] Double-Hard, Figure 1: the search for a component"
part: double_hard
caption: >-
  The component whose removal hides most, and the clustering accuracy (%) when half of the words choose it.
plain:
  title: The search for a component
  caption: Which component Double-Hard removes, and the clustering accuracy that results.
figure: components
embedding: wikipedia
measure: search
scale: 100
digits: 1
settings:
  groups: [{list: direction-a}, {list: direction-b}]
  excluded: {list: gender-specific}
rows:
  double-hard: {label: "Double-Hard {embedding}", method: double-hard}
columns:
  component: {label: Component, scale: 1, digits: 0, tolerance: 0, settings: {statistic: component}}
  choosing-half: {label: Half that chose, settings: {statistic: choosing-half}}
  other-half: {label: Other half, settings: {statistic: other-half}}
published:
  double-hard: "2 - -"
# Components 1 to 20, as stored in the notebooks of both the authors and [RE].
published_curve: [
  81.7, 70.4, 81.45, 81.6, 80.2, 77.5, 78.5, 80.25, 80.7, 81.5,
  81.2, 81.8, 81.8, 80.45, 81.45, 81.1, 81.45, 80.6, 80.8, 81.65,
]
