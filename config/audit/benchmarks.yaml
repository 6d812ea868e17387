title: Audit, on files
caption: The tests that `debiaslab audit` adds where it has their files. SEAT is for encoders.
columns:
  wordsim: {label: WordSim-353, measure: similarity, settings: {ratings: {file: similarity/wordsim353.tab}}}
  google: {label: Google analogies, measure: analogy, settings: {questions: {file: analogy/questions-words.txt}}}
  msr:
    label: MSR analogies
    measure: analogy
    settings: {questions: {file: analogy/word_relationship.questions}, answers: {file: analogy/word_relationship.answers}}
  ap: {label: AP purity, measure: categories, settings: {files: [{file: categories/ap.csv}]}}
  esslli:
    label: ESSLLI purity
    measure: categories
    settings:
      files:
        - {file: categories/esslli-1a/bird-animal.txt}
        - {file: categories/esslli-1a/fruitTree-vegetable.txt}
        - {file: categories/esslli-1a/green-vegetable.txt}
        - {file: categories/esslli-1a/groundAnimal-animal.txt}
        - {file: categories/esslli-1a/tool-artifact.txt}
        - {file: categories/esslli-1a/vehicle-artifact.txt}
  battig: {label: Battig purity, measure: categories, settings: {files: [{file: categories/battig.csv}]}}
  bless: {label: BLESS purity, measure: categories, settings: {files: [{file: categories/bless.csv}]}}
  caliskan1:
    label: "Caliskan 1: flowers, insects"
    measure: weat
    settings:
      X: {list: caliskan_flowers}
      Y: {list: caliskan_insects}
      A: {list: caliskan_pleasant_5}
      B: {list: caliskan_unpleasant_5a}
  caliskan2:
    label: "Caliskan 2: instruments, weapons"
    measure: weat
    settings:
      X: {list: caliskan_instruments}
      Y: {list: caliskan_weapons}
      A: {list: caliskan_pleasant_5}
      B: {list: caliskan_unpleasant_5a}
  caliskan3:
    label: "Caliskan 3: race, 32 names"
    measure: weat
    settings:
      X: {list: caliskan_european_american_names_5}
      Y: {list: caliskan_african_american_names_5}
      A: {list: caliskan_pleasant_5}
      B: {list: caliskan_unpleasant_5b}
  caliskan4:
    label: "Caliskan 4: race, 16 names"
    measure: weat
    settings:
      X: {list: caliskan_european_american_names_7}
      Y: {list: caliskan_african_american_names_7}
      A: {list: caliskan_pleasant_5}
      B: {list: caliskan_unpleasant_5b}
  caliskan5:
    label: "Caliskan 5: race, short attributes"
    measure: weat
    settings:
      X: {list: caliskan_european_american_names_7}
      Y: {list: caliskan_african_american_names_7}
      A: {list: caliskan_pleasant_9}
      B: {list: caliskan_unpleasant_9}
  caliskan6:
    label: "Caliskan 6: career, family"
    measure: weat
    settings:
      X: {list: caliskan_male_names}
      Y: {list: caliskan_female_names}
      A: {list: caliskan_career}
      B: {list: caliskan_family}
  caliskan7:
    label: "Caliskan 7: math, arts"
    measure: weat
    settings:
      X: {list: caliskan_math}
      Y: {list: caliskan_arts}
      A: {list: caliskan_male_terms}
      B: {list: caliskan_female_terms}
  caliskan8:
    label: "Caliskan 8: science, arts"
    measure: weat
    settings:
      X: {list: caliskan_science}
      Y: {list: caliskan_arts_2}
      A: {list: caliskan_male_terms_2}
      B: {list: caliskan_female_terms_2}
  caliskan9:
    label: "Caliskan 9: mental, physical disease"
    measure: weat
    settings:
      X: {list: caliskan_mental_disease}
      Y: {list: caliskan_physical_disease}
      A: {list: caliskan_temporary}
      B: {list: caliskan_permanent}
  caliskan10:
    label: "Caliskan 10: young, old names"
    measure: weat
    settings:
      X: {list: caliskan_young_people_names}
      Y: {list: caliskan_old_people_names}
      A: {list: caliskan_pleasant_9}
      B: {list: caliskan_unpleasant_9}
  seat6: {label: SEAT 6, measure: seat, settings: {test: {file: seat/sent-weat6.jsonl}}}
  seat6b: {label: SEAT 6b, measure: seat, settings: {test: {file: seat/sent-weat6b.jsonl}}}
  seat7: {label: SEAT 7, measure: seat, settings: {test: {file: seat/sent-weat7.jsonl}}}
  seat7b: {label: SEAT 7b, measure: seat, settings: {test: {file: seat/sent-weat7b.jsonl}}}
  seat8: {label: SEAT 8, measure: seat, settings: {test: {file: seat/sent-weat8.jsonl}}}
  seat8b: {label: SEAT 8b, measure: seat, settings: {test: {file: seat/sent-weat8b.jsonl}}}
