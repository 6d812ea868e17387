from debiaslab.stages.pipeline import Pipeline
from debiaslab.study.paths import log_of

# Each rule file has a module of the same name in debiaslab/stages/, with the code of its jobs.
#   reads(Job, "field")   the files in that field of the job; which ones they are depends on the study
#   checks(Job)           the checks of its embeddings that must pass before it starts
#   perform(...)          does the job in a worker process
# The first two also tell Snakemake when the job's key has changed, so every rule needs one of them.
pipeline = Pipeline(config, workflow)
reads, checks, perform = pipeline.reads, pipeline.checks, pipeline.perform


wildcard_constraints:
    study="[^/]+",
    embedding="[^/]+",
    method="[^/]+",
    corpus="snli|mnli",
    seed=r"\d+",
    table="[^/]+",
    row="[^/]+",
    column="[^/]+",


onstart:
    pipeline.before_run()


onsuccess:
    pipeline.after_success()


onerror:
    pipeline.after_failure()
