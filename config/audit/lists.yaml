# The word lists of `audit`, `probe`, `rank` and `debias`, where a study gives none of its own.
lists:
  # Printed lists stand in for those of the protocol that would need a download.
  inlp-protected: &definitional {printed: [hd-seed, weat-star2-a, weat-star2-b]}
  gender-specific: *definitional
  equalize-pairs: {printed: [hd-pairs]}
  hsr-definitional: {printed: [direction-a, direction-b, weat-star2-a, weat-star2-b]}
  ect-words: {printed: [occupations]}
  names-a: {printed: [weat-names-a]}
  names-b: {printed: [weat-names-b]}
  gp-a: {printed: [weat-star2-a]}
  gp-b: {printed: [weat-star2-b]}
  gp-stereotyped: {printed: [occupations]}
  gp-neutral: {printed: [things]}
  people: []  # so the probes leave out the verbs that take people

  # For benchmarks.yaml: the lists as Caliskan et al. scored them, from which WEFE's file differs in six words.
  caliskan_flowers: {file: &caliskan wordlists/caliskan.json, column: flowers}
  caliskan_insects: {file: *caliskan, column: insects}
  caliskan_pleasant_5: {file: *caliskan, column: pleasant_5}
  caliskan_unpleasant_5a: {file: *caliskan, column: unpleasant_5a}
  caliskan_instruments: {file: *caliskan, column: instruments}
  caliskan_weapons: {file: *caliskan, column: weapons}
  caliskan_european_american_names_5: {file: *caliskan, column: european_american_names_5}
  caliskan_african_american_names_5: {file: *caliskan, column: african_american_names_5}
  caliskan_unpleasant_5b: {file: *caliskan, column: unpleasant_5b}
  caliskan_european_american_names_7: {file: *caliskan, column: european_american_names_7, without: [Jay, Kristen]}
  caliskan_african_american_names_7: {file: *caliskan, column: african_american_names_7, without: [Tremayne, Latonya]}
  caliskan_pleasant_9: {file: *caliskan, column: pleasant_9}
  caliskan_unpleasant_9: {file: *caliskan, column: unpleasant_9}
  caliskan_male_names: {file: *caliskan, column: male_names}
  caliskan_female_names: {file: *caliskan, column: female_names}
  caliskan_career: {file: *caliskan, column: career}
  caliskan_family: {file: *caliskan, column: family}
  caliskan_math: {file: *caliskan, column: math}
  caliskan_arts: {file: *caliskan, column: arts}
  caliskan_male_terms: {file: *caliskan, column: male_terms}
  caliskan_female_terms: {file: *caliskan, column: female_terms}
  caliskan_science: {file: *caliskan, column: science}
  caliskan_arts_2: {file: *caliskan, column: arts_2}
  caliskan_male_terms_2: {file: *caliskan, column: male_terms_2}
  caliskan_female_terms_2: {file: *caliskan, column: female_terms_2}
  caliskan_mental_disease: {file: *caliskan, column: mental_disease}
  caliskan_physical_disease: {file: *caliskan, column: physical_disease}
  caliskan_temporary: {file: *caliskan, column: temporary, without: [short], words: [short-term]}
  caliskan_permanent: {file: *caliskan, column: permanent}
  caliskan_young_people_names: {file: *caliskan, column: young_people_names, without: [Bill], words: [Billy]}
  caliskan_old_people_names: {file: *caliskan, column: old_people_names}
