"""The target `papers`: the tables that need no model, and the published rows of the others from their first seed."""

from dataclasses import replace

from debiaslab.stages.job import File, Job, ModelJob, Planner
from debiaslab.stages.reports import EmptyTable
from debiaslab.study.model import Study

LATER = "only the target `all` makes it"


def with_first_seeds(study: Study) -> Study:
    parts = {name: getattr(study, name) for name in ("attention", "roberta")}
    return study.model_copy(update={name: x.model_copy(update={"seeds": x.seeds[:1]}) for name, x in parts.items()})


def papers_table(planner: Planner, table: EmptyTable, first_seed_jobs: dict[str, Job]) -> EmptyTable:
    """`table` and those jobs are of the study with one seed. Its models are the whole study's, so they train once."""
    rows = []
    cells = {}
    left_out = dict(table.layout.left_out)
    for row in table.layout.rows:
        jobs = {column: first_seed_jobs[path] for column, path in table.cells[row.id].items()}
        inputs = [first_seed_jobs.get(path) for job in jobs.values() for path in job.inputs]
        if row.published or not any(isinstance(job, ModelJob) for job in inputs):
            rows.append(row)
            cells[row.id] = {column: _cell(planner, job) for column, job in jobs.items()}
        else:
            left_out[row.id] = LATER
    return EmptyTable(table.layout.model_copy(update={"rows": rows, "left_out": left_out}), cells)


def _cell(planner: Planner, job: Job) -> File:
    """The whole study's own cell, unless that one is a mean over further seeds."""
    if planner.jobs[job.output].inputs == job.inputs:
        return File(job.output)
    return planner.add(replace(job, output=f"results/{planner.name}/{job.output.split('/', 2)[2]}"))
