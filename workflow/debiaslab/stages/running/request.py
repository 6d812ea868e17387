"""What the user has asked of a run."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from debiaslab.errors import InputError
from debiaslab.io.yaml_files import read_yaml
from debiaslab.study.model import Device
from debiaslab.study.paths import CACHE, CONFIG
from debiaslab.study.schema import Count, Strict, validated

FORCED = "DEBIASLAB_FORCED"  # for the processes that Snakemake starts, in which it forces every job
REMARKS = {
    "--rerun-triggers": "--rerun-triggers does not switch off debiaslab's keys: a result whose key changes is remade.",
    "--summary": "The column `plan` says which results are out of date. Below an outdated job, `status` stays ok.",
    "--delete-all-output": f"{CACHE}/ stays, and the next run takes models and measurements from it. To compute them "
    "afresh, delete it too.",
}


class Options(Strict):
    study: str
    offline: bool
    mirror: str | None
    device: Device | None
    job_minutes: Count


@dataclass(frozen=True)
class Request:
    is_main_process: bool
    dry_run: bool
    only_lists: bool  # as --summary and --dag do
    touch: bool
    quiet: bool
    uses_conda: bool
    on_cluster: bool
    in_slurm_job: bool
    gpus: int
    wants_all: bool
    targets: list[str]
    forced: list[str]  # rules and files, or `*` for all
    compares_inputs: bool  # Snakemake reruns a job whose list of inputs changes, so that list must stay the same
    whole_graph: bool  # else the jobs above a finished one are left out
    remarks: list[str]
    to_do: Callable[[], list[str]]  # the first output of each job that Snakemake has decided to run

    @property
    def writes(self) -> bool:
        """Whether this is the process that starts a run's jobs."""
        return self.is_main_process and not (self.dry_run or self.only_lists or self.touch)

    def forces(self, *names: str) -> bool:
        return any(name in self.forced for name in ("*", *names))


def read_options(config: dict[str, Any], *, has_others: bool) -> Options:
    """With `has_others`, the keys that we do not know belong to a user's own rules."""
    given = {key: value for key, value in config.items() if key in Options.model_fields or not has_others}
    # Snakemake reads `--config mirror=2024` as a number.
    given |= {key: str(given[key]) for key in ("study", "mirror") if given.get(key) is not None}
    options = validated(Options, read_yaml(CONFIG / "config.yaml") | given, "--config")
    if options.mirror and not Path(options.mirror).is_dir():
        raise InputError(f"--config mirror: {options.mirror} is not a folder")
    return options


def read_request(workflow: Any) -> Request:
    """All that we read of Snakemake's workflow, once it has settings. Nothing is written to it."""
    asked = workflow.dag_settings
    groups = workflow.group_settings
    if workflow.is_main_process:
        named = [*asked.forcerun, *(asked.targets if asked.forcetargets else ())]
        os.environ[FORCED] = json.dumps(["*"] if asked.forceall else [*named, *map(os.path.relpath, named)])
    gpus = dict(workflow.resource_settings.resources.items()).get("gpu", 1)  # a number, or an object that holds one
    compares_inputs = "INPUT" in {trigger.name for trigger in asked.rerun_triggers}
    names_jobs = asked.forceall or asked.forcerun or asked.until or asked.omit_from
    return Request(
        is_main_process=workflow.is_main_process,
        dry_run=workflow.dryrun,
        only_lists=not workflow.execution_settings,
        touch=workflow.touch,
        quiet="ALL" in {level.name for level in workflow.output_settings.quiet or ()},
        uses_conda="CONDA" in {method.name for method in workflow.deployment_settings.deployment_method},
        # A dry run hides its executor, but only a cluster has groups.
        on_cluster=not workflow.local_exec
        or workflow.remote_exec
        or (workflow.dryrun and bool(groups.group_components)),
        in_slurm_job=workflow.remote_exec and "SLURM_JOB_ID" in os.environ,
        gpus=getattr(gpus, "value", gpus),
        wants_all="all" in (asked.targets or ["all"]) and workflow.is_main_process,
        targets=sorted(map(os.path.relpath, asked.targets)),
        forced=json.loads(os.environ.get(FORCED, "[]")),
        compares_inputs=compares_inputs,
        whole_graph=compares_inputs or bool(names_jobs) or not workflow.execution_settings,
        remarks=[text for flag, text in REMARKS.items() if any(x.startswith(flag) for x in sys.argv)],
        to_do=lambda: [str(job.output[0]) for job in workflow.dag.needrun_jobs(exclude_finished=False) if job.output],
    )
