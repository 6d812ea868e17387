from snakemake.settings.types import DeploymentMethod, RerunTrigger

from debiaslab.cli import paths
from debiaslab.cli.pipeline import Pipeline

# Every rule has the same form. The planner works out a job from its output's path; the rule passes that job, as JSON,
# to `debiaslab step`. The job holds its slice of the study and a fingerprint of its code, so it reruns when they change.
pipeline = Pipeline(config, uses_conda=DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method)
STEP = "{params.command} --log {log:q} <<< {params.job:q}"

# A job's JSON lists its inputs already. Snakemake's own list also has the checks, which come and go.
workflow.dag_settings.rerun_triggers = frozenset(workflow.dag_settings.rerun_triggers) - {RerunTrigger.INPUT}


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
    pipeline.before_run(workflow.dag)


onerror:
    pipeline.after_failure(workflow.dag)
