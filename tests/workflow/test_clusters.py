"""What the jobs ask Slurm for. tests/slurm/run-toy.sh runs them on a real one."""

import os
import re
import time
from unittest.mock import Mock

import pytest

from debiaslab.stages.encoders import Encoded
from debiaslab.stages.job import found_in
from debiaslab.stages.pipeline import Pipeline
from debiaslab.stages.running.slurm import requeued_in_time
from project import ROOT, Project
from small import small_study


def requests(tmp_path, *arguments, config):
    """Each job's and group's resources, by its rule."""
    pytest.importorskip("snakemake_executor_plugin_slurm")
    study = small_study(tmp_path, tables=["oscar-2", "oscar-s5"], only_rows=None, only_columns=None)
    project = Project(tmp_path).use_study(**study)
    output = project.run("-n", "all", "--workflow-profile", ROOT / "profiles/slurm", *arguments, config=config)
    found = re.findall(r"rule (\w+):\n(?:.+\n)*? +resources: (.+)", output)
    return [(rule, dict(re.findall(r"(\w+)=([^,]+)", resources))) for rule, resources in found]


def test_models_ask_for_a_gpu_whatever_else_is_set_and_a_group_fits_the_time_limit(tmp_path):
    other = ["--set-resources", "train_roberta:slurm_partition=gpu"]
    asked = requests(tmp_path, *other, config=["device=cuda", "job_minutes=240"])
    models = {f"{step}_{family}" for step in ("train", "predict") for family in ("attention", "roberta")}
    assert {rule for rule, resources in asked if resources.get("gpu") == "1"} == models | {"classify_professions"}
    assert max(int(resources["runtime"]) for rule, resources in asked if rule != "all") == 240
    (minutes,) = {int(resources["runtime"]) for rule, resources in asked if rule == "compute_cell"}
    assert 200 < minutes * 50 / 2 <= 240  # a group's 50 cells take turns on the test's two cores


def test_no_job_asks_for_a_gpu_if_the_device_is_the_cpu(tmp_path):
    assert {resources.get("gpu") for _, resources in requests(tmp_path, config=["device=cpu"])} == {None, "0"}


@pytest.mark.parametrize(("on_a_node", "device"), [(True, "cpu"), (False, "cuda")])
def test_a_clusters_cells_and_fits_encode_on_the_cpu_since_they_have_no_gpu(tmp_path, monkeypatch, on_a_node, device):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gc.set_threshold", lambda threshold: None)
    workflow = Mock(remote_exec=on_a_node, is_main_process=False)
    pipeline = Pipeline({"study": "encoders", "device": "cuda"}, workflow, is_main=True)
    assert {encoder.device for encoder in found_in(pipeline._chosen.jobs, Encoded)} == {device}


@pytest.mark.parametrize(("saves", "outlasts"), [(True, True), (False, True), (True, False)])
def test_only_a_training_that_gets_on_and_runs_out_of_time_is_queued_again(tmp_path, monkeypatch, saves, outlasts):
    timers, commands, checkpoint = [], [], tmp_path / "checkpoint"
    monkeypatch.setenv("SLURM_JOB_ID", "7")
    monkeypatch.setattr("subprocess.run", commands.append)
    monkeypatch.setattr("threading.Timer.start", lambda timer: timers.append(timer))
    checkpoint.touch()
    os.utime(checkpoint, (1e9, 1e9))
    with requeued_in_time(checkpoint, 240):
        (timer,) = timers
        assert 230 * 60 < timer.interval < 240 * 60
        timer.interval = 0
        if saves:
            os.utime(checkpoint, (time.time() + 1,) * 2)
        if outlasts:
            timer.run()
    timer.run()
    assert commands == ([["scontrol", "requeue", "7"]] if saves and outlasts else [])
