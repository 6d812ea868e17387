"""A table of methods against scores, computed in one process."""
