"""What is checked before a run starts: the device, the downloads and the disk."""

import pickle
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from debiaslab.errors import InputError, abridged
from debiaslab.io.folders import visible_files
from debiaslab.stages.allennlp import LOCAL_PYTHON, AllenNLPJob
from debiaslab.stages.glove import CountText
from debiaslab.stages.job import Job, found_in
from debiaslab.stages.nli import Train
from debiaslab.stages.plan import Plan
from debiaslab.stages.references import SmallFile
from debiaslab.stages.reports import Drawing
from debiaslab.stages.sources import Download
from debiaslab.study.model import Device

Jobs = list[tuple[Plan, Job]]

# Counting takes about 40 bytes for each word of 5.7, with a window of 10. Packed text is about a third of its size.
COUNTING_BYTES = 0.7
PACKED = dict.fromkeys([".gz", ".bz2", ".xz", ".zip"], 3)
# The answer is the last word, since libraries may print before it.
CALL = """
import pickle, pkgutil, sys
print("", pickle.dumps(pkgutil.resolve_name(sys.argv[1])(*pickle.load(sys.stdin.buffer))).hex())
"""


def check_run(jobs: Jobs, uses_conda: bool) -> list[str]:
    """Refuse jobs that are bound to fail, or to waste their time on the wrong file.

    A download that does not answer costs only the tables that need it, so for those a warning is returned.
    """
    for named in {job.python for _, job in jobs if isinstance(job, AllenNLPJob)}:
        python = named or LOCAL_PYTHON
        if (named or not uses_conda) and not shutil.which(python):
            raise InputError(
                f"AllenNLP needs its own Python 3.10, and there is no {python}. Run `make allennlp`, or add "
                "`--sdm conda`, or name an interpreter that has it as `allennlp_python` in the study"
            )

    to_be_made = {job.output for _, job in jobs}
    for plan, job in jobs:
        # A list may be edited where it lies. The cells that read it then say so.
        for path in set(job.inputs) - to_be_made - {file.path for file in found_in(job, SmallFile)}:
            if isinstance(download := plan.jobs.get(path), Download) and Path(path).exists():
                download.require_known_checksum()

    downloads = remote(jobs)
    with ThreadPoolExecutor(32) as pool:
        sizes = dict(zip([job.output for job in downloads], pool.map(_size_at_source, downloads), strict=True))
    for folder, needed in disk_needed(uncached(jobs), sizes).items():
        if needed > (free := shutil.disk_usage(folder).free):
            raise InputError(f"this run needs at least {in_units(needed)}, but {folder} has {in_units(free)} free")
    if silent := [path for path, size in sizes.items() if size is None]:
        return [f"warning: no address answers for {abridged(silent, 4)}. The tables that need them may be left out."]
    return []


def uncached(jobs: Jobs) -> Jobs:
    """Less the trainings that will find their model in the cache. That is known only once their inputs are there."""
    to_be_made = {path for _, job in jobs for path in job.outputs}

    def is_cached(job: Job) -> bool:
        with suppress(InputError, OSError):  # an input is missing or damaged
            return isinstance(job, Train) and to_be_made.isdisjoint(job.inputs) and job.is_cached
        return False

    return [(plan, job) for plan, job in jobs if not is_cached(job)]


def remote(jobs: Jobs) -> list[Download]:
    """The downloads that are neither in the mirror nor in the hub's cache."""
    return [job for _, job in jobs if isinstance(job, Download) and not _is_at_hand(job)]


def disk_needed(jobs: Jobs, sizes: dict[str, int | None]) -> dict[Path, int]:
    """Bytes, by one folder of each disk. `sizes` are those that servers give for downloads."""
    folders: dict[int, Path] = {}
    needed: Counter[Path] = Counter()
    for plan, job in jobs:
        if size := sizes.get(job.output) or _bytes_written(plan, job):
            folder = next(parent for parent in Path(job.output).parents if parent.exists())
            needed[folders.setdefault(folder.stat().st_dev, folder.resolve())] += size
    return needed


def in_units(size: float) -> str:
    """
    >>> in_units(2.18e9), in_units(4e5)
    ('2.2 GB', '0.4 MB')
    """
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.3g} MB"


def has_card() -> bool:
    """Whether a driver is loaded: NVIDIA's, AMD's or that of WSL. Only a warning goes by this."""
    return any(Path(path).exists() for path in ("/proc/driver/nvidia", "/dev/nvidiactl", "/dev/kfd", "/dev/dxg"))


@cache
def run_device(wanted: str) -> Device:
    """The device of the whole run. Asking torch takes seconds, so call this only for a model's job."""
    return "cpu" if wanted == "cpu" else in_child("debiaslab.nli.device:chosen_device", wanted)


def in_child(function: str, *arguments: object) -> Any:
    """Call `module:function` apart, or this process would hold torch and a part of the card for the whole run."""
    child = subprocess.run(
        [sys.executable, "-P", "-c", CALL, function], input=pickle.dumps(arguments), capture_output=True
    )
    if child.returncode:
        last_line = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(last_line.partition(": ")[2] or f"torch ended with status {child.returncode}")
    return pickle.loads(bytes.fromhex(child.stdout.split()[-1].decode()))


def _bytes_written(plan: Plan, job: Job) -> int:
    if isinstance(job, Drawing):  # Snakemake copies the old files, and the new ones are written beside them
        return 2 * sum(path.stat().st_size for path in map(Path, job.outputs) if path.exists())
    if not isinstance(job, CountText):
        return job.disk
    text = Path(job.text)
    if text.exists():
        sizes = {file: file.stat().st_size for file in visible_files(text) or [text] if file.exists()}
    else:
        sizes = {text: plan.jobs[job.text].disk}
    plain = sum(size * PACKED.get(file.suffix, 1) for file, size in sizes.items())
    return int(plain * COUNTING_BYTES * job.counting.window)


def _is_at_hand(job: Download) -> bool:
    from debiaslab.io.addresses import is_in_hub_cache

    in_mirror = job.mirror and Path(job.mirror, job.name).is_file()
    return bool(in_mirror) or any(map(is_in_hub_cache, list(job.source.addresses)[:1]))


def _size_at_source(job: Download) -> int | None:
    """At the first address that answers: 0 if it gives no size, and None if there is none."""
    from debiaslab.io.addresses import size_at

    sizes = (size_at(url) for url in job.source.addresses if not job.offline)
    return next((size for size in sizes if size is not None), None)
