"""After any change, a plain rerun gives what a fresh folder would give, and trains only what it must."""

import json
import os
import shutil
import sys

import pytest
import yaml

import debiaslab as dl
from project import Project
from small import small_study

pytestmark = pytest.mark.xdist_group("reruns")

MODEL = "results/mine/models/glove/oscar/snli-1.safetensors"
WEAT, TABLE = "oscar-1/{}/weat1", "reports/mine/tables/oscar-1.md"
OWN_METHOD = """
import debiaslab as dl
from helper import halved
from mixin import Shifted

class Mine(Shifted, dl.Method):
    def learn(self, embedding):
        self.mean_ = halved(embedding["he"])
"""


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("small") / "project", own_copy=True)
    study = small_study(
        project.folder,
        tables=["oscar-1", "oscar-2"],
        only_rows=["baseline", "hd", "oscar", "mine", "glove-oscar"],
        methods={"mine": "mine:Mine", "hd": {"class": "HardDebias", "settings": {"svm_words": None}}},
    )
    study["lists"]["weat1-a"] = "data/careers.txt"
    study["embeddings"]["glove"]["file"] = "../vectors.txt"
    # Snakemake treats the dates of files over 1 MB otherwise.
    padding = "".join(f"unused{number} 1 2 3 4\n" for number in range(60_000))
    files = {
        "../vectors.txt": (project.folder / "data/vectors.txt").read_text() + padding,
        "data/careers.txt": "doctor\npilot\n",
        "mine.py": OWN_METHOD,
        "helper.py": "def halved(vector):\n    return vector / 2\n",
        "mixin.py": "class Shifted:\n    def apply(self, words, vectors):\n        return vectors - self.mean_\n",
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


def change_study(project, name="mine", **keys):
    project.use_study(name, **yaml.safe_load((project.folder / "mine.yaml").read_text()) | keys)


def replace_with_older(path, text):
    path.write_text(text)
    os.utime(path, (1e9, 1e9))


def moved_by_a_rerun(project):
    """The rows of the WEAT table that get another value. What they get must be what a fresh folder gives."""
    before = project.cells()
    project.run(TABLE)
    after, table = project.cells(), (project.folder / TABLE).read_text()
    fresh = project.fresh_cells(TABLE)
    assert fresh == {name: after[name] for name in fresh}
    assert all(f"{cell['value']:.3f}" in table for cell in fresh.values())
    return {name.split("/")[1] for name in fresh if after[name]["value"] != before[name]["value"]}


def computed(project):
    """The kinds of result that a rerun would make again."""
    return {path.split("/")[2 if path.startswith("results") else 0] for path in project.planned("all")}


def test_vectors_replaced_by_an_older_file(project):
    path = project.folder / "../vectors.txt"
    vectors = dl.load(path)
    rows = [vectors.index[word] for word in ("nurse", "pilot")]
    swapped = vectors.vectors.copy()
    swapped[rows] = swapped[rows[::-1]]
    dl.save(dl.Embedding(vectors.words, swapped), path)
    os.utime(path, (1e9, 1e9))
    assert moved_by_a_rerun(project) == {"baseline", "hd", "oscar", "mine"}
    assert MODEL in project.planned("all")


def test_a_list_replaced_by_an_older_file(project):
    replace_with_older(project.folder / "data/careers.txt", "doctor\nqueen\n")
    assert moved_by_a_rerun(project) == {"baseline", "hd", "oscar", "mine"}


def test_the_study_edited_in_a_folder_without_snakemakes_records(project):
    shutil.rmtree(project.folder / ".snakemake")
    project.edit("mine.yaml", "svm_words: null", "svm_words: null\n      protected: [he, she, nurse]")
    assert moved_by_a_rerun(project) == {"hd"}


@pytest.mark.parametrize(
    ("name", "old", "new", "rows"),
    [
        ("helper.py", "/ 2", "/ 3", {"mine"}),
        ("mixin.py", "vectors - self", "vectors + self", {"mine"}),
        (
            "workflow/debiaslab/library.py",
            "    require_fitted(method)\n",
            "    method.knot_, method._trial = 0.1, None\n",
            {"oscar"},
        ),
        ("workflow/debiaslab/wordlists.toml", "hd-seed = [", 'hd-seed = ["nurse", ', {"hd"}),
        (
            "workflow/debiaslab/stages/cells.py",
            "and part.open()",
            "and part.original.embedding",
            {"hd", "oscar", "mine"},
        ),
    ],
)
def test_an_edit_to_code_that_a_cell_runs(project, name, old, new, rows):
    project.edit(name, old, new)
    assert moved_by_a_rerun(project) == rows


def test_a_misspelt_name_in_depends_on(project):
    project.edit("mine.py", "    def learn", '    depends_on = ("helpr",)\n\n    def learn')
    assert project.run("all", fails=True).splitlines()[-1] == (
        "debiaslab: mine.yaml: methods.mine: mine:Mine: depends_on names 'helpr', and there is no such module"
    )


def test_a_report_after_a_change_marks_the_old_cells_and_shows_none_of_their_values(project):
    old = project.cells()
    replace_with_older(project.folder / "helper.py", "def halved(vector):\n    return vector / 3\n")
    project.edit("mine.yaml", "hidden: 4", "hidden: 6")
    summary = json.loads(project.call([sys.executable, "-m", "debiaslab", "report", "--study", "mine.yaml", "--json"]))
    assert [summary[name] for name in ("finished", "out_of_date", "cells")] == [3, 3, 6]
    folder = project.folder / "reports/mine/partial"
    for name in ("report.md", "report.html", "tables.tex", "tables/oscar-1.csv"):
        text = (folder / name).read_text()
        assert "out of date" in text
        assert f"{abs(old[WEAT.format('mine')]['value']):.3f}" not in text
    assert f"{old[WEAT.format('hd')]['value']:.3f}" in (folder / "tables/oscar-1.md").read_text()


def test_a_moved_folder_with_touched_vectors_and_other_spellings_computes_nothing(project):
    """All dates are new. The vectors lie outside the folder, so even their relative path has changed."""
    shutil.copytree(project.folder, deeper := project.folder.parent / "further/down", copy_function=shutil.copy)
    project = project.moved_to(deeper)
    project.edit("mine.yaml", "../vectors.txt", str(deeper / "../../vectors.txt"))
    project.edit("mine.yaml", "data/train.jsonl", "./data/../data/train.jsonl")
    for name in ("../../vectors.txt", "data/train.jsonl"):
        (deeper / name).touch()
    assert not project.planned("all")


def test_a_reworded_description_only_rewrites_the_cells(project):
    kept = set(project.folder.glob("results/_cache/*/*/*"))
    project.edit("mine.yaml", "random pairs", "other words")
    assert computed(project) == {"cells", "reports"}
    project.run("reports/mine/tables/oscar-2.md")
    assert "other words" in (project.folder / "reports/mine/tables/oscar-2.md").read_text()
    assert set(project.folder.glob("results/_cache/*/*/*")) == kept


def test_another_bootstrap_seed_trains_nothing(project):
    change_study(project, seed=1)
    assert computed(project) == {"cells", "reports"}


def test_a_second_study_finds_the_fits_and_models_of_the_first(project):
    kept = {path.stat().st_ino for path in project.folder.glob("results/_cache/*/*/*")}
    change_study(project, "second", description="Another.")
    project.run("reports/second/tables/oscar-2.md")
    results = {path.relative_to(project.folder): path.stat() for path in project.folder.glob("results/second/**/*.*")}
    found = {path.parts[2] for path, status in results.items() if status.st_ino in kept}
    assert found == {"methods", "tokens", "models", "predictions"}
    assert {path.stat().st_ino for path in project.folder.glob("results/_cache/*/*/*")} == kept


def test_deleting_a_store_or_a_model_costs_no_training(project):
    (kept,) = project.folder.glob("results/_cache/models/*/*")
    inode = kept.stat().st_ino
    for path in (project.folder / MODEL, *project.folder.glob("resources/vectors/*.store")):
        path.unlink()
    assert not project.planned("all")
    project.edit("mine.yaml", "- bought", "- met")
    project.run("reports/mine/tables/oscar-2.md")
    assert (project.folder / MODEL).stat().st_ino == inode


def test_a_forced_job_computes_afresh(project):
    fitted = project.folder / "results/mine/methods/glove/oscar.safetensors"
    before = fitted.with_name("before")
    before.hardlink_to(fitted)
    assert "1 of 1 steps" in project.run("-f", fitted.relative_to(project.folder))
    assert not fitted.samefile(before)
    assert fitted.read_bytes() == before.read_bytes()
    assert not project.planned("all")
    assert MODEL in project.planned("all", "--forcerun", "fit_method")
