from debiaslab.stages.pipeline import Pipeline
from debiaslab.study.paths import log_of

# Each rule file has a module of the same name in debiaslab/stages/, with the code of its jobs.
#   reads(Job, "field")   the files in that field of the job; which ones they are depends on the study
#   checks(Job)           what must have passed before it starts
#   key(Job)              an input that counts as updated when the job's key has changed; every rule needs it
#   perform(...)          does the job in a worker process
pipeline = Pipeline(config, workflow, is_main=IS_MAIN)
reads, checks, key, perform = pipeline.reads, pipeline.checks, pipeline.key, pipeline.perform


wildcard_constraints:
    study="[^/]+(?:/papers)?",  # the target `papers` has a folder within the study's


# A user's own Snakefile keeps its own hooks.
if IS_MAIN:

    onstart:
        pipeline.start()

    onsuccess:
        pipeline.succeeded()

    onerror:
        pipeline.failed()
