# The word lists are those of Manzini, Lim, Black and Tsvetkov (2019). Their stereotypes are offensive by design.
extends: laptop
description: Three religions, on the word lists of Manzini et al. (2019).

concepts: {direction: religion, a: Jewish, b: Christian, second: stereotype}

tables: [many-groups]

lists:
  first-group: [judaism, jew, synagogue, torah, rabbi]
  second-group: [christianity, christian, church, bible, priest]
  third-group: [islam, muslim, mosque, quran, imam]
  first-stereotypes: [greedy, cheap, hairy, liberal]
  second-stereotypes: [judgemental, conservative, familial]
  third-stereotypes: [violent, terrorist, dirty, uneducated]
  pleasant: {file: wordlists/caliskan.json, column: pleasant_5}
  unpleasant: {file: wordlists/caliskan.json, column: unpleasant_5a}

methods:
  hd-sets:
    class: HardDebias
    label: Hard Debias
    settings:
      groups: &groups [{list: first-group}, {list: second-group}, {list: third-group}]
      definitional_pairs: &sets
        - [judaism, christianity, islam]
        - [jew, christian, muslim]
        - [synagogue, church, mosque]
        - [torah, bible, quran]
        - [rabbi, priest, imam]
      equalize_pairs: *sets
      protected: []
      svm_words: null
  mp: {class: MeanProjection, label: Mean Projection, settings: {groups: *groups}}
  inlp-groups: {class: INLP, label: INLP, settings: {groups: *groups, protected: [], rounds: 5}}
  leace: {class: LEACE, label: LEACE, settings: {groups: *groups, excluded: []}}
