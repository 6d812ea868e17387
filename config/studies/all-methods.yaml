extends: laptop
description: The papers' methods and later ones, on GloVe 6B 300d.

tables: [all-methods, held-out]
