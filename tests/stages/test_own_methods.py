"""A user's method is keyed by what its fit really imports and opens. Its jobs run in workers, as in a real run."""

import json
import os
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.stages.keys.stamps import task_of
from debiaslab.stages.running.console import Console
from debiaslab.stages.running.workers import Workers
from small import make, plan_of, small_study

FIT, CELL = "results/mine/methods/glove/mine.safetensors", "results/mine/cells/oscar-1/mine/weat1.json"
METHOD = """
import dataclasses, glob, importlib, os, pathlib, sys, tempfile
import safetensors.numpy
import debiaslab as dl
import plain
from package import relative

sys.path.insert(0, "elsewhere")
import inserted

AT_IMPORT = float(open("at-import.txt").read())

@dataclasses.dataclass
class Mine(dl.Method):
    path: str

    def learn(self, embedding):
        with tempfile.TemporaryDirectory() as folder:
            pathlib.Path(folder, "scratch").write_text("1")
            pathlib.Path(folder, "scratch").read_text()
        numbers = [plain.N, relative.inner.N, inserted.N, importlib.import_module("comp" + "uted").N, AT_IMPORT]
        numbers += [float(open("opened.txt").read()), len(glob.glob("listed/*"))]
        self.sum_ = float(sum(numbers) + safetensors.numpy.load_file(self.path)["n"][0])

    def apply(self, words, vectors):
        return vectors + float(open("in-apply.txt").read())
"""
MODULES = ["plain.py", "package/inner.py", "elsewhere/inserted.py", "computed.py"]
TEXTS = ["at-import.txt", "opened.txt", "in-apply.txt", "listed/1"]


def write(name, number):
    """Each content has one size and one date."""
    Path(name).parent.mkdir(exist_ok=True)
    if name.endswith(".safetensors"):
        pytest.importorskip("safetensors.numpy").save_file({"n": np.array([number])}, name)
    else:
        Path(name).write_text(f"N = {number}" if name.endswith(".py") else str(number))
    os.utime(name, (1e9, 1e9))


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "path_importer_cache", {})
    for name in (*MODULES, *TEXTS, "setting.safetensors", "unused.py"):
        write(name, 1)
    Path("package/relative.py").write_text("from . import inner\n")
    Path("watched.py").write_text(METHOD)
    methods = {"mine": {"class": "watched:Mine", "settings": {"path": "setting.safetensors"}}}
    yield small_study(tmp_path, tables=["oscar-1"], only_rows=["mine"], only_columns=["weat1"], methods=methods)
    for name in ("watched", "plain", "package", "package.relative", "package.inner", "inserted"):
        sys.modules.pop(name, None)


def run(study, target=CELL):
    make(plan_of(study), [target], partial(Workers(Console()).run, threads=1))
    return json.loads(Path(FIT).with_suffix(".json").read_bytes())["sum_"]


def why(study):
    return plan_of(study).stamps.why_outdated(CELL)


def test_each_file_that_it_reads_counts_and_no_other(study):
    assert run(study) == 8
    write("unused.py", 2)
    Path("plain.py").write_text('"""A remark."""\nN = (1)  # another\n')
    assert why(study) is None
    for name in (*MODULES, *TEXTS[:3], "setting.safetensors"):
        write(name, 2)
        assert why(study) == f"{name} has changed"
        write(name, 1)
    write("listed/2", 1)
    assert why(study) == "listed has changed"

    for name in (*MODULES, *TEXTS, "setting.safetensors"):
        write(name, 2)
    assert run(study) == 16  # though Python's compiled copies pass for current


def test_a_file_that_only_apply_reads_changes_the_cell_and_changing_it_back_finds_the_fit(study):
    run(study)
    first, fit = json.loads(Path(CELL).read_bytes())["value"], Path(FIT).stat().st_ino
    write("in-apply.txt", 2)
    run(study)
    assert json.loads(Path(CELL).read_bytes())["value"] != first
    write("in-apply.txt", 1)
    run(study, FIT)
    assert Path(FIT).stat().st_ino == fit


def test_a_job_in_a_conda_environment_is_watched_there(study):
    workers = Workers(Console())
    make(plan_of(study), [FIT], lambda task: workers.run(task, 1, sys.executable if task.job.output == FIT else None))
    assert "computed.py" in json.loads(Path(FIT).with_suffix(".json").read_bytes())["reads"]
    task = task_of(plan_of(study).jobs[CELL])
    Path(FIT).write_text("damaged")
    with pytest.raises(dl.InputError, match=f"^{FIT}"):
        workers.run(task, 1, sys.executable)
