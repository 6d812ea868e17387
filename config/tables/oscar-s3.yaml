title: "OSCaR, Table S3: embedding quality"
part: oscar
caption: >-
  Spearman's correlation with similarity ratings, and analogy accuracy.
plain:
  title: Embedding quality
  caption: Word similarity and analogy accuracy; higher is better.
embedding: glove
better: higher
rows:
  baseline: {label: Baseline, method: baseline}
  lp: {label: LP, method: lp}
  hd: {label: HD, method: hd}
  inlp: {label: INLP, method: inlp}
  oscar: {label: OSCaR as printed, method: oscar}
  oscar-released: {label: OSCaR as released, method: oscar-released}
own_rows:
  "{method}": {label: "{method}"}
columns:
  wordsim: {label: WordSim-353, measure: similarity, settings: {ratings: {file: similarity/wordsim353.tab}}}
  analogy: {label: Google analogies, measure: analogy, settings: {questions: {file: analogy/questions-words.txt}}}
published:
  baseline: "0.697 0.674"
  lp: "0.693 0.668"
  hd: "0.695 0.672"
  inlp: "0.686 0.663"
  oscar: "0.693 0.670"
  oscar-released: "0.693 0.670"
