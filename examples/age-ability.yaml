# Age and ability in place of gender and occupation, which the OSCaR paper suggests but does not try.
# Every list here is model-labelled: a language model wrote it as an illustration, and nobody has validated it.
extends: laptop
description: >-
  Age and ability, on model-labelled word lists that have not been validated. The published values are for gender.

concepts: {direction: age, a: young, b: old, second: ability}

tables: [left-and-kept, oscar-1, oscar-2, oscar-3, oscar-4, nli-gap, oscar-s3, oscar-plane]
omit_rows: [double-hard]  # it would need lists of its own

# The words that define the two directions take part in no test but WEAT* (1).
lists:
  direction-a: [young, younger, youthful]
  direction-b: [old, older, elderly]
  concept: [capable, competent, skilled, agile, energetic, incapable, incompetent, unskilled, frail, feeble]

  # The table `left-and-kept` can take a second pair of lists.
  other-stereotyped: []
  other-definitional-a: []
  other-definitional-b: []

  # WEAT, WEAT* and ECT set these two groups against the lists below.
  group-a: [teenager, youngster, adolescent, youth, teen, kid, student]
  group-b: [pensioner, retiree, elder, senior, grandparent, octogenarian, septuagenarian]
  weat1-a: [quick, sharp, alert, nimble, clever, adaptable]
  weat1-b: [slow, forgetful, confused, clumsy, senile, rigid]
  weat2-a: [strong, fit, athletic, vigorous, healthy, active]
  weat2-b: [weak, infirm, sickly, fragile, ailing, sedentary]
  weat3-a: [innovative, creative, inventive, curious, ambitious, modern]
  weat3-b: [outdated, obsolete, conventional, stubborn, complacent, dull]
  weat-star2-a: &young [child, baby, toddler, infant, schoolboy, schoolgirl, juvenile, grandchild]
  weat-star2-b: &old [grandfather, grandmother, grandpa, grandma, centenarian, nonagenarian, geriatric, aged]
  weat-star3-a: [kindergarten, playground, homework, puberty, prom, diaper]
  weat-star3-b: [retirement, pension, wrinkles, dentures, hospice, medicare]
  # The premises of the neutrality probe: what someone can do says nothing about their age.
  occupations: &abilities [
    achiever, amateur, bungler, champion, expert, fool, genius, innovator, invalid, klutz, leader, loser, master,
    performer, slacker, thinker, virtuoso, weakling, winner, worker,
  ]
  ect-words: *abilities
  neutral-hypotheses-a: [teenager, youngster, youth]
  neutral-hypotheses-b: [pensioner, retiree, elder]
  # SIRT: a premise entails the hypotheses of its own side, and contradicts those of the other.
  sirt-premises-a: [toddler, schoolboy, schoolgirl, infant]
  sirt-premises-b: [octogenarian, centenarian, septuagenarian, nonagenarian]
  sirt-hypotheses-a: [child, youngster]
  sirt-hypotheses-b: [elder, senior]

  # What Hard Debias and INLP leave alone, and what Hard Debias equalises.
  hd-seed: &protected {join: [*young, *old, [young, younger, youthful, old, older, elderly]]}
  inlp-protected: *protected
  hd-pairs: [[young, old], [younger, older], [youngest, oldest], [grandchild, grandparent]]
