"""What a run prints, and how it carries on after a kill."""

import shutil
import signal
import subprocess
import time

import psutil
import pytest

from project import Project
from small import VERSION_1, small_study

CELL = "results/mine/cells/oscar-1/mine/weat1.json"
OWN_METHOD = """
import os, pathlib, time, warnings
import debiaslab as dl
from debiaslab.io.atomic import atomic

class Mine(dl.Method):
    def learn(self, embedding):
        print("a detail")
        warnings.warn("a doubt")
        if pathlib.Path("crash").exists():
            os.kill(os.getpid(), 9)
        if pathlib.Path("hang").exists():
            with atomic("resources/large"), atomic("results/large"):
                pathlib.Path("hanging").write_text(str(os.getpid()))
                time.sleep(120)

    def apply(self, words, vectors):
        return vectors
"""
DRAWN = """
import dataclasses, numpy as np, debiaslab as dl
rng = np.random.default_rng(0)

@dataclasses.dataclass
class Drawn(dl.Method):
    name: str

    def learn(self, embedding):
        self.shift_ = rng.normal(size=embedding.dim)

    def apply(self, words, vectors):
        return vectors + self.shift_
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_METHOD)
    study = small_study(
        tmp_path, tables=["oscar-1"], only_rows=["baseline", "lp", "mine"], methods={"mine": "mine:Mine"}
    )
    return Project(tmp_path).use_study(**study)


def test_a_run_prints_warnings_and_where_the_report_is(project):
    output = project.run("all")
    assert output.splitlines()[-1] == "The report is reports/mine/report.html"
    assert "warning: a doubt" in output
    assert "Mine changes no vector" in output
    assert project.cells()["oscar-1/mine/weat1"]["caveats"] == ["the method changes no vector"]
    assert "a detail" not in output
    assert len([line for line in output.splitlines() if "steps done" not in line]) < 16
    assert "a detail" in (project.folder / "logs/results/mine/methods/glove/mine.safetensors.log").read_text()


def test_after_a_kill_the_same_command_carries_on_and_leaves_nothing_behind(project):
    (project.folder / "hang").touch()
    run = subprocess.Popen(
        project.command(CELL), cwd=project.folder, env=project.environment, stderr=subprocess.DEVNULL
    )
    hanging = project.folder / "hanging"
    while not (hanging.exists() and hanging.read_text()):
        assert run.poll() is None
        time.sleep(0.05)
    worker = psutil.Process(int(hanging.read_text()))
    assert "another run is working" in project.run(CELL, fails=True)  # a living run keeps its lock and its files
    assert len(list(project.folder.rglob("*.partial"))) == 2
    run.send_signal(signal.SIGKILL)
    run.wait()
    (project.folder / "hang").unlink()
    said = project.run(CELL)
    assert said.splitlines()[-1] == f"{CELL}: {project.cells()['oscar-1/mine/weat1']['value']:.5g}"
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
    assert list(project.cells()) == ["oscar-1/mine/weat1"]  # and only what that cell needs
    assert [path.stem for path in project.folder.glob("results/mine/methods/*/*.safetensors")] == ["mine"]
    assert not list(project.folder.rglob("*.partial"))


def test_a_job_whose_process_dies_costs_only_its_own_cells(project):
    (project.folder / "crash").touch()
    output = project.run("all", fails=True)
    assert "glove/mine.safetensors was killed" in output.split("The run is incomplete")[1]
    assert "Traceback" not in output
    assert list(project.cells()) == ["oscar-1/baseline/weat1", "oscar-1/lp/weat1"]


def test_each_fit_of_a_users_method_starts_from_a_fresh_import(project):
    (project.folder / "drawn.py").write_text(DRAWN)
    methods = {name: {"class": "drawn:Drawn", "settings": {"name": name}} for name in "ab"}
    project.use_study(**small_study(project.folder, tables=["oscar-1"], only_rows=["a", "b"], methods=methods))
    project.run("reports/mine/tables/oscar-1.md", "--cores", "1")
    first, second = project.cells().values()
    assert first["value"] == second["value"]


def test_code_that_is_edited_during_a_run_is_not_mixed_in(tmp_path):
    """This method's fit edits a measure, before the first cell of that measure starts."""
    project = Project(tmp_path, own_copy=True)
    edit = "        open('workflow/debiaslab/measures/ect.py', 'a').write('EDITED = 1\\n')\n        self.shift_ ="
    (tmp_path / "drawn.py").write_text(DRAWN.replace("        self.shift_ =", edit))
    methods = {"a": {"class": "drawn:Drawn", "settings": {"name": "a"}}}
    project.use_study(
        **small_study(tmp_path, tables=["oscar-1"], only_rows=["a"], only_columns=["ect"], methods=methods)
    )
    project.edit("mine.yaml", "lists:\n", "lists:\n  ect-words: [doctor, nurse, pilot]\n")
    assert "measures/ect.py was changed during the run" in project.run("reports/mine/tables/oscar-1.md", fails=True)
    assert not project.cells()


def test_a_folder_of_the_first_release_is_upgraded_by_running_it(tmp_path):
    shutil.copytree(VERSION_1, tmp_path, dirs_exist_ok=True)
    model = "results/old/models/glove/oscar/snli-1.safetensors"
    output = Project(tmp_path, "old.yaml").run("results/old/cells/oscar-2/glove-oscar/dev.json")
    assert f"{model} is kept" in output
    assert (tmp_path / model).samefile(tmp_path / model.replace("old/", "old/before-upgrade/"))
