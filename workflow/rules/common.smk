from debiaslab.cli import paths
from debiaslab.cli.pipeline import Pipeline

# Every rule has the same form. The planner works out a job from its output's path; the rule passes that job, as JSON,
# to `debiaslab step`. The job holds its slice of the study and a fingerprint of its code, so it reruns when they change.
pipeline = Pipeline(config, workflow)
STEP = "{params.command} --log {log:q} <<< {params.job:q}"


wildcard_constraints:
    study="[^/]+",
    embedding="[^/]+",
    method="[^/]+",
    corpus="[a-z]+",
    seed=r"\d+",
    table="[^/]+",
    row="[^/]+",
    column="[^/]+",


onstart:
    pipeline.before_run()


onerror:
    pipeline.after_failure()
