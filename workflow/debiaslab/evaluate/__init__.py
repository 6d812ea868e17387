"""A table of methods against scores, in one process."""
