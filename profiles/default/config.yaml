keep-going: true  # one failed download must not cost the other tables
rerun-incomplete: true
rerun-triggers: [mtime]  # the keys stand for the others, and so for all but one input's date
force-use-threads: true  # or each job would start a Snakemake of its own, and could not share a worker
nolock: true  # the run takes a lock that ends with it, so that no --unlock is needed after a kill
scheduler: greedy  # the default needs a solver, and is slow with hundreds of short jobs
# The limit cannot be switched off. Each job leaves a timer that wakes the scheduler once a timespan, and with the
# default of one second those keep a core busy.
max-jobs-per-timespan: 100000/20s
logger: [debiaslab]  # --verbose, and the file under .snakemake/log/, have every message
quiet: [host]  # Snakemake's banner
resources:
  gpu: 1  # how many jobs may each hold a whole GPU; any --resources replaces this, so give gpu=N there too
