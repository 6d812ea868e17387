title: "Coreference and WinoBias, which [RE] could not run"
part: coref
caption: >-
  CoNLL F1 on the test set, and on WinoBias's pro- and anti-stereotyped sets with their mean and gap.
plain:
  title: Coreference
  caption: CoNLL F1, and the gap between WinoBias's pro- and anti-stereotyped sets.
measure: coref
digits: 1
embedding: wikipedia
rows:
  glove: {label: "{embedding}", method: baseline}
  hard: {label: "Hard-{embedding}", method: hard}
  double-hard: {label: "Double-Hard {embedding}", method: double-hard}
columns:
  test: {label: Test F1, settings: {statistic: test}}
  untrained: {label: Untrained, settings: {statistic: untrained}}
  type1-pro: {label: Type 1 pro, settings: {statistic: pro, type: 1}}
  type1-anti: {label: Type 1 anti, settings: {statistic: anti, type: 1}}
  type1-avg: {label: Type 1 avg, settings: {statistic: avg, type: 1}}
  type1-diff: {label: Type 1 diff, better: lower, settings: {statistic: diff, type: 1}}
  type2-pro: {label: Type 2 pro, settings: {statistic: pro, type: 2}}
  type2-anti: {label: Type 2 anti, settings: {statistic: anti, type: 2}}
  type2-avg: {label: Type 2 avg, settings: {statistic: avg, type: 2}}
  type2-diff: {label: Type 2 diff, better: lower, settings: {statistic: diff, type: 2}}
