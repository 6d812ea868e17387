"""The target `papers`, and the order of the work in `all`."""

import json

from debiaslab.stages.nli import Train
from debiaslab.stages.plan import Plan
from project import Project
from small import small_study


def published_cells(report):
    return {
        (table.layout.id, row.id, column)
        for table in report.tables
        for row in table.layout.rows
        for column in row.published.keys() & table.cells[row.id].keys()
    }


def test_the_paper_study_fills_every_published_cell_with_14_models():
    plan = Plan("paper")
    assert published_cells(plan.papers_report) == published_cells(plan.report)
    assert sum(isinstance(plan.jobs[path], Train) for path in plan.first) == 14


def test_all_does_the_work_of_papers_first_and_trains_nothing_twice(tmp_path):
    rows = ["baseline", "glove-baseline", "glove-placebo"]
    study = small_study(
        tmp_path, tables=["oscar-1", "oscar-2", "nli-gap"], only_rows=rows, only_columns=["weat1", "dev"]
    )
    study["attention"]["seeds"] = [1, 2]
    project = Project(tmp_path).use_study(**study)
    assert {path for path in project.planned("papers") if "/models/" in path} == {
        "results/mine/models/glove/baseline/snli-1.safetensors"
    }
    output = project.run("all", "--cores", "1")
    assert output.index("reports/mine/papers/report.html") < output.index("The report is reports/mine/report.html")
    first, *later = sorted(tmp_path.glob("results/mine/models/*/*/*.safetensors"), key=lambda x: x.stat().st_mtime)
    assert (first.match("baseline/snli-1.*"), len(later), len(project.trained())) == (True, 3, 4)
    early = tmp_path / "reports/mine/papers/cells.json"
    assert early.stat().st_mtime < later[0].stat().st_mtime

    tables = {table["id"]: table["rows"] for table in json.loads(early.read_bytes())["tables"]}
    assert list(tables) == ["oscar-1", "oscar-2"]
    by_seed = project.cells()["oscar-2/glove-baseline/dev"]["by_seed"]
    assert tables["oscar-2"][0]["cells"]["dev"]["by_seed"] == {"1": by_seed["1"]} != by_seed
    assert "Nothing to be done" in project.run("papers")
