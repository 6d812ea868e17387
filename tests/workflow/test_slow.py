"""Checks that need many whole runs or installs: make test-slow."""

import os
import signal
import subprocess
import sys
import time
import tomllib

import pytest

from project import ROOT, Project

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("clean"))
    project.run("all")
    return project


def kill_when(project, pattern, *arguments, count=1, how=signal.SIGKILL):
    """Start a run, and kill it with all its jobs once `count` files match."""
    command = project.command(*arguments)
    process = subprocess.Popen(
        command, cwd=project.folder, env=project.environment, start_new_session=True, stderr=subprocess.DEVNULL
    )
    while len(list(project.folder.glob(pattern))) < count:
        assert process.poll() is None, f"the run ended before {pattern} appeared"
        time.sleep(0.02)
    os.killpg(process.pid, how)
    process.wait()


def test_a_run_killed_five_times_in_an_awkward_folder_ends_with_a_clean_runs_cells(clean, tmp_path):
    project = Project(tmp_path / "it's a folder", environment={"LC_ALL": "C"})
    kill_when(project, "resources/toy/*.txt")
    kill_when(project, "results/toy/methods/*/*.json", count=5)
    kill_when(project, "logs/results/toy/models/*/*/*.log", count=3)
    kill_when(project, "results/toy/cells/*/*/*.json", count=60, how=signal.SIGINT)
    kill_when(project, "results/toy/cells/*/*/*.json", count=250)
    finished = {path: path.stat().st_mtime_ns for path in project.folder.glob("results/toy/cells/*/*/*.json")}
    project.run("all")
    assert project.cells() == clean.cells()
    assert not list(project.folder.rglob("*.partial"))
    assert sum(path.stat().st_mtime_ns != stamp for path, stamp in finished.items()) <= 4  # those being written


@pytest.mark.parametrize("model", ["glove/oscar/snli-3435", "roberta/oscar-released/snli-1"])
def test_a_training_job_killed_with_sigkill_ends_with_the_same_weights(clean, tmp_path, model):
    project = Project(tmp_path).use_study(extends="toy", checkpoint_minutes=0.002)
    target = f"results/mine/models/{model}.safetensors"
    kill_when(project, f"results/mine/checkpoints/{model}.safetensors", target)
    assert "resuming from step" in project.run(target)
    assert (tmp_path / target).read_bytes() == (clean.folder / f"results/toy/models/{model}.safetensors").read_bytes()


def test_vectors_whose_training_was_killed_end_the_same(clean, tmp_path):
    project = Project(tmp_path).use_study(extends="toy", checkpoint_minutes=0)
    kill_when(project, "results/mine/checkpoints/trained/gn.safetensors", target := "results/mine/trained/gn.bin")
    assert "resuming in epoch" in project.run(target)
    assert (tmp_path / target).read_bytes() == (clean.folder / "results/toy/trained/gn.bin").read_bytes()


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_runs_the_toy_study_outside_the_checkout(clean, tmp_path, origin):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    pip, package = [tmp_path / "env/bin/pip", "--quiet"], f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
        (package,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", "--no-compile", "--constraint", ROOT / "envs/pins.txt", package], check=True)
    project = Project(tmp_path / "work", environment={"PYTHONPATH": ""})
    project.call([tmp_path / "env/bin/debiaslab", "run", "--study", "toy"])
    assert (project.folder / "reports/toy/report.html").is_file()
    assert project.cells() == clean.cells()


def test_the_lower_bounds_of_the_dependencies_work(clean, tmp_path):
    requirements = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    oldest = [requirement.split(",")[0].replace(">=", "==") for requirement in requirements]
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    python = tmp_path / "env/bin/python"
    tools = ["pytest", "pytest-xdist", "hypothesis"]
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", ROOT, *oldest, *tools], check=True)
    project = Project(tmp_path / "work", environment={"PYTHONPATH": ""})
    project.call([tmp_path / "env/bin/debiaslab", "run", "--study", "toy"])
    cells = project.cells()
    assert cells.keys() == clean.cells().keys()
    for name, cell in clean.cells().items():
        if name.startswith(("oscar-1/", "oscar-3/")) and "inlp" not in name:  # the others depend on a solver's draws
            assert cells[name]["value"] == pytest.approx(cell["value"], abs=1e-3), name
    project.call([python, "-m", "pytest", "-q", "-n2", ROOT / "tests/io/test_download.py", ROOT / "tests/nli"])
