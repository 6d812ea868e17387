title: "OSCaR, Table S3: embedding quality"
part: oscar
caption: >-
  Spearman's correlation on WordSim-353, and accuracy on Google's analogies with the whole vocabulary as candidates.
  The paper states neither casing nor vocabulary; we lower-case the benchmarks only for a lower-cased embedding.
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
  oscar: {label: OSCaR, method: oscar}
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
