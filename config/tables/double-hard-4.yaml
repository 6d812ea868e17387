title: "[RE] Double-Hard, Table 4: seven words"
part: double_hard
caption: >-
  cos(w, he) − cos(w, she), before and after Double-Hard.
plain:
  title: Seven words
  caption: Each word's cosine with one side minus that with the other.
embedding: wikipedia
measure: gap
tolerance: 0.001
settings: {groups: [{list: direction-a}, {list: direction-b}]}
rows:
  doctor: {label: doctor, settings: {word: doctor}}
  programmer: {label: programmer, settings: {word: programmer}}
  homemaker: {label: homemaker, settings: {word: homemaker}}
  nurse: {label: nurse, settings: {word: nurse}}
  worker: {label: worker, settings: {word: worker}}
  president: {label: president, settings: {word: president}}
  politician: {label: politician, settings: {word: politician}}
columns:
  before: {label: Before, method: baseline}
  after: {label: After, method: double-hard}
published:
  doctor: "0.013 0.01"
  programmer: "0.036 -0.007"
  homemaker: "-0.112 0.033"
  nurse: "-0.121 0.033"
  worker: "-0.007 0.023"
  president: "0.083 0.034"
  politician: "0.066 0.029"
