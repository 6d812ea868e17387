"""The versions of what the steps store. A reader must keep opening every earlier one."""

from debiaslab.io.arrays import Format

TOKENS = Format("tokens", 1)
MODEL = Format("model", 1)
PREDICTIONS = Format("predictions", 1)
PROFESSIONS = Format("professions", 1)
CELL_VERSION = 1
COREF_VERSION = 1
