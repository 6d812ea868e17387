# The reproduction: ../protocol.yaml, with a second pair of lists for our own table `left-and-kept`.
description: The papers' own data and budgets.

lists:
  other-stereotyped: {file: wordlists/gp-glove/stereotype_list.tsv, column: "*"}
  other-definitional-a: wordlists/gn-glove/male_word_file.txt
  other-definitional-b: wordlists/gn-glove/female_word_file.txt
