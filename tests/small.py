"""A study with every stage that runs in a second: the data of the stored formats' sample."""

import shutil
from pathlib import Path

import yaml

from debiaslab.stages.keys.stamps import Task, task_of
from debiaslab.stages.plan import Plan

VERSION_1 = Path(__file__).parent / "formats/version-1"


def small_study(folder, **keys):
    """Copy its data into `folder`, and give its keys. It has no coreference, which needs AllenNLP."""
    shutil.copytree(VERSION_1 / "data", Path(folder, "data"), dirs_exist_ok=True)
    study = yaml.safe_load((VERSION_1 / "old.yaml").read_text())
    return study | {"coref": None} | keys


def plan_of(study, name="mine"):
    Path(f"{name}.yaml").write_text(yaml.safe_dump(study, sort_keys=False))
    return Plan(f"{name}.yaml")


def make(plan, targets, run=Task.run):
    """Do in this process what Snakemake would have done, and give the jobs that ran."""
    ran = {}

    def visit(job):
        if job.output not in ran and not (plan.stamps.is_current(job) and Path(job.output).exists()):
            for earlier in (*plan.stamps.makers(job), *(plan.jobs[check] for check in job.checks)):
                visit(earlier)
            ran[job.output] = task_of(job)
            run(ran[job.output])

    for target in targets:
        visit(plan.jobs[target])
    return ran


def cells_of(plan):
    return [path for path in plan.targets("all") if path.startswith(f"results/{plan.name}/cells/")]
