"""`make install`, on a project with nothing in it."""

import shutil
import subprocess
import sys

import pytest

from project import ROOT

# It stands in for pip, and fails while there is a file named `broken`.
PIP = """
import pathlib, sys
if "install" in sys.argv:
    print(*sys.argv[1:], file=open("calls", "a"))
    sys.exit(pathlib.Path("broken").exists())
"""
VENV = """
import os, sys
os.mkdir(".venv/bin")
for name in ("python", "pip"):
    os.symlink(sys.executable, f".venv/bin/{name}")
"""


@pytest.fixture
def make(tmp_path):
    shutil.copytree(ROOT / "envs", tmp_path / "envs")
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    # `python -m` looks in the working folder first.
    (tmp_path / "pip.py").write_text(PIP)
    (tmp_path / "compileall.py").touch()
    (tmp_path / "venv.py").write_text(VENV)

    def run(*arguments):
        """The exit status, and the calls of pip."""
        (tmp_path / "calls").write_text("")
        done = subprocess.run(["make", f"PYTHON={sys.executable}", *arguments], cwd=tmp_path, capture_output=True)
        return done.returncode, (tmp_path / "calls").read_text().splitlines()

    return run


def test_the_demo_installs_no_test_peer_and_nothing_twice(make):
    _, (call,) = make("install", "TORCH_INDEX=")
    assert call.endswith(".[slurm]") and "--quiet" not in call
    assert make("install", "TORCH_INDEX=") == (0, [])
    assert make("install-dev", "TORCH_INDEX=")[1][0].endswith(".[dev,slurm]")
    assert make("install", "TORCH_INDEX=") == (0, [])


def test_another_build_of_torch_goes_in_first(make):
    _, (first, second) = make("install", "TORCH_INDEX=http://127.0.0.1/cpu")
    assert first.endswith("--index-url http://127.0.0.1/cpu torch")
    assert "--index-url" not in second
    make("install", "TORCH_INDEX=http://127.0.0.1/cuda")
    assert make("install", "TORCH_INDEX=http://127.0.0.1/cpu")[1] == [first, second]


def test_an_environment_without_pip_is_kept(make, tmp_path):
    make("install")
    (tmp_path / ".venv/bin/pip").rename(tmp_path / ".venv/pip")
    (tmp_path / "ensurepip.py").write_text("import os; os.rename('.venv/pip', '.venv/bin/pip')")
    (tmp_path / ".venv/mine").touch()
    assert (make("install")[0], (tmp_path / ".venv/mine").exists()) == (0, True)


@pytest.mark.parametrize("fault", ["failed install", "another Python", "a Python that is gone"])
def test_what_an_earlier_try_left_does_not_block_the_next(make, tmp_path, fault):
    if fault == "failed install":
        (tmp_path / "broken").touch()
        assert make("install")[0]
        (tmp_path / "broken").unlink()
    else:
        make("install")
        (python := tmp_path / ".venv/bin/python").unlink()
        if fault == "another Python":
            python.write_text("#!/bin/sh\necho '(3, 9)'")
            python.chmod(0o755)
    (tmp_path / ".venv/debris").touch()
    status, calls = make("install")
    assert (status, bool(calls), (tmp_path / ".venv/debris").exists()) == (0, True, False)
