"""The one module that talks to Snakemake.

Snakemake orders the jobs and gives out cores, memory and GPUs, on this machine or a cluster. It goes by dates, and we
go by keys. So every job has one input that is newer than any result, and which is `ancient` while the job is current.
"""

import atexit
import gc
import math
import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import cache, cached_property
from itertools import product
from operator import attrgetter
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.io import ancient

from debiaslab.cells.cell import Cell, read_stored
from debiaslab.errors import InputError, abridged, unknown
from debiaslab.io.atomic import write_text
from debiaslab.stages.allennlp import AllenNLPJob
from debiaslab.stages.cells import ComputeCell
from debiaslab.stages.glove import TrainGloVe
from debiaslab.stages.job import File, Job, ModelJob, found_in
from debiaslab.stages.keys.stamps import task_of
from debiaslab.stages.nli import Train
from debiaslab.stages.plan import Plan
from debiaslab.stages.reports import RenderTable, WriteReport
from debiaslab.stages.running import preflight
from debiaslab.stages.running.console import Console
from debiaslab.stages.running.forecast import forecast
from debiaslab.stages.running.request import Request, read_options, read_request
from debiaslab.stages.running.slurm import requeued_in_time
from debiaslab.stages.running.so_far import report_so_far
from debiaslab.stages.running.tidying import claim_folder, claim_results, keep_edited_outputs, remove_unplanned
from debiaslab.stages.running.workers import ERROR_PREFIX, Workers, failure_of
from debiaslab.stages.sources import Download
from debiaslab.stages.upgrade import upgrade
from debiaslab.study.files import built_in

InputFunction = Callable[[Any], list[str]]
KEYS = ".snakemake/debiaslab-keys"  # that input


class Pipeline:
    """What the rules call. Most methods return the function of wildcards that a directive wants."""

    def __init__(self, config: dict[str, Any], workflow: Any, *, is_main: bool) -> None:
        """`is_main` is false in a user's own Snakefile."""
        gc.set_threshold(200_000)  # planning makes many objects, and no garbage
        self._workflow = workflow
        self._folder = Path.cwd()
        self._console = Console()
        self._workers = Workers(self._console)
        self._is_settled = cache(self._find_settled)
        self._is_main = is_main
        self._made = set[str]()  # by a run that has succeeded
        self._claim = cache(self._claim_results)
        self._cores = workflow.resource_settings.cores or 8
        self._began = time.time()
        self._plans = dict[str, Plan]()
        with _exit_on_bad_input():
            self._options = read_options(config, has_others=not is_main)
            self._chosen = self._add_plan(self._options.study)
            if workflow.is_main_process:
                write_text(KEYS, f"{self._began}\n")  # with new content, or Snakemake would discount its date
                atexit.register(self._finish)

    @cached_property
    def _request(self) -> Request:
        """Snakemake has no settings yet while it reads the Snakefile."""
        return read_request(self._workflow)

    def targets(self, part: str) -> InputFunction:
        return _exit_on_bad_input()(lambda wildcards: self._chosen.targets(part))

    def reads(self, kind: type[Job], field: str) -> InputFunction:
        """The files that a field of the job holds."""

        def files(wildcards: Any) -> list[str]:
            plan, job = self._job(kind.PATH.format_map(wildcards))
            if not self._request.whole_graph and _is_there(job) and self._is_settled(plan, job.output):
                return []  # so no date can matter
            paths = dict.fromkeys(map(str, found_in(attrgetter(field)(job), File)))
            return [path if path in plan.jobs else ancient(path) for path in paths]

        return files

    def checks(self, kind: type[Job]) -> InputFunction:
        """What must have passed first. That holds back new work only."""

        def files(wildcards: Any) -> list[str]:
            plan, job = self._job(kind.PATH.format_map(wildcards))
            if self._request.compares_inputs:
                return list(job.checks)
            if self._is_current(plan, job):  # a summary would take a missing input for a change
                return [x for x in job.checks if self._request.only_lists and self._is_current(plan, plan.jobs[x])]
            # The models of `papers` come first. Priorities would not do: one that finds a core keeps it for hours.
            if self._request.wants_all and isinstance(job, ModelJob) and job.output not in plan.first:
                models = [plan.jobs[path] for path in plan.first if isinstance(plan.jobs[path], ModelJob)]
                return [*job.checks, *(model.output for model in models if not self._is_current(plan, model))]
            return list(job.checks)

        return files

    def key(self, kind: type[Job]) -> Callable[[Any], str]:
        """The input that makes the job run if its key has changed."""

        def file(wildcards: Any) -> str:
            plan, job = self._job(kind.PATH.format_map(wildcards))
            if not job.output.startswith("resources/"):
                self._claim(plan)
            if self._is_current(plan, job):
                return ancient(KEYS)
            if self._request.writes and not self._is_main:  # there `start` is not called
                keep_edited_outputs([job])
            if self._request.touch and Path(job.output).exists():
                sys.exit(f"{ERROR_PREFIX}--touch cannot mark {job.output} as current, since dates do not count")
            return KEYS

        return file

    def threads(self, embedding: str) -> Callable[[Any], int]:
        return lambda wildcards: self._plan(wildcards.study).study.training(embedding).threads

    def threads_of(self, kind: type[Job]) -> Callable[[Any], int]:
        """Those that the study asks for, or else all that the run has."""
        return lambda wildcards: self._job(kind.PATH.format_map(wildcards))[1].threads or self._cores  # type: ignore[attr-defined]

    def gpus(self, *, shares: bool = False) -> Callable[[Any], int]:
        """On one machine, only jobs that need a card to themselves take turns."""

        def count(wildcards: Any) -> int:
            device = self._plan(wildcards.study).study.device
            if self._request.on_cluster:
                return int(device != "cpu")
            return int(not shares and (device == "cuda" or preflight.run_device(device) != "cpu"))

        return count

    def minutes(self, expected: int, in_group_of: int = 1) -> int:
        """What a job asks a cluster for. A group asks for the sum over those of its jobs that run in turn."""
        turns = math.ceil(in_group_of / self._cores)
        return max(1, min(expected, self._options.job_minutes // turns))

    def perform(self, rule: str, output: str, threads: int, conda_env: str | None, minutes: int = 0) -> None:
        """Do the job that makes `output`. One with a checkpoint may take longer than the `minutes` of a Slurm job."""
        plan, job = self._job(str(output))
        python = conda_env and f"{conda_env}/bin/python"
        if isinstance(job, AllenNLPJob):  # that environment is for its script alone
            job = replace(job, python=job.python or python)
            python = None
        elif isinstance(job, ModelJob) and not self._request.on_cluster:
            job = replace(job, device=preflight.run_device(job.device))
        task = task_of(job, forced=self._request.forces(rule, *job.outputs))
        timer: Any = nullcontext()
        if isinstance(job, Train | TrainGloVe) and self._request.in_slurm_job:
            timer = requeued_in_time(Path(job.checkpoint), minutes)
        try:
            with timer:
                self._workers.run(task, threads, python)
        except InputError as error:
            raise WorkflowError(str(error)) from None
        if isinstance(job, WriteReport):
            remove_unplanned(plan)
        if job is plan.papers_report:
            self._console.say(f"The papers' own tables are complete, from one seed: {job.outputs[1]}")

    def start(self) -> None:
        jobs = self._jobs_to_do()
        self._console.silent = self._request.quiet
        with _exit_on_bad_input():
            claim_folder()
            for warning in preflight.check_run(jobs, self._request.uses_conda):
                self._console.say(warning)
            upgrade(jobs, self._run_at_once)
            self._announce(jobs)
            keep_edited_outputs(job for _, job in jobs)
        self._console.say("What each job prints goes to logs/.")
        self._console.steps = len(jobs)
        self._console.done = 0

    def succeeded(self) -> None:
        _stop_timers()
        jobs = [job for _, job in self._jobs_to_do()]
        reports = [f"The report is {job.outputs[1]}" for job in jobs if isinstance(job, WriteReport)]
        tables = [f"The tables are in {Path(job.output).parent}/" for job in jobs if isinstance(job, RenderTable)]
        self._console.say(min(reports or tables, key=len, default="Done."))  # the study's own, if there are two
        self._made = {job.output for job in jobs}

    def failed(self) -> None:
        """Other jobs go on after one fails, so by the end its message has scrolled away."""
        _stop_timers()
        jobs = [job for _, job in self._jobs_to_do()]
        failed = [job for job in jobs if failure_of(job.output, self._began)]
        causes = dict.fromkeys(f"{ERROR_PREFIX}{failure_of(job.output)}" for job in failed)
        if failed:
            print("\nThe run is incomplete, because:", *causes, sep="\n\n", end="\n\n", file=sys.stderr)
        if failed and all(isinstance(job, Download) for job in failed):
            plan = self._add_plan(self._chosen.argument)  # the first one knows the files as they were at the start
            for job in jobs:
                if isinstance(job, WriteReport) and job.output in plan.jobs and plan.state_of(job.output) != "current":
                    report_so_far(plan, job)

    def _finish(self) -> None:
        """Snakemake has no hook for the end of a dry run, or of a command that runs nothing."""
        if "_request" not in vars(self):  # none of our rules was looked at
            return
        with chdir(self._folder), _exit_on_bad_input():
            if self._request.dry_run:
                self._announce(self._jobs_to_do())
            if self._request.writes:
                self._say_values()
        for remark in self._request.remarks:
            self._console.say(remark)

    def _say_values(self) -> None:
        """Those of the cells that were asked for by their paths, whether or not they had to be computed."""
        for plan, path in product(self._plans.values(), self._request.targets):
            is_cell = isinstance(plan.jobs.get(path), ComputeCell)
            if is_cell and (path in self._made or plan.state_of(path) == "current"):
                cell = read_stored(Cell, path)
                value = f"undefined ({cell.reason})" if cell.value is None else f"{cell.value:.5g}"
                self._console.say(f"{path}: {value}")

    def _announce(self, jobs: list[tuple[Plan, Job]]) -> None:
        for reason, parts in self._chosen.stopped.items():
            self._console.say(f"warning: left out are {abridged(parts, 4)}: {reason}")
        reasons = Counter(plan.stamps.why_outdated(job.output) for plan, job in jobs if Path(job.output).exists())
        del reasons[None]
        for reason, count in reasons.most_common(3):  # type: ignore[assignment]
            self._console.say(f"Results out of date because {reason}: {count}.")
        for line in forecast(jobs, None if self._request.on_cluster else self._cores, self._request.gpus):
            self._console.say(line)

    def _jobs_to_do(self) -> list[tuple[Plan, Job]]:
        planned = {path: plan for plan in reversed(self._plans.values()) for path in plan.jobs}
        return [(planned[path], planned[path].jobs[path]) for path in self._request.to_do() if path in planned]

    def _claim_results(self, plan: Plan) -> None:
        with _exit_on_bad_input():
            claim_results(plan, record=self._request.writes)

    def _run_at_once(self, job: Job) -> None:
        keep_edited_outputs([job])
        self._workers.run(task_of(job), 1)

    def _is_current(self, plan: Plan, job: Job) -> bool:
        """A process that Snakemake has started for a job has been told what to run."""
        with _exit_on_bad_input():
            return self._request.is_main_process and plan.stamps.is_current(job)

    def _find_settled(self, plan: Plan, output: str) -> bool:
        """Whether neither this job nor any above it can give anything new. Deleted resources come back the same."""
        job = plan.jobs[output]
        if self._request.forces(*job.outputs) or not (_is_there(job) or output.startswith("resources/")):
            return False
        return self._is_current(plan, job) and all(self._is_settled(plan, x.output) for x in plan.stamps.makers(job))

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
                yield self._add_plan(name)

    def _plan(self, name: str) -> Plan:
        if name not in self._plans and name not in built_in("studies"):
            raise WorkflowError(f"{name} is not a built-in study: add --config study=FILE")
        with _exit_on_bad_input():
            return self._plans.get(name) or self._add_plan(name)

    def _add_plan(self, study: str) -> Plan:
        options = self._options.model_dump(include={"mirror", "offline", "device"})
        # Any cell or fit may be the first to encode a text, and a cluster gives those jobs no GPU.
        plan = Plan(study, encodes_on_cpu=self._workflow.remote_exec, **options)
        self._plans[plan.name] = plan
        # No input could be newer than a result that is dated in the future, as after a copy from a fast clock.
        for path in plan.jobs if self._workflow.is_main_process else ():
            with suppress(OSError):
                if Path(path).stat().st_mtime > time.time():
                    os.utime(path, (self._began - 1, self._began - 1))
        return plan


def _is_there(job: Job) -> bool:
    return all(Path(path).exists() for path in job.outputs)


def _stop_timers() -> None:
    """Python would wait for them before it ends. See max-jobs-per-timespan in the default profile."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


@contextmanager
def _exit_on_bad_input() -> Iterator[None]:
    """Let bad input or a full disk end the run with its own message, where Snakemake would wrap it in a traceback."""
    try:
        yield
    except (InputError, OSError) as error:
        sys.exit(f"{ERROR_PREFIX}{error}")
