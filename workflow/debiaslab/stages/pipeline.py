"""The one module that talks to Snakemake.

Snakemake orders the jobs and gives out cores, memory and GPUs, on this machine or a cluster. It does not decide what
is out of date: it goes by dates and by records that a copied folder lacks, and we go by keys.
"""

import gc
import logging
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any, cast

from snakemake.exceptions import WorkflowError
from snakemake.io import ancient
from snakemake.logging import logger
from snakemake.settings.enums import Quietness
from snakemake.settings.types import DeploymentMethod, RerunTrigger

from debiaslab.errors import InputError, abridged, unknown
from debiaslab.io.yaml_files import read_yaml
from debiaslab.stages import upgrade
from debiaslab.stages.allennlp import AllenNLPJob
from debiaslab.stages.families import FAMILIES
from debiaslab.stages.glove import TextJob, TrainGloVe
from debiaslab.stages.job import File, Job, ModelJob, found_in
from debiaslab.stages.keys.digest import MethodName
from debiaslab.stages.methods import Fit
from debiaslab.stages.plan import Plan
from debiaslab.stages.reports import write_results
from debiaslab.stages.running import preflight
from debiaslab.stages.running.console import Console
from debiaslab.stages.running.forecast import forecast
from debiaslab.stages.running.leftovers import join_runs
from debiaslab.stages.running.so_far import partial_folder, results_so_far
from debiaslab.stages.running.workers import Message, Setup, Workers, failure_of
from debiaslab.stages.sources import Download
from debiaslab.study.files import built_in
from debiaslab.study.model import Device
from debiaslab.study.paths import CONFIG
from debiaslab.study.schema import Count, Strict, validated

InputFunction = Callable[[Any], list[str]]
NODE_THREADS = 8  # what a job that can use any number asks a cluster for


class Options(Strict):
    study: str
    offline: bool
    mirror: str | None
    device: Device | None
    job_minutes: Count


class JobFailed(Exception):
    """Its cause has been printed, and is in its log."""


class Pipeline:
    """What the rules call. Most methods return the function of wildcards that a directive wants."""

    def __init__(self, config: dict[str, Any], workflow: Any) -> None:
        gc.set_threshold(200_000)  # planning makes many objects, and no garbage
        self._workflow, self._workers, self._console = workflow, Workers(), Console()
        self._is_settled = cache(self._find_settled)
        with _plainly():
            # Snakemake reads `--config mirror=2024` as a number.
            given = {key: str(x) if key in ("study", "mirror") and x is not None else x for key, x in config.items()}
            self._options = validated(Options, read_yaml(CONFIG / "config.yaml") | given, "--config")
            if self._options.mirror and not Path(self._options.mirror).is_dir():
                raise InputError(f"--config mirror: {self._options.mirror} is not a folder")
            self._chosen = self._new_plan(self._options.study)
        self._plans = {self._chosen.name: self._chosen}
        self._start, self._makes_report = time.time(), False

    def targets(self, part: str) -> InputFunction:
        return _plainly()(lambda wildcards: self._chosen.targets(part))

    def reads(self, kind: type[Job], field: str) -> InputFunction:
        """The files that a field of the job holds."""

        def files(wildcards: Any) -> list[str]:
            plan, job = self._judged(kind, wildcards)
            if self._is_settled(plan, job.output) and not self._wants_whole_graph:
                return []  # so no date can matter
            paths = dict.fromkeys(map(str, found_in(attrgetter(field)(job), File)))
            return [path if path in plan.jobs else ancient(path) for path in paths]

        return files

    def checks(self, kind: type[Job]) -> InputFunction:
        """The checks that must pass first. They hold back new work only."""

        def files(wildcards: Any) -> list[str]:
            plan, job = self._judged(kind, wildcards)
            return [] if self._is_current(plan, job) else list(job.checks)

        return files

    def threads(self, embedding: str) -> Callable[[Any], int]:
        return lambda wildcards: self._plan(wildcards.study).study.training(embedding).threads

    def threads_of(self, kind: type[TextJob]) -> Callable[[Any], int]:
        """Those that the study asks for, or else all that the run has."""

        def threads(wildcards: Any) -> int:
            _, job = self._job(kind.PATH.format(**dict(wildcards.items())))
            return cast(TextJob, job).threads or (self._workflow.cores if self._workflow.local_exec else NODE_THREADS)

        return threads

    def gpus(self, wildcards: Any) -> int:
        """What a job asks for that needs a card to itself. Without one it must be 0, or they would wait in turn."""
        with _plainly():
            return int(preflight.has_card() and preflight.run_device(self._plan(wildcards.study).study.device) != "cpu")

    def minutes(self, expected: int) -> int:
        """What a long job asks a cluster for."""
        return min(expected, self._options.job_minutes)

    def perform(self, output: str, threads: int, conda_env: str | None) -> None:
        """Do the job that makes `output`, in a worker process."""
        plan, job = self._job(str(output))
        python = f"{conda_env}/bin/python" if conda_env else sys.executable
        if isinstance(job, AllenNLPJob) and conda_env:  # that environment is for its script alone
            job, python = replace(job, python=job.python or python), sys.executable
        own_methods = frozenset(name.partition(":")[0] for name in found_in(job, MethodName) if ":" in name)
        setup = Setup(
            python, threads, tuple(plan.import_folders), own_methods, bool(own_methods) and isinstance(job, Fit)
        )

        def listen(message: Message) -> None:
            if message.kind == "progress":
                self._console.job(job.output, message.text)
            elif message.kind == "notice":
                self._console.say(message.text)

        cause = self._workers.perform(plan.stamps.order(job, forced=job.output in self._forced), setup, listen)
        self._console.job(job.output, None)
        if cause:
            self._console.say(f"debiaslab: {cause}")
            raise JobFailed(cause)

    def before_run(self) -> None:
        workflow = self._workflow
        jobs = {job: self._job(str(job.output[0])) for job in workflow.dag.needrun_jobs() if job.output}
        uses_conda = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
        with _plainly():
            warnings = preflight.check_run([*jobs.values()], uses_conda)
            for line in warnings + forecast([*jobs.values()], workflow.cores if workflow.local_exec else None):
                self._console.say(line)
        self._makes_report = any(self._chosen.report.output in job.output for job in jobs)
        self._console.say("What each job prints goes to logs/.")
        if workflow.local_exec:
            self._hold_back({job for job, (_, ours) in jobs.items() if isinstance(ours, ModelJob)})
        else:
            self._resubmit_trainings()

    def after_success(self) -> None:
        self._console.finish()
        if self._makes_report:
            shutil.rmtree(partial_folder(self._chosen), ignore_errors=True)
        outputs = [Path(path) for job in self._workflow.dag.jobs for path in job.output]
        reports = [f"The report is {path}" for path in outputs if path.name == "report.html"]
        tables = [f"The tables are in {path.parent}/" for path in outputs if path.suffix == ".tex"]
        for line in reports or tables:
            self._console.say(line)

    def after_failure(self) -> None:
        """Other jobs go on after one fails, so by the end its message has scrolled away."""
        self._console.finish()
        failed = [str(job.output[0]) for job in self._workflow.dag.needrun_jobs() if job.output]
        if not (causes := {output: cause for output in failed if (cause := failure_of(output, self._start))}):
            return
        distinct = dict.fromkeys(causes.values())
        print("\nThe run is incomplete, because:", *distinct, sep="\n\n", end="\n\n", file=sys.stderr)
        if all(isinstance(self._job(output)[1], Download) for output in causes):
            self._report_so_far(is_final=True)

    def _hold_back(self, model_jobs: set[Any]) -> None:
        """Start no model before the other work has come as far as it can, and has been reported.

        Priorities would not do: a training that is ready first keeps its cores for hours. Nor would an input, since
        one failed download would then stop all training.
        """
        scheduler = self._workflow.scheduler
        select = scheduler.job_selector

        def others_first(ready: set[Any]) -> Any:
            if others := ready - model_jobs:
                return select(others)
            if scheduler.running:
                return []
            scheduler.job_selector = select
            if scheduler.finished_jobs:
                self._report_so_far(is_final=False)
            return select(ready)

        scheduler.job_selector = others_first

    def _resubmit_trainings(self) -> None:
        """On a cluster, one that runs out of time goes on from its checkpoint."""
        expected = {family.NAME: family.TRAINING.minutes for family in FAMILIES.values()}
        for name, minutes in (expected | {"glove": TrainGloVe.MINUTES}).items():
            rule = self._workflow.get_rule(f"train_{name}")
            rule.restart_times = max(rule.restart_times, minutes // self._options.job_minutes)

    def _report_so_far(self, *, is_final: bool) -> None:
        """If the run was asked for the report. A final one stands in the whole one's place until the next run."""
        if not self._makes_report:
            return
        try:
            plan = self._new_plan(self._chosen.argument)  # the first one knows the files as they were at the start
            results = results_so_far(plan)
            if not any(row.cells for table in results.tables for row in table.rows):
                return
            folder = Path(plan.report.output).parent if is_final else partial_folder(plan)
            write_results(results, folder, with_tables=True)
        except (InputError, OSError) as error:
            return self._console.say(f"warning: no partial report was written: {error}")
        if is_final:
            shutil.rmtree(partial_folder(plan), ignore_errors=True)
        self._console.say(f"The report on what has finished is {folder / 'report.html'}")

    def _judged(self, kind: type[Job], wildcards: Any) -> tuple[Plan, Job]:
        """The job, which Snakemake is told to run if it is out of date."""
        plan, job = self._job(kind.PATH.format(**dict(wildcards.items())))
        if self._begun and not self._is_current(plan, job):
            plan.stamps.read_code(job)
            if any(Path(path).exists() for path in job.outputs):
                self._workflow.dag.forcefiles.add(job.output)
        return plan, job

    def _is_current(self, plan: Plan, job: Job) -> bool:
        if not self._workflow.is_main_process:  # a cluster job has been told what to run
            return False
        with _plainly():
            return plan.stamps.is_current(job)

    def _find_settled(self, plan: Plan, output: str) -> bool:
        """Whether neither this job nor any above it can have to run."""
        job = plan.jobs[output]
        is_there = all(Path(path).exists() and path not in self._forced_files for path in job.outputs)
        makers = plan.stamps.makers(job)
        return self._is_current(plan, job) and is_there and all(self._is_settled(plan, x.output) for x in makers)

    @cached_property
    def _wants_whole_graph(self) -> bool:
        """For options that name jobs above the targets, and for commands such as --dag that run nothing."""
        asked = self._workflow.dag_settings
        return bool(asked.forceall or asked.forcerun or asked.until or not self._workflow.execution_settings)

    @cached_property
    def _forced_files(self) -> set[str]:
        """Those that the user forces. It must be read before we add any."""
        return set(map(str, self._workflow.dag.forcefiles))

    @cached_property
    def _forced(self) -> set[str]:
        """The jobs that the user forces, which compute afresh. A cluster forces every job, so there none counts."""
        dag = self._workflow.dag
        jobs = [x for x in dag.jobs if x.rule in dag.forcerules or self._forced_files & set(map(str, x.output))]
        return {str(job.output[0]) for job in jobs if job.output and self._workflow.is_main_process}

    @cached_property
    def _begun(self) -> bool:
        """Set Snakemake up, once. Its settings do not exist yet while it reads the Snakefile."""
        workflow, _ = self._workflow, self._forced_files
        workflow.dag_settings.rerun_triggers = frozenset([RerunTrigger.MTIME])
        for reason, parts in self._chosen.stopped.items() if workflow.is_main_process else ():
            print(f"warning: left out are {abridged(parts, 4)}: {reason}", file=sys.stderr)
        if not workflow.execution_settings or workflow.dryrun:
            return True
        workflow.execution_settings.use_threads = True  # or each job would start a Snakemake of its own
        if workflow.local_exec:
            workflow.scheduling_settings.max_jobs_per_timespan = None  # the limiter's timers pile up
        join_runs(clear_leftovers=workflow.is_main_process)
        if workflow.is_main_process:
            self._quieten()
            for folder in upgrade.set_aside():
                self._console.say(f"The models of an earlier release are kept in {folder}/, and used where they fit.")
        return True

    def _quieten(self) -> None:
        """Snakemake's own log, under .snakemake/log/, still gets everything."""
        asked = self._workflow.output_settings
        self._console.silent = Quietness.ALL in (asked.quiet or ())
        if self._workflow.local_exec and not asked.verbose and not asked.printshellcmds:
            for handler in logger.handlers:
                if handler.name == "DefaultStreamHandler":
                    handler.addFilter(self._retell)

    def _retell(self, record: logging.LogRecord) -> bool:
        event, text = str(getattr(record, "event", "")), record.getMessage()
        if event == "progress":
            self._console.steps(record.done, record.total)  # type: ignore[attr-defined]
        elif text.startswith("Nothing to be done"):
            self._console.say("Nothing to be done: all results are current.")
            self.after_success()
        elif record.levelno >= logging.WARNING and event != "job_error" and JobFailed.__name__ not in text:
            self._console.say(text)
        return False

    def _job(self, output: str) -> tuple[Plan, Job]:
        """A cluster job starts afresh, so it may have to look for a shared file in the built-in studies."""
        folder, study, *_ = Path(output).parts
        for plan in self._possible_plans() if folder == "resources" else [self._plan(study)]:
            if output in plan.jobs:
                return plan, plan.jobs[output]
        plan = self._chosen if folder == "resources" else self._plan(study)
        raise WorkflowError(f"in the study {plan.name}: {unknown('target', output, plan.jobs)}")

    def _possible_plans(self) -> Iterator[Plan]:
        yield from list(self._plans.values())
        for name in sorted(built_in("studies").keys() - self._plans.keys()):
            with suppress(InputError):  # `corpus` has no plan until the user has put a text in place
                self._plans[name] = self._new_plan(name)
                yield self._plans[name]

    def _plan(self, name: str) -> Plan:
        if name not in self._plans:
            if name not in built_in("studies"):
                raise WorkflowError(f"{name} is not a built-in study: add --config study=FILE")
            with _plainly():
                self._plans[name] = self._new_plan(name)
        return self._plans[name]

    def _new_plan(self, study: str) -> Plan:
        return Plan(study, **self._options.model_dump(include={"mirror", "offline", "device"}))


@contextmanager
def _plainly() -> Iterator[None]:
    """Let bad input end the run with its own message, where Snakemake would wrap it in a traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"debiaslab: {error}")
