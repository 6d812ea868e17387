"""The paper study's own `all`, with only its addresses, checksums, sizes and budgets replaced: make test-slow."""

import shutil
import sys

import pytest
import yaml

from debiaslab.report.results import read_results
from debiaslab.stages.plan import Plan
from loopback import serve
from project import Project
from upstream import Upstream

pytestmark = pytest.mark.slow
BUDGETS = {
    "attention": {"epochs": 1, "hidden": 8, "seeds": 2, "max_probe_pairs": 2},
    "roberta": {"epochs": 1, "max_probe_pairs": 2, "threads": 1},
}
DRIVE = {f"wikipedia/{name}.txt" for name in ("vectors", "vectors300", "gp_glove", "gp_gn_glove")}


@pytest.fixture(scope="module")
def upstream(tmp_path_factory):
    return Upstream(tmp_path_factory.mktemp("upstream"))


def stranger(folder, server, upstream, **failures):
    """A fresh clone, whose every address is on the server."""
    project = Project(folder, "paper", own_copy=True, environment=server.as_hub(folder / "hub"))
    upstream.serve_from(server, folder / "config/sources.yaml", **failures)
    with (folder / "config/studies/paper.yaml").open("a") as study:
        yaml.safe_dump(BUDGETS, study)
    return project


def run_all(project, fails=False):
    return project.call([sys.executable, "-m", "snakemake", "--cores", "8", "all"], fails)


def outcomes(project):
    return {name: (cell["value"], cell["verdict"]) for name, cell in project.cells().items()}


def has_every_table_and_the_report(project):
    return all((project.folder / path).is_file() for path in Plan("paper").targets("all") if "reports/" in path)


@pytest.fixture(scope="module")
def first(upstream, tmp_path_factory):
    """`papers` and then `all`, with all addresses alive, and what they printed."""
    with serve({}, faults={"0/snli_1.0.zip": ["busy", "cut"]}) as server:
        project = stranger(tmp_path_factory.mktemp("alive"), server, upstream)
        output = project.call([sys.executable, "-m", "snakemake", "--cores", "8", "papers"])
        project.after_papers = project.trained()
        return project, output + run_all(project), [path for path, _ in server.requests]


def test_with_the_first_addresses_alive(first):
    project, output, requests = first
    assert has_every_table_and_the_report(project)
    assert not any(path.startswith(("1/", "stanfordnlp")) for path in requests)
    assert output.index("Files to fetch") < output.index("7 attention, 7 roberta") < output.index("papers/report.html")
    assert output.splitlines()[-1] == "The report is reports/paper/report.html"
    for name, cell in project.cells().items():
        assert "unchecked" not in str(cell["data"]), name
        assert bool(cell["by_seed"]) == cell["settings"].get("device", "").startswith(("cpu", "cuda")), name
        if cell["published"] is not None and not cell["by_seed"]:
            assert cell["verdict"] != "not comparable", name


def test_papers_fills_every_published_cell_with_14_models_and_all_trains_only_the_rest(first):
    project = first[0]

    def published(folder):
        rows = [(table.id, row) for table in read_results(project.folder / folder).tables for row in table.rows]
        return {(table, row.id, column) for table, row in rows for column in row.cells.keys() & row.published.keys()}

    assert published("reports/paper/papers") == published("reports/paper") != set()
    assert len(project.after_papers) == 14
    assert project.after_papers < project.trained()
    assert len(project.trained()) == 2 * 10 + 8


def test_with_the_first_addresses_dead_the_cells_are_the_same(first, upstream, tmp_path):
    with serve({}) as server:
        project = stranger(tmp_path, server, upstream, gone=lambda name, place, count: place < count - 1)
        run_all(project)
    assert any(path.startswith("stanfordnlp/glove") for path, _ in server.requests)
    assert has_every_table_and_the_report(project)
    assert outcomes(project) == outcomes(first[0])


def test_with_the_drive_files_gone_only_their_rows_are_missing_until_they_are_supplied(first, upstream, tmp_path):
    whole = outcomes(first[0])
    shutil.copytree(first[0].folder / "results/_cache", tmp_path / "results/_cache")  # to save time
    with serve({}) as server:
        project = stranger(tmp_path, server, upstream, gone=lambda name, place, count: name in DRIVE)

        def supply(names):
            for name in names:
                (tmp_path / "resources/downloads" / name).write_bytes(upstream.files[name])

        output = run_all(project, fails=True)
        assert "The report on what has finished is reports/paper/report.html" in output
        assert has_every_table_and_the_report(project)
        assert outcomes(project) == {
            name: x for name, x in whole.items() if name.startswith(("oscar", "nli-gap", "left-and"))
        }
        for report in ("report.md", "report.html"):
            text = (tmp_path / "reports/paper" / report).read_text()
            assert "Put a copy of each" in text
            assert all(f"resources/downloads/{name}" in text for name in DRIVE)

        supply(["wikipedia/vectors.txt"])
        run_all(project, fails=True)
        waiting = {name for name in whole if name.split("/")[1].split("-")[0] in ("gn", "gp")}
        assert outcomes(project) == {name: x for name, x in whole.items() if name not in waiting}
        assert "GN-GloVe (wikipedia/vectors300.txt)" in (tmp_path / "reports/paper/tables/double-hard-2.md").read_text()

        supply(DRIVE)
        run_all(project)
    assert outcomes(project) == whole | {name: (whole[name][0], "not comparable") for name in waiting}
    assert "not run" not in (tmp_path / "reports/paper/tables/double-hard-2.md").read_text()
