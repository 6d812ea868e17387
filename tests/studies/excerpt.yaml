# Checks published cells on 3,679 true GloVe 840B vectors. Paths are relative to the repository's root.
description: An excerpt of GloVe 840B, enough for a few of the published WEAT and WEAT* cells.

embeddings:
  glove:
    file: ../shared/data/glove840b-excerpt.txt.gz
    name: GloVe
    description: a 3,679-word excerpt of GloVe 840B
    published_as: glove-840b
    extent: excerpt

mirror: ../shared/data/mirror

tables: [oscar-1, oscar-3, oscar-pronouns]
only_rows: [baseline, lp, oscar, oscar-released]
only_columns: [weat1, weat2, weat3, weat-star1]
