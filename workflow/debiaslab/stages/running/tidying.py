"""Claim the folders of a run, and remove what a killed run left behind and what the study no longer plans."""

import fcntl
import json
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from debiaslab.errors import InputError
from debiaslab.io.atomic import SCRATCH, write_json
from debiaslab.stages.job import Job
from debiaslab.stages.keys.stamps import stamp_path
from debiaslab.stages.keys.written import keep_edited, remove_written
from debiaslab.stages.plan import Plan
from debiaslab.stages.reports import Drawing, overview_files
from debiaslab.study.files import built_in
from debiaslab.study.paths import REMEMBERED_HASHES, TRAINED


def claim_folder() -> None:
    """Lock the working folder until this process ends. Snakemake's own lock would outlast a kill."""
    if not _lock(_marker(".snakemake")):
        raise InputError("another run is working in this folder; wait for it, or stop it")
    folders = [REMEMBERED_HASHES, "results", "reports", "logs"]
    with suppress(OSError):  # it is read-only, or its disk has no locks
        shared = _marker("resources")  # several working folders may link to this one
        if _lock(shared):
            folders.append("resources")
        fcntl.flock(shared, fcntl.LOCK_SH)
    for folder in folders:
        for partial in list(Path(folder).rglob(f".*{SCRATCH}")):
            shutil.rmtree(partial, ignore_errors=True)  # which leaves a file or a link alone


def claim_results(plan: Plan, *, record: bool) -> None:
    """Refuse a study whose folders hold the results of another file of its name. `record` marks them as its own."""
    owner = Path("results", plan.name, ".study")
    earlier = ""
    with suppress(OSError, ValueError, KeyError):
        # An earlier release named the study only in its report. One that came with a clone has no stamp.
        is_earlier = not owner.exists() and stamp_path(plan.report.output).exists()
        earlier = json.loads(Path(plan.report.outputs[-1] if is_earlier else owner).read_bytes())["study_argument"]
    file = built_in("studies").get(earlier, Path(earlier).expanduser())
    if file.is_file() and file.stem == plan.name and not file.samefile(plan.file):
        raise InputError(
            f"{owner.parent} holds the results of the study {earlier}, which {plan.argument} would replace. "
            "Rename one of the two files, or run in another folder"
        )
    if record:
        write_json(owner, {"format_version": 1, "study_argument": plan.argument})


def keep_edited_outputs(jobs: Iterable[Job]) -> None:
    """Call this before Snakemake deletes the outputs of these jobs. It leaves a drawing's to the job itself."""
    keep_edited(
        path
        for job in jobs
        if not isinstance(job, Drawing) and (job.EDITABLE or not job.output.startswith("resources/"))  # a mere cache
        for path in map(Path, job.outputs)
        # The first release wrote no stamps, and the upgrade has given its files a second name.
        if stamp_path(job.output).exists() or (path.exists() and path.stat().st_nlink == 1)
    )


def remove_unplanned(plan: Plan) -> None:
    """Remove what we wrote for the study, but neither plan nor read any more. Models and exports stay."""
    reports = [Path(report.output).parent for report in (plan.report, plan.papers_report)]
    planned = set(plan.jobs).union(*map(overview_files, reports))
    read = set(map(os.path.realpath, plan.own_files))
    for top in ("reports", "results"):
        for name, _, _ in os.walk(Path(top, plan.name), topdown=False):
            if {*TRAINED, "exports"}.isdisjoint(Path(name).parts[2:3]):
                remove_written(Path(name), lambda path: path in planned or os.path.realpath(path) in read)


def _marker(folder: str) -> int:
    Path(folder).mkdir(exist_ok=True)
    return os.open(Path(folder, ".in-use"), os.O_RDWR | os.O_CREAT, 0o666)


def _lock(marker: int) -> bool:
    """Whether no other process holds it. On a disk without locks, we must take that on trust."""
    try:
        fcntl.flock(marker, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True
