"""The command line and the pipeline: the only layer that knows about studies and result paths."""
