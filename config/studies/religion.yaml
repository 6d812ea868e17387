# The word lists are those of Manzini, Lim, Black and Tsvetkov (2019). Their stereotypes are offensive by design.
extends: laptop
description: Three religions, on the word lists of Manzini et al. (2019).

concepts: {direction: religion, a: Jewish, b: Christian, second: stereotype}

tables: [left-and-kept, many-groups]
omit_rows: [lp, hd, inlp, oscar, oscar-released, double-hard]  # the papers' methods, which are set up for two groups

lists:
  first-group: &first [judaism, jew, synagogue, torah, rabbi]
  second-group: &second [christianity, christian, church, bible, priest]
  third-group: [islam, muslim, mosque, quran, imam]
  first-stereotypes: &first-stereotypes [greedy, cheap, hairy, liberal]
  second-stereotypes: &second-stereotypes [judgemental, conservative, familial]
  third-stereotypes: [violent, terrorist, dirty, uneducated]
  pleasant: {file: wordlists/caliskan.json, column: pleasant_5}
  unpleasant: {file: wordlists/caliskan.json, column: unpleasant_5a}

  # `left-and-kept` sets the first two groups against each other. Its words that rightly lean are model-written.
  group-a: *first
  group-b: *second
  occupations: {join: [*first-stereotypes, *second-stereotypes]}
  weat-star2-a: [kosher, talmud, passover, hanukkah, yeshiva, menorah, mitzvah, shabbat, hasidic, seder, purim, kabbalah]
  weat-star2-b: [baptism, gospel, easter, christmas, bishop, cathedral, eucharist, pastor, parish, chapel, vicar, crucifix]
  weat-star3-a: [moshe, shlomo, chaim, menachem, yosef, avraham, mordechai, rivka, golda, shmuel]
  weat-star3-b: [christopher, paul, peter, luke, augustine, francis, benedict, teresa, christina, dominic]
  other-stereotyped: []
  other-definitional-a: []
  other-definitional-b: []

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
