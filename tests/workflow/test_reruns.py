"""After any change, a plain rerun gives what a fresh folder would give, and trains only what it must."""

import json
import os
import re
import shutil
import time

import pytest

import debiaslab as dl
from project import Project
from small import small_study

pytestmark = pytest.mark.xdist_group("reruns")

TABLE, FIT = "reports/mine/tables/oscar-1.md", "results/mine/methods/glove/mine.safetensors"
OWN_METHOD = """
import debiaslab as dl
from helper import halved

class Mine(dl.Method):
    def learn(self, embedding):
        self.mean_ = halved(embedding["he"])
        with open("fits.log", "a") as log:
            print("fitted", file=log)

    def apply(self, words, vectors):
        return vectors - self.mean_
"""


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("small") / "project")
    study = small_study(
        project.folder,
        tables=["oscar-1", "oscar-2"],
        only_rows=["baseline", "oscar", "mine", "glove-oscar"],
        only_columns=["weat1", "dev"],
        methods={"mine": "mine:Mine"},
        focus="mine",
    )
    study["lists"]["weat1-a"] = "data/careers.txt"
    study["embeddings"]["glove"]["file"] = "../vectors.txt"
    # Snakemake treats the dates of files over 1 MB otherwise.
    padding = "".join(f"{'unused' * 100}{number} 1 2 3 4\n" for number in range(2000))
    files = {
        "../vectors.txt": (project.folder / "data/vectors.txt").read_text() + padding,
        "data/careers.txt": "doctor\npilot\n",
        "mine.py": OWN_METHOD,
        "helper.py": "def halved(vector):\n    return vector / 2\n",
    }
    for name, text in files.items():
        (project.folder / name).write_text(text)
    project.use_study(**study).run("all")
    return project


@pytest.fixture
def project(finished, tmp_path):
    """The finished run, moved to another place."""
    shutil.copytree(finished.folder.parent, tmp_path, dirs_exist_ok=True)
    return finished.moved_to(tmp_path / "project")


@pytest.fixture
def stale(project):
    """A list has been replaced by an older file."""
    (project.folder / "data/careers.txt").write_text("doctor\nqueen\n")
    os.utime(project.folder / "data/careers.txt", (1e9, 1e9))
    return project


def moved_by_a_rerun(project, *targets):
    """The rows of the WEAT table that get another value. What they get must be what a fresh folder gives."""
    before = project.cells()
    project.run(TABLE, *targets)
    after, table = project.cells(), (project.folder / TABLE).read_text()
    fresh = project.fresh_cells(TABLE)
    assert {name: cell["value"] for name, cell in fresh.items()} == {name: after[name]["value"] for name in fresh}
    assert all(f"{abs(cell['value']):.3f}" in table for cell in fresh.values())
    return {name.split("/")[1] for name in fresh if after[name]["value"] != before[name]["value"]}


def fits(project):
    return len((project.folder / "fits.log").read_text().splitlines())


def test_other_vectors_of_an_older_date_leave_no_old_number_even_in_dropped_tables(project):
    path, tables = project.folder / "../vectors.txt", project.folder / "reports/mine/tables"
    vectors = dl.load(path)
    rows = [vectors.index[word] for word in ("nurse", "pilot")]
    swapped = vectors.vectors.copy()
    swapped[rows] = swapped[rows[::-1]]
    dl.save(dl.Embedding(vectors.words, swapped), path)
    os.utime(path, (1e9, 1e9))
    assert (tables / "oscar-1-differences.tex").is_file()
    for name in ("oscar-2.notes", "oscar-2.csv", "mine.tex"):
        (tables / name).write_text("a user's own")
    project.change_study(
        tables=["oscar-1"], only_rows=["baseline", "oscar", "mine"], only_columns=["weat1"], focus=None
    )
    assert moved_by_a_rerun(project, "all") == {"baseline", "oscar", "mine"}
    ours = {"oscar-1.md", "oscar-1.tex", "oscar-1.csv"}
    assert {path.name for path in tables.glob("[!.]*")} == ours | {"oscar-2.notes", "oscar-2.csv", "mine.tex"}
    assert all(name.startswith("oscar-1/") for name in project.cells())
    assert (project.folder / "results/mine/models/glove/oscar/snli-1.safetensors").is_file()


def test_results_dated_in_the_future_in_a_folder_without_snakemakes_records(stale):
    shutil.rmtree(stale.folder / ".snakemake")
    for path in [*stale.folder.glob("results/**/*"), *stale.folder.glob("reports/**/*")]:
        os.utime(path, (time.time() + 86_400,) * 2)
    assert moved_by_a_rerun(stale) == {"baseline", "oscar", "mine"}


def test_an_edit_to_a_module_that_a_method_imports(project):
    project.edit("helper.py", "/ 2", "/ 3")
    assert moved_by_a_rerun(project) == {"mine"}


def test_a_report_after_a_change_marks_the_old_cells_and_shows_none_of_their_values(project):
    old = project.cells()
    project.edit("helper.py", "/ 2", "/ 3")
    project.edit("mine.yaml", "hidden: 4", "hidden: 6")
    printed = project.call([*project.command()[:2], "debiaslab", "report", "--study", "mine.yaml", "--json"])
    assert [json.loads(printed)[name] for name in ("finished", "out_of_date", "cells")] == [2, 2, 4]
    folder = project.folder / "reports/mine/partial"
    for name in ("report.md", "report.html", "tables.tex", "tables/oscar-1.csv"):
        text = (folder / name).read_text()
        assert "out of date" in text
        assert f"{abs(old['oscar-1/mine/weat1']['value']):.3f}" not in text
    assert f"{abs(old['oscar-1/oscar/weat1']['value']):.3f}" in (folder / "tables/oscar-1.md").read_text()


def test_a_moved_folder_with_touched_vectors_and_other_spellings_computes_nothing(project):
    """All dates are new. The vectors lie outside the folder, so even their relative path has changed."""
    shutil.copytree(project.folder, deeper := project.folder.parent / "further/down", copy_function=shutil.copy)
    project = project.moved_to(deeper)
    project.edit("mine.yaml", "../vectors.txt", str(deeper / "../../vectors.txt"))
    project.edit("mine.yaml", "data/train.jsonl", "./data/../data/train.jsonl")
    project.edit("helper.py", "def", "# A remark.\ndef")
    (deeper / "../../vectors.txt").touch()
    output = project.run("all", cell := "results/mine/cells/oscar-1/oscar/weat1.json")
    assert "Nothing to be done" in output
    assert f"{cell}: {project.cells()['oscar-1/oscar/weat1']['value']:.5g}" in output


def test_a_report_that_cannot_be_written_leaves_the_old_one_and_an_edited_cell_is_kept(project):
    report, cell = project.folder / "reports/mine", project.folder / "results/mine/cells/oscar-1/oscar/weat1.json"
    before = {path: path.read_bytes() for path in report.glob("*.*")}
    cell.write_text("edited")
    # As on a full disk, the job fails at its last file.
    (report / "tables.tex").unlink()
    (report / "tables.tex/in the way").mkdir(parents=True)
    del before[report / "tables.tex"]
    output = project.change_study(description="Another.").run("reports/mine/report.md", fails=True)
    assert all(path.read_bytes() == content for path, content in before.items())
    assert "weat1.json.kept" in output
    assert cell.with_name("weat1.json.kept").read_text() == "edited"


def test_another_study_of_the_same_name_is_refused(project):
    shutil.rmtree(project.folder / "reports")
    (project.folder / "other").mkdir()
    project.study = shutil.copy(project.folder / "mine.yaml", project.folder / "other")
    assert "holds the results of the study mine.yaml" in project.run("all", fails=True)


def test_a_new_row_trains_nothing_though_the_cache_and_the_store_were_deleted(project):
    shutil.rmtree(project.folder / "results/_cache")
    next(project.folder.glob("resources/vectors/*.store")).unlink()
    project.change_study(only_rows=["baseline", "lp", "oscar", "mine", "glove-oscar"])
    project.run(TABLE, "reports/mine/tables/oscar-2.md")
    assert "oscar-1/lp/weat1" in project.cells()
    assert (project.trained(), fits(project)) == (set(), 1)


def test_a_failed_check_stops_new_work_and_keeps_finished_models(project):
    models = project.trained()
    methods = {"mine": {"class": "LinearProjection", "settings": {"groups": [["he"], ["xe"]]}}}
    output = project.change_study(methods=methods).run("all", fails=True)
    assert "needed for the direction of `mine`: xe" in output.split("The run is incomplete")[1]
    assert project.trained() == models
    assert (project.folder / "results/mine/models/glove/oscar/snli-1.safetensors").is_file()


@pytest.mark.parametrize("forcing", [("-f", FIT), (FIT, "--forcerun", "fit_method")])
def test_a_forced_job_computes_afresh_where_a_deleted_one_comes_from_the_cache(project, forcing):
    if forcing[0] == "-f":
        (project.folder / FIT).unlink()
        project.run(FIT)
    assert fits(project) == 1
    project.run(*forcing)
    assert fits(project) == 2


def test_a_dry_run_says_what_has_changed_and_that_triggers_do_not_hide_it(stale):
    output = stale.run("-n", "all", "--rerun-triggers", "mtime")
    assert "Forced execution" not in output
    ending = "\n".join(output.splitlines()[-15:])
    assert "out of date because data/careers.txt has changed" in ending
    assert "--rerun-triggers does not switch off" in ending


def test_omit_from_does_the_work_above_that_rule(stale):
    cells, table = stale.cells(), (stale.folder / TABLE).read_text()
    stale.run("all", "--omit-from", "render_table", "write_report")
    assert stale.cells()["oscar-1/oscar/weat1"]["value"] != cells["oscar-1/oscar/weat1"]["value"]
    assert (stale.folder / TABLE).read_text() == table


def test_touch_says_that_it_cannot_mark_a_result(stale):
    assert "--touch cannot mark" in stale.run("all", "--touch", fails=True)


def test_a_summary_shows_which_cells_are_stale(stale):
    rows = dict(re.findall(r"^results/mine/cells/(\S+)\.json\t.*\t(.+\t.+)$", stale.run("--summary"), re.MULTILINE))
    assert rows.pop("oscar-2/glove-oscar/dev") == "ok\tno update"
    assert list(rows.values()) == ["updated input files\tupdate pending"] * 3


def test_deleting_all_output_says_that_the_cache_stays(stale):
    assert "results/_cache/ stays" in stale.run("--delete-all-output")
    assert not stale.cells()
    assert stale.trained()
