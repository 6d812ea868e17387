"""The pipeline: one module for each rule file, with its jobs. `plan` joins them, and `pipeline` serves Snakemake."""
