"""A throw-away working folder in which tests run the real pipeline."""

import atexit
import copy
import json
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import tempfile
import types
from multiprocessing import forkserver
from pathlib import Path
from unittest import mock

import yaml

ROOT = Path(__file__).parents[1]
# To start takes longer than most of these runs, so they are forked from a process that has started.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["warm"])
if multiprocessing.current_process().name == "MainProcess":  # the forks import this module too
    with mock.patch.dict(os.environ, PYTHONPATH=f"{ROOT / 'workflow'}{os.pathsep}{ROOT / 'tests'}"):
        forkserver.ensure_running()  # now, or a test's own workers would start it without `warm`


def _snakemake(arguments, folder, environment, output):
    from snakemake.cli import main

    os.chdir(folder)
    os.environ.update(environment)
    sys.argv = ["snakemake", *map(str, arguments)]
    sys.modules["__main__"] = types.ModuleType("__main__")  # or each worker would import pytest
    for descriptor in (1, 2):
        os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND), descriptor)
    atexit._clear()
    status = 0
    try:
        main(sys.argv[1:])
    except SystemExit as end:
        status = end.code
    atexit._run_exitfuncs()  # as a whole Python would
    if isinstance(status, str):
        print(status)
    sys.stdout.flush()
    os._exit(bool(status))


def _make(folder, study, target):
    import small

    os.chdir(folder)
    small.make(small.Plan(study), [target])


class Project:
    def __init__(self, folder, study="toy", *, own_copy=False, environment=None):
        """With `own_copy` the folder gets its own copy of the workflow, which the test may edit."""
        self.folder, self.study, self.code = Path(folder), str(study), Path(folder) if own_copy else ROOT
        self.folder.mkdir(parents=True, exist_ok=True)
        self.snakefile = self.code / "Snakefile"
        if own_copy:
            shutil.copy(ROOT / "Snakefile", folder)
            for name in ("workflow", "config", "profiles", "envs"):
                shutil.copytree(ROOT / name, self.folder / name)
        self.needs_fresh_python = own_copy or bool(environment)
        folders = os.pathsep.join(filter(None, [str(self.code / "workflow"), os.environ.get("PYTHONPATH")]))
        own = {"PYTHONPATH": folders, "HF_HUB_CACHE": str(self.folder / ".hub")}
        self.environment = os.environ | own | (environment or {})

    def moved_to(self, folder):
        """The same project, after its files have been put elsewhere."""
        moved = copy.copy(self)
        moved.folder = folder
        return moved

    def use_study(self, name="mine", **keys):
        self.study = f"{name}.yaml"
        (self.folder / self.study).write_text(yaml.safe_dump(keys, sort_keys=False))
        return self

    def change_study(self, **keys):
        return self.use_study(Path(self.study).stem, **yaml.safe_load((self.folder / self.study).read_text()) | keys)

    def command(self, *arguments, offline=True, config=()):
        snakemake = [sys.executable, "-m", "snakemake", "-s", self.snakefile, "--cores", "2"]
        options = [f"study={self.study}", f"offline={str(offline).lower()}", "device=cpu"]  # to ask torch takes seconds
        return [*snakemake, *arguments, "--config", *options, *config]

    def call(self, command, fails=False):
        """Everything that the command prints."""
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert bool(done.returncode) == fails, done.stdout[-5000:]
        return done.stdout

    def run(self, *arguments, fails=False, **options):
        command = self.command(*arguments, **options)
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
        made = shutil.ignore_patterns("results", "resources", ".snakemake", "__pycache__")
        shutil.copytree(self.folder, fresh.folder, ignore=made)
        process = FORKS.Process(target=_make, args=(fresh.folder, self.study, target))
        process.start()
        process.join()
        assert not process.exitcode
        return fresh.cells()

    def trained(self):
        """What the cache holds of training, in a form that changes if a file is written again."""
        kinds = ("models", "vectors", "coref")
        return {(path, path.stat().st_ino) for x in kinds for path in self.folder.glob(f"results/_cache/{x}/*/*")}

    def edit(self, name, old, new):
        path = self.folder / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))
