"""What the Snakefile asks of the planner. The rules themselves hold no logic."""

import json
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.settings.types import DeploymentMethod, RerunTrigger

from debiaslab.cli import paths, preflight
from debiaslab.cli.planning.jobs import Job
from debiaslab.cli.planning.plan import Plan
from debiaslab.cli.schema import Strict, validated
from debiaslab.cli.study_files import built_in
from debiaslab.errors import InputError, unknown
from debiaslab.io.yaml_files import read_yaml


class Options(Strict):
    study: str
    offline: bool
    mirror: str | None


class Pipeline:
    """Methods that take a path's pattern return the function of wildcards that a rule's directive wants."""

    def __init__(self, config: dict[str, Any], workflow: Any) -> None:
        self._workflow = workflow
        try:
            # Snakemake reads `--config mirror=2024` as a number.
            given = {key: str(x) if key != "offline" and x is not None else x for key, x in config.items()}
            self.options = validated(Options, read_yaml(paths.CONFIG / "config.yaml") | given, "--config")
            if self.options.mirror and not Path(self.options.mirror).is_dir():
                raise InputError(f"--config mirror: {self.options.mirror} is not a folder")
            self.chosen = Plan(self.options.study)
        except InputError as error:
            sys.exit(f"debiaslab: {error}")
        self._plans = {self.chosen.name: self.chosen}

    def targets(self, part: str) -> Callable[[Any], list[str]]:
        return lambda wildcards: _plainly(self.chosen.targets, part)

    def inputs(self, pattern: str) -> Callable[[Any], list[str]]:
        def of(wildcards: Any) -> list[str]:
            job = self._job(pattern, wildcards)[1]
            # A check holds back new work only, or checking again would retrain every model. `ancient` is no help:
            # Snakemake stops looking for changes below any job that reruns, even across an ancient input.
            # Without our profile, dropping the checks would itself count as a change.
            done = Path(job.arguments["output"]).exists() and RerunTrigger.INPUT not in self._workflow.rerun_triggers
            return job.inputs if done else [*job.inputs, *job.checks]

        return of

    def job(self, pattern: str) -> Callable[[Any], str]:
        """The job's slice of the study and its fingerprint: Snakemake reruns it when this changes."""
        return lambda wildcards: self._job(pattern, wildcards)[1].json

    def command(self, pattern: str) -> Callable[[Any, Any], str]:
        """The command, with all that must not cause a rerun. Snakemake ignores params that take `output`."""

        def of(wildcards: Any, output: Any) -> str:
            plan, job = self._job(pattern, wildcards)
            python = "python" if self.uses_conda and "python" not in job.options else sys.executable
            options = json.dumps(self._options(job))
            folders = [f"--import-from={folder}" for folder in plan.import_folders]
            return shlex.join(
                [python, "-P", str(paths.PACKAGE / "__main__.py"), "step", "--options", options, *folders]
            )

        return of

    def threads(self, family: str) -> Callable[[Any], int]:
        return lambda wildcards: self._plan(wildcards.study).study.training(family).threads

    @property
    def gpus(self) -> int:
        """What a training job asks for. Without a GPU it must be 0, or such jobs would wait for each other."""
        return int(preflight.has_gpu())

    @property
    def uses_conda(self) -> bool:
        return DeploymentMethod.CONDA in self._workflow.deployment_settings.deployment_method

    def before_run(self) -> None:
        outputs = [str(job.output[0]) for job in self._workflow.dag.needrun_jobs() if job.output]
        jobs = [(plan, plan.jobs.by_output[path]) for path in outputs if (plan := self._owner(path))]
        _plainly(preflight.check_run, jobs, self.uses_conda)

    def after_failure(self) -> None:
        preflight.repeat_errors(str(log) for job in self._workflow.dag.needrun_jobs() for log in job.log)

    def _options(self, job: Job) -> dict[str, Any]:
        options = dict(job.options)
        if "mirror" in options:
            options |= {"mirror": self.options.mirror or options["mirror"], "offline": self.options.offline}
        if "python" in options:
            options["python"] = preflight.allennlp_python(options["python"], self.uses_conda)
        return options

    def _job(self, pattern: str, wildcards: Any) -> tuple[Plan, Job]:
        output = pattern.format(**dict(wildcards.items()))
        plan = self._plan(wildcards.study) if "{study}" in pattern else self._owner(output)
        if plan is None or output not in plan.jobs.by_output:
            plan = plan or self.chosen
            raise WorkflowError(f"in the study {plan.name}: {unknown('target', output, plan.jobs.by_output)}")
        return plan, plan.jobs.by_output[output]

    def _plan(self, name: str) -> Plan:
        if name not in self._plans:
            if name not in built_in("studies"):
                raise WorkflowError(f"{name} is not a built-in study: add --config study=FILE")
            self._plans[name] = _plainly(Plan, name)
        return self._plans[name]

    def _owner(self, output: str) -> Plan | None:
        """A study that makes a shared file. A cluster job starts afresh, and may have to look in the built-in ones."""
        plans = (self._plan(name) for name in dict.fromkeys([*self._plans, *built_in("studies")]))
        return next((plan for plan in plans if output in plan.jobs.by_output), None)


def _plainly(function: Callable[..., Any], *arguments: Any) -> Any:
    """Let bad input end the run with its own message, where Snakemake would wrap it in a traceback."""
    try:
        return function(*arguments)
    except InputError as error:
        sys.exit(f"debiaslab: {error}")
