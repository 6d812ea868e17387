keep-going: true  # one failed download must not cost the other tables
rerun-incomplete: true
rerun-triggers: [mtime, params, code, software-env]  # not `input`: a job's params list its inputs already
scheduler: greedy  # the default needs a solver, and is slow with hundreds of short jobs
resources:
  gpu: 1  # how many jobs may hold a GPU at once; with more cards, add --resources gpu=N
