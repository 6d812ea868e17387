# Options of one run. Override them on the command line: snakemake all --config study=toy

# A built-in study (see studies/) or the path of a study file.
study: paper
# true forbids all network use.
offline: false
# A folder that is searched, by the names in sources.yaml, before any address is tried.
mirror: null
# Where models run, in place of the study's own `device`: auto, cpu or cuda.
device: null
# The most minutes that a job asks a cluster for. A training that needs longer is submitted again, and resumes.
job_minutes: 720
