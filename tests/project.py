"""A throw-away working folder in which tests run the real pipeline."""

import copy
import json
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
# Importing Snakemake takes longer than most of these runs, so they are forked from a process that has done it.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["snakemake.cli", "numpy", "pydantic"])


def _snakemake(arguments, folder, environment, output):
    from snakemake.cli import main

    os.chdir(folder)
    os.environ.update(environment)
    sys.path.insert(0, environment["PYTHONPATH"])
    sys.argv = ["snakemake", *map(str, arguments)]
    for descriptor in (1, 2):
        os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND), descriptor)
    main(sys.argv[1:])


class Project:
    def __init__(self, folder, study="toy", *, own_copy=False, environment=None):
        """With `own_copy` the folder gets its own copy of the workflow, which the test may edit."""
        self.folder, self.study, self.code = Path(folder), str(study), Path(folder) if own_copy else ROOT
        self.folder.mkdir(parents=True, exist_ok=True)
        if own_copy:
            shutil.copy(ROOT / "Snakefile", folder)
            for name in ("workflow", "config", "profiles", "envs"):
                shutil.copytree(ROOT / name, self.folder / name)
        self.needs_fresh_python = bool(environment)
        own = {"PYTHONPATH": str(self.code / "workflow"), "HF_HUB_CACHE": str(self.folder / ".hub")}
        self.environment = os.environ | own | (environment or {})

    def moved_to(self, folder):
        """The same project, with its own copy of the workflow, after its files have been put elsewhere."""
        moved = copy.copy(self)
        moved.folder = moved.code = folder
        moved.environment = self.environment | {"PYTHONPATH": str(folder / "workflow")}
        return moved

    def use_study(self, name="mine", **keys):
        self.study = f"{name}.yaml"
        (self.folder / self.study).write_text(yaml.safe_dump(keys, sort_keys=False))
        return self

    def command(self, *arguments, offline=True):
        snakemake = [sys.executable, "-m", "snakemake", "-s", self.code / "Snakefile", "--cores", "2"]
        return [*snakemake, *arguments, "--config", f"study={self.study}", f"offline={str(offline).lower()}"]

    def call(self, command, fails=False):
        """Everything that the command prints."""
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert bool(done.returncode) == fails, done.stdout[-5000:]
        return done.stdout

    def run(self, *arguments, fails=False, offline=True):
        command = self.command(*arguments, offline=offline)
        if self.needs_fresh_python:
            return self.call(command, fails)
        with tempfile.NamedTemporaryFile("r") as output:
            process = FORKS.Process(target=_snakemake, args=(command[3:], self.folder, self.environment, output.name))
            process.start()
            process.join()
            text = output.read()
        assert bool(process.exitcode) == fails, text[-5000:]
        return text

    def planned(self, *arguments):
        """The first output of each job that would run."""
        return set(re.findall(r"^    output: ([^,\n]+)", self.run("-n", *arguments), re.MULTILINE))

    def cells(self):
        folder = self.folder / "results" / Path(self.study).stem / "cells"
        return {
            path.relative_to(folder).with_suffix("").as_posix(): json.loads(path.read_bytes())
            for path in sorted(folder.rglob("*.json"))
        }

    def fresh_cells(self, target):
        """What a folder with the same files and no results gives. It needs no Snakemake, which saves seconds."""
        fresh = self.moved_to(self.folder.with_name("fresh"))
        shutil.copytree(self.folder, fresh.folder, ignore=shutil.ignore_patterns("results", "resources", ".snakemake"))
        script = (
            "import sys; sys.path.append(sys.argv[1]); import small; small.make(small.Plan(sys.argv[2]), sys.argv[3:])"
        )
        fresh.call([sys.executable, "-c", script, ROOT / "tests", self.study, target])
        return fresh.cells()

    def edit(self, name, old, new):
        path = self.folder / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))
