title: "OSCaR, Table S1: what each method needs"
part: oscar
caption: >-
  The paper's own counts.
text:
  - [Method, Subspaces, Word lists for the subspaces, Word lists for debiasing]
  - [LP, "1", "1", "0"]
  - [HD, "1", "1", "4"]
  - [INLP, one a round, "1", "3"]
  - [OSCaR, "2", "2", "0"]
