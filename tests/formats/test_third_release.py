"""A folder of commit 4a7ffa9, with a user's method. The files in third-release/ are never written again."""

import shutil
import sys
from pathlib import Path

import pytest

from debiaslab.stages.keys.stamps import task_of
from debiaslab.stages.plan import Plan
from debiaslab.stages.upgrade import upgrade
from project import Project
from small import VERSION_1

MODEL = Path("results/old/models/glove/shrink/snli-1.safetensors")


@pytest.fixture
def project(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("third-release"), tmp_path, dirs_exist_ok=True)
    shutil.copytree(VERSION_1 / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    yield Project(tmp_path, "old.yaml")
    sys.modules.pop("shrink", None)


def test_a_run_trains_nothing_and_loses_no_file(project):
    """Not even a dropped table, since that release did not record where it wrote."""
    for folder in ("reports/old/tables", "results/old/models"):
        shutil.copytree(folder, f"{folder}-copy")
    Path("results/old/models/linked").symlink_to("nowhere")
    project.edit("reports/old/report.md", "\n", "\nA remark.\n")
    project.edit("old.yaml", "- oscar-1\n", "")
    files, cells, model = set(Path().rglob("*")), project.cells(), MODEL.read_bytes()
    project.run("all")
    assert files <= set(Path().rglob("*"))
    assert [path.name for path in Path().rglob("*.kept")] == ["report.md.kept"]
    assert MODEL.read_bytes() == model
    assert not any("dev accuracy" in log.read_text() for log in Path("logs").rglob("*.log"))
    assert {name: x["value"] for name, x in project.cells().items()} == {name: x["value"] for name, x in cells.items()}


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="the method is known by its syntax tree, as 3.11 wrote it")
@pytest.mark.parametrize(("factor", "verdict"), [("", "is kept"), ("1.0001 * ", "is trained anew")])
def test_without_the_cache_a_model_is_kept_only_if_its_method_is_unchanged(project, capsys, factor, verdict):
    shutil.rmtree("results/_cache")
    project.edit("shrink.py", "return vectors", f"return {factor}vectors")
    plan = Plan("old.yaml")
    upgrade([(plan, plan.jobs[str(MODEL)])], lambda job: task_of(job).run())
    assert f"{MODEL} {verdict}" in capsys.readouterr().err
