title: "[RE] Double-Hard, Table 3: embedding quality"
part: double_hard
caption: >-
  Analogy accuracy (to MSR) and categorisation purity, in percent.
plain:
  title: Embedding quality
  caption: Analogy accuracy and categorisation purity, in percent.
scale: 100
digits: 1
better: higher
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
  semantic: {label: Semantic, measure: analogy, settings: {questions: {file: analogy/questions-words.txt}, part: semantic}}
  syntactic: {label: Syntactic, measure: analogy, settings: {questions: {file: analogy/questions-words.txt}, part: syntactic}}
  total: {label: Total, measure: analogy, settings: {questions: {file: analogy/questions-words.txt}}}
  msr:
    label: MSR
    measure: analogy
    settings: {questions: {file: analogy/word_relationship.questions}, answers: {file: analogy/word_relationship.answers}}
  ap: {label: AP, measure: categories, tolerance: 1.8, settings: {files: [{file: categories/ap.csv}]}}
  esslli:
    label: ESSLLI
    measure: categories
    tolerance: 4.6
    settings:
      files:
        - file: categories/esslli-1a/bird-animal.txt
        - file: categories/esslli-1a/fruitTree-vegetable.txt
        - file: categories/esslli-1a/green-vegetable.txt
        - file: categories/esslli-1a/groundAnimal-animal.txt
        - file: categories/esslli-1a/tool-artifact.txt
        - file: categories/esslli-1a/vehicle-artifact.txt
  battig: {label: Battig, measure: categories, tolerance: 1.9, settings: {files: [{file: categories/battig.csv}]}}
  bless: {label: BLESS, measure: categories, settings: {files: [{file: categories/bless.csv}]}}
published:
  glove: "80.5 62.8 70.8 54.2 56.1 72.7 50.0 81.0"
  gn: "77.6 61.6 68.9 51.8 56.9 75.0 47.6 85.0"
  gn-wa: "77.7 61.6 68.9 51.9 56.9 72.7 50.2 82.5"
  gp: "80.6 61.7 70.3 51.3 56.1 72.7 49.0 78.5"
  gp-gn: "77.6 61.7 68.9 51.8 61.1 70.4 50.9 77.5"
  hard: "80.3 62.7 70.7 54.3 62.3 79.5 48.2 84.5"
  strong-hard: "78.9 62.4 69.8 53.9 62.3 79.5 50.9 84.5"
  double-hard: "80.9 61.6 70.4 53.8 59.6 72.7 46.7 79.5"
