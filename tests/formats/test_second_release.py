"""A folder that commit 13d23e5 left behind opens whole. The files in second-release/ are never written again."""

import shutil
import sys
from pathlib import Path

import pytest

from debiaslab.cells.cell import Cell, read_stored
from debiaslab.report.results import read_results
from debiaslab.stages.keys.stamps import task_of
from debiaslab.stages.plan import Plan
from debiaslab.stages.upgrade import upgrade
from project import Project
from small import cells_of, make

STORED = Path(__file__).with_name("second-release")


@pytest.fixture
def project(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    project = Project(tmp_path, "old.yaml")
    project.edit("old.yaml", "roberta:\n  epochs", "roberta:\n  epsilon: 0.00000001\n  epochs")  # as it was trained
    if sys.version_info >= (3, 12):  # AllenNLP's key holds its scripts' syntax trees, as Python 3.11 wrote them
        project.edit("old.yaml", "- coref\n", "")
    return project


def test_its_cells_and_its_report_open():
    cells = [read_stored(Cell, path) for path in STORED.glob("results/old/cells/*/*/[!.]*.json")]
    tables = read_results(STORED / "reports/old").tables
    assert sorted(cell.value for table in tables for row in table.rows for cell in row.cells.values()) == sorted(
        cell.value for cell in cells
    )
    assert len(cells) == 11


def test_a_run_downloads_and_trains_nothing_and_gives_the_same_cells(project):
    """Offline the download would fail, and without AllenNLP so would the coreference model."""
    trained, cells = project.trained(), project.cells()
    project.run("all")
    # Another processor than the one that wrote the folder files the same models under further keys.
    assert {path.name for path, _ in project.trained()} == {path.name for path, _ in trained}
    assert not any("dev accuracy" in log.read_text() for log in Path("logs").rglob("*.log"))
    assert {path.parts[-3] for path, _ in trained} == {"models", "vectors", "coref"}
    for name, cell in project.cells().items():
        assert cell["value"] == pytest.approx(cells[name]["value"], abs=1e-4)
    assert len(project.cells()) >= 10


def test_its_nli_and_coreference_models_are_kept_even_if_its_cache_was_deleted(project):
    shutil.rmtree("results/_cache")
    plan = Plan("old.yaml")
    upgrade([(plan, job) for job in plan.jobs.values()], lambda job: task_of(job).run())
    make(plan, cells_of(plan))
    models = list(Path("results/old").glob("models/*/*/snli-1.safetensors"))
    assert len(models) == 3
    assert all(path.samefile(str(path).replace("old/", "old/before-upgrade/")) for path in models)


def test_its_killed_trainings_resume(project, capsys):
    make(
        Plan("killed.yaml"),
        ["results/killed/models/glove/baseline/snli-1.safetensors", "results/killed/trained/gn.bin"],
    )
    said = capsys.readouterr().err
    assert "resuming from step 2" in said
    assert "resuming in epoch 2" in said
