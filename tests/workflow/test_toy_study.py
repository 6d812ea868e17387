"""One whole run of the toy study, and what can be asked of a finished run."""

import csv
import json
import shutil
import sys

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.stages.plan import Plan
from debiaslab.toy.labelled import MISLEADING
from project import Project

pytestmark = pytest.mark.xdist_group("toy")
METHODS = ["lp", "hd", "inlp", "oscar", "oscar-released"]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("toy"), own_copy=True)
    project.run("all")
    return project


@pytest.fixture(scope="module")
def values(finished):
    return {name: cell["value"] for name, cell in finished.cells().items()}


@pytest.fixture
def copy(finished, tmp_path):
    """A finished run that a test may change, in a new place."""
    shutil.copytree(finished.folder, tmp_path, dirs_exist_ok=True)
    return finished.moved_to(tmp_path)


def test_it_has_every_cell_of_the_paper_study_and_none_passes_for_a_reproduction(finished):
    paper = {path.split("cells/")[1].removesuffix(".json") for path in Plan("paper").targets("all") if "cells/" in path}
    cells = finished.cells()
    assert set(cells) == paper
    assert {name for name, cell in cells.items() if cell["verdict"] != "not comparable"} == {"oscar-3/lp/weat-star1"}
    for table in (finished.folder / "reports/toy/tables").glob("*.md"):
        assert "Its numbers say nothing about any real embedding" in table.read_text()


def test_the_baseline_has_the_planted_bias_and_debiasing_lowers_it(values):
    for column in ("weat1", "weat2", "weat3"):
        assert values[f"oscar-1/baseline/{column}"] > 1.9
        assert all(abs(values[f"oscar-1/{method}/{column}"]) < 1.7 for method in METHODS)
    assert all(values[f"oscar-1/{method}/ect"] > values["oscar-1/baseline/ect"] for method in METHODS)
    assert values["double-hard-2/glove/top1000"] > 95
    assert max(values[f"double-hard-2/{row}/top1000"] for row in ("hard", "double-hard")) < 70
    assert values["double-hard-1/gn/career-p"] < 0.001 < 0.05 < values["double-hard-1/gn-wa/career-p"]


@pytest.mark.parametrize("family", ["glove", "roberta"])
def test_the_bias_reaches_the_nli_models_and_debiasing_lowers_it(values, family):
    """These bounds hold over training seeds, so another processor's rounding should not upset them."""
    assert values[f"oscar-2/{family}-baseline/dev"] > 95
    assert values[f"oscar-2/{family}-lp/net-neutral"] > values[f"oscar-2/{family}-baseline/net-neutral"] + 10
    assert values[f"oscar-4/{family}-oscar/fraction-contradict"] > 95
    assert values[f"oscar-s2/{family}-mnli/net-neutral"] < 0.05  # that corpus has stereotyped labels


def test_the_gap_in_the_biographies_is_the_planted_one(values):
    planted = np.sqrt(np.mean([(women - men) ** 2 for men, women in MISLEADING]))
    assert values["oscar-s5/baseline/tpr-gap-rms"] == pytest.approx(planted, abs=0.02)


def test_a_capped_probe_has_an_interval_and_its_subject_pairs_give_its_score(finished):
    cell = finished.cells()["oscar-2/glove-baseline/net-neutral"]
    assert "max_probe_pairs" in cell["reason"]
    assert cell["sampling_interval"][0] < cell["value"] < cell["sampling_interval"][1]
    with (finished.folder / "results/toy/predictions/glove/baseline/snli-3435.csv").open() as file:
        means = [float(row["neutral"]) for row in csv.DictReader(file) if row["probe"] == "neutral"]
    assert (len(means), 100 * np.mean(means)) == (158 * 6, pytest.approx(cell["value"], abs=1e-3))


def test_a_cell_records_its_methods_defaults_and_seed(finished):
    method = finished.cells()["double-hard-2/double-hard/top100"]["settings"]["method"]
    assert (method["class"], method["random_state"], method["candidates"]) == ("DoubleHard", 1, 20)


def test_forcing_a_cell_runs_one_job_and_then_only_its_table_and_the_report(copy):
    assert not copy.planned("all")
    cell = "results/toy/cells/oscar-2/glove-lp/net-neutral.json"
    before = (copy.folder / cell).read_bytes()
    copy.study = "paper"  # the path alone selects the study
    assert "1 of 1 steps" in copy.run("-f", cell)
    assert (copy.folder / cell).read_bytes() == before
    assert not copy.planned("resources/toy/text.txt")  # found among the built-in studies, though `corpus` has no text
    copy.study = "toy"
    assert copy.planned("all") <= {"reports/toy/tables/oscar-2.md", "reports/toy/report.md"}


def test_editing_a_method_reruns_its_rows_only(copy):
    copy.edit("workflow/debiaslab/methods/inlp.py", "VANISHED = 1e-6", "VANISHED = 1e-5")
    computed = {path for path in copy.planned("all") if path.startswith("results/")}
    assert {"results/toy/cells/oscar-1/inlp/ect.json", "results/toy/models/glove/inlp/snli-3435.safetensors"} < computed
    assert all("inlp" in path for path in computed if not path.endswith("-words.json"))  # which asks INLP for its words


def test_editing_comments_or_a_template_computes_nothing(copy):
    copy.edit("workflow/debiaslab/nli/training.py", '"""The training loop', '# A remark.\n"""Now: the training loop')
    copy.edit("workflow/debiaslab/methods/oscar.py", "A rank-2 update", "An update of rank 2")
    assert not copy.planned("all")
    template = next((copy.folder / "workflow/debiaslab/report/templates").glob("*"))
    template.write_text(template.read_text() + "\n")
    copy.edit("config/tables/oscar-2.yaml", "bias in NLI", "NLI")
    assert {path.split("/")[0] for path in copy.planned("all")} == {"reports"}


def test_an_edit_to_the_training_code_trains_nothing_until_the_version_is_raised(copy):
    copy.edit("workflow/debiaslab/nli/training.py", "foreach=True", "foreach=None")
    assert not copy.planned("all")
    copy.edit("workflow/debiaslab/stages/families/roberta.py", "VERSION = 1", "VERSION = 2")
    assert {path.split("/")[3] for path in copy.planned("all") if "/models/" in path} == {"roberta"}


def test_a_failed_check_stops_new_training_and_keeps_finished_models(copy):
    study = "config/studies/toy.yaml"
    copy.edit(study, "methods:\n", "methods:\n  mine: {class: LinearProjection, settings: {groups: [[he], [xe]]}}\n")
    models = {path: path.stat().st_mtime_ns for path in copy.folder.glob("results/toy/models/**/*")}
    output = copy.run("all", fails=True)
    assert "needed for the direction of `mine`: xe" in output.split("The run is incomplete")[1]
    assert {path: path.stat().st_mtime_ns for path in copy.folder.glob("results/toy/models/**/*")} == models
    copy.edit(study, "[xe]", "[her]")
    assert all("mine" in path for path in copy.planned("all") if path.startswith("results/") and "checks" not in path)


def test_a_partial_report_has_only_the_current_cells_and_starts_nothing(copy):
    shutil.rmtree(copy.folder / "results/toy/cells/oscar-4")
    copy.edit("config/studies/toy.yaml", "autoencoder_epochs: 30", "autoencoder_epochs: 31")
    summary = json.loads(copy.call([sys.executable, "-m", "debiaslab", "report", "--study", "toy", "--json"]))
    assert summary["cells"] - summary["finished"] == 12 * 4 + 2 * (6 + 3 + 8)
    assert summary["out_of_date"] == 2 * (6 + 3 + 8)
    assert "not run" in (copy.folder / "reports/toy/partial/tables/oscar-4.md").read_text()
    assert not (copy.folder / "results/toy/cells/oscar-4").exists()


def test_a_report_is_redrawn_from_its_cells_alone(finished, tmp_path):
    shutil.copy(finished.folder / "reports/toy/cells.json", tmp_path)
    Project(tmp_path).call([sys.executable, "-m", "debiaslab", "report", "--cells", "cells.json"])
    for name in ("report.md", "tables/oscar-2.tex", "figures/double-hard-tsne.png"):
        assert (tmp_path / name).read_bytes() == (finished.folder / "reports/toy" / name).read_bytes()


def test_exports_open_in_gensim_and_equal_the_librarys_result(copy, toy, KeyedVectors):
    copy.run("results/toy/exports/glove/oscar.txt", "results/toy/exports/glove/oscar.bin")
    expected = dl.OSCaR().fit_transform(toy)
    for suffix, options in (("txt", {"no_header": True}), ("bin", {"binary": True})):
        opened = KeyedVectors.load_word2vec_format(copy.folder / f"results/toy/exports/glove/oscar.{suffix}", **options)
        assert opened.index_to_key == list(toy.words)
        np.testing.assert_allclose(opened.vectors, expected.vectors, atol=1e-6)
