"""Everything that a study can make. Planning starts from the tables: each job plans the jobs whose outputs it reads."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from debiaslab.errors import InputError, naming
from debiaslab.io.overwriting import refuse_overwriting
from debiaslab.stages.checks import plan_words_check, words_check
from debiaslab.stages.job import ModelJob, Planner
from debiaslab.stages.keys.stamps import Stamps
from debiaslab.stages.methods import Fit
from debiaslab.stages.papers import LATER, papers_table, with_first_seeds
from debiaslab.stages.reports import State, WriteReport, plan_drawings
from debiaslab.stages.table_plan import StudyTables
from debiaslab.stages.tokens import TokenizeProbes
from debiaslab.study.files import load_study, locate
from debiaslab.study.model import Device
from debiaslab.study.sweeps import expand_sweeps


class Plan:
    """The jobs of the study that `argument` names, by each of their outputs. Making one validates the study."""

    def __init__(self, argument: str, *, device: Device | None = None, **options: Any) -> None:
        """The further `options` are those of `Planner`."""
        self.file = path = locate("study", "studies", argument)
        self.argument = argument
        self.name = path.stem
        self.study, self._steps = expand_sweeps(
            load_study(path).model_copy(update={"device": device} if device else {})
        )
        # A study's own `module:Class` may lie in the working folder or beside the study file.
        sys.path += [folder for folder in (str(Path.cwd()), str(path.parent.resolve())) if folder not in sys.path]
        self._planner = Planner(self.name, self.study, **options)
        with naming(path):
            tables = StudyTables(self._planner, self._steps)
        self.tables = tables.planned
        self.left_out = tables.left_out
        self.stopped = tables.stopped
        self.jobs = self._planner.jobs
        self.own_files = set(self._planner.own_files)
        self._add_checks()
        self.stamps = Stamps(self.jobs)
        self.report = WriteReport(
            output=self._planner.path(WriteReport.PATH),
            study=self.name,
            description=self.study.description,
            study_argument=self.argument,
            tables=[planned.table for planned in self.tables.values()],
            left_out=self.left_out,
        )
        self._planner.add(self.report)
        self._add_papers()
        names = {Path(file).resolve().name for file in self.own_files}
        for output in self.jobs:
            if output.rpartition("/")[2] in names and not output.startswith("resources/"):
                refuse_overwriting([output], self.own_files)

    def targets(self, part: str) -> list[str]:
        """The files of `all`, or of one part."""
        outputs = [path for table in self.tables.values() if part in table.parts for path in table.outputs]
        outputs += self._papers_outputs if part == "papers" else []
        if not outputs:
            reason = self.left_out.get(part) or "; ".join(self.stopped) or "none of its tables belongs to it"
            raise InputError(f"the study {self.name} has nothing for the target `{part}`: {reason}")
        if part != "all":
            return outputs
        # The report of `papers` is worth having while further models train. One that is there must stay current.
        are_first = {job.output in self.first for job in self.jobs.values() if isinstance(job, ModelJob)}
        if are_first == {True, False} or Path(self.papers_report.output).exists():
            outputs += self._papers_outputs
        return [*outputs, self.report.output]

    @cached_property
    def first(self) -> set[str]:
        """The jobs that `papers` needs, which `all` does first, by their first outputs."""
        return self.needed_for(self._papers_outputs)

    def needed_for(self, paths: Iterable[str]) -> set[str]:
        """The jobs that make these files, with all that they read or wait for, by their first outputs."""
        found = set()
        waiting = [self.jobs[path] for path in paths]
        while waiting:
            job = waiting.pop()
            if job.output not in found:
                found.add(job.output)
                waiting += [*self.stamps.makers(job), *(self.jobs[check] for check in job.checks)]
        return found

    def state_of(self, path: str) -> State:
        if not Path(path).exists():
            return "not run"
        return "current" if self.stamps.is_current(self.jobs[path]) else "out of date"

    def _add_papers(self) -> None:
        """Its files lie in the folders `papers` of the study's results and reports."""
        one_seed = self._planner
        planned = self.tables
        if (study := with_first_seeds(self.study)) != self.study:
            one_seed = replace(self._planner, study=study, jobs={})
            planned = StudyTables(one_seed, self._steps).planned
        planner = replace(self._planner, name=f"{self.name}/papers")
        tables = [papers_table(planner, each.table, one_seed.jobs) for each in planned.values()]
        kept = [table for table in tables if table.cells or table.layout.text]
        left_out = self.left_out | {table.layout.id: LATER for table in tables if table not in kept}
        self.papers_report = replace(self.report, output=planner.path(WriteReport.PATH), tables=kept, left_out=left_out)
        self._papers_outputs = [path for table in kept for path in plan_drawings(planner, table)]
        if kept:
            self._papers_outputs.append(planner.add(self.papers_report))

    def _add_checks(self) -> None:
        """For each embedding that a job waits for: the words of all methods and probes that are planned on it."""
        planner = self._planner
        awaited = {check for job in self.jobs.values() for check in job.checks}
        for role in self.study.embeddings:
            if words_check(planner, role) in awaited:
                fits = {x: self.jobs.get(planner.path(Fit.PATH, embedding=role, method=x)) for x in self.study.methods}
                methods = {name: (fit.name, fit.settings) for name, fit in fits.items() if isinstance(fit, Fit)}
                probes = self.jobs.get(planner.path(TokenizeProbes.PATH, embedding=role))
                plan_words_check(planner, role, methods, probes.lists if isinstance(probes, TokenizeProbes) else {})
