"""The largest inputs that debiaslab reads. Each is far above real use."""

LINE_BYTES = 2**22
WORD_BYTES = 2**14
DIMENSIONS = 2**16
COLUMNS = DIMENSIONS  # of a table, whose row may be a direction

UNPACKED_BYTES = 2**36
# Real vectors shrink about 3 times and real corpora about 10 times. Small files may shrink by any ratio.
UNPACKED_RATIO = 200
UNPACKED_BYTES_AT_ANY_RATIO = 2**28

LIST_BYTES = 2**26  # word lists and benchmarks
CORPUS_BYTES = 2**32

# The test of a model holds every score and every resample in memory.
TEXTS_BYTES = 2**27  # of a table of queries or twins
TEXTS = 50_000  # its rows
RANKED_PAIRS = 10**7  # queries times twins
PARTS = 100  # the values of the column `by`

YAML_BYTES = 2**22
YAML_DEPTH = 50
YAML_VALUES = 10**6  # with every alias expanded

SWEPT_METHODS = 1000  # of all the sweeps of a study together
