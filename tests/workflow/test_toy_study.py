"""One whole run of the toy study, and what can be asked of a finished run."""

import csv
import shutil

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.stages.plan import Plan
from debiaslab.toy.labelled import MISLEADING
from project import Project
from small import make

pytestmark = pytest.mark.xdist_group("toy")
METHODS = ["lp", "hd", "inlp", "oscar", "oscar-released"]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("toy"))
    project.run("all")
    return project


@pytest.fixture(scope="module")
def values(finished):
    return {name: cell["value"] for name, cell in finished.cells().items()}


def test_it_has_every_cell_of_the_paper_study_and_none_passes_for_a_reproduction(finished):
    paper = {
        path.split("cells/")[1].removesuffix(".json") for path in Plan("paper").targets("all") if "paper/cells/" in path
    }
    cells = finished.cells()
    assert set(cells) == {name for name in paper if not name.startswith(("oscar-words", "oscar-first-words"))}
    judged = {name: cell["verdict"] for name, cell in cells.items() if cell["verdict"] != "not comparable"}
    # LP makes he equal to she. INLP spares or learns from most of the toy's definitional words, and Double-Hard is
    # fitted on its second lists, so too few of those are unseen.
    unscored = ["inlp/{}-unseen", "inlp/{}-other", "double-hard/{}-other"]
    undefined = [f"left-and-kept/{cell.format(score)}" for cell in unscored for score in ("kept", "margin")]
    assert judged == dict.fromkeys(["oscar-3/lp/weat-star1", *undefined], "undefined")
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


def test_a_path_alone_selects_the_study_and_a_forced_cell_comes_out_the_same(finished):
    cell, other = "results/toy/cells/oscar-2/glove-lp/net-neutral.json", Project(finished.folder, "laptop")
    before = finished.cells()
    # The second is found among the built-in studies, though `corpus` has no text.
    other.run(cell, "resources/toy/text.txt", "--forcerun", cell)
    assert finished.cells() == before


def test_a_report_is_redrawn_from_its_cells_alone(finished, tmp_path):
    shutil.copy(finished.folder / "reports/toy/cells.json", tmp_path)
    main(["report", "--cells", str(tmp_path / "cells.json")])
    for name in ("report.md", "tables/oscar-2.tex", "figures/double-hard-tsne.png"):
        assert (tmp_path / name).read_bytes() == (finished.folder / "reports/toy" / name).read_bytes()


def test_exports_open_in_gensim_and_equal_the_librarys_result(finished, toy, KeyedVectors, monkeypatch):
    monkeypatch.chdir(finished.folder)
    make(Plan("toy"), ["results/toy/exports/glove/oscar.txt", "results/toy/exports/glove/oscar.bin"])
    expected = dl.OSCaR().fit_transform(toy)
    for suffix, options in (("txt", {"no_header": True}), ("bin", {"binary": True})):
        opened = KeyedVectors.load_word2vec_format(f"results/toy/exports/glove/oscar.{suffix}", **options)
        assert opened.index_to_key == list(toy.words)
        np.testing.assert_allclose(opened.vectors, expected.vectors, atol=1e-6)
