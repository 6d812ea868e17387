keep-going: true  # one failed download must not cost the other tables
rerun-incomplete: true
scheduler: greedy  # the default needs a solver, and is slow with hundreds of short jobs
quiet: [host]  # Snakemake's banner
resources:
  gpu: 1  # how many jobs may each hold a whole GPU; with more cards, add --resources gpu=N
