import pytest

from project import ROOT, Project


def test_the_published_cells_on_real_glove_840b(shared_data, reference, tmp_path):
    (tmp_path / "shared").symlink_to(shared_data.parent)
    project = Project(tmp_path / "project", ROOT / "tests/studies/excerpt.yaml")
    project.run("all")
    cells = project.cells()
    for name, value, verdict in [
        ("oscar-1/baseline/weat3", 0.788, "reproduced"),
        ("oscar-3/baseline/weat-star1", 1.845, "reproduced"),
        ("oscar-3/oscar-released/weat-star1", 1.361, "reproduced"),
        ("oscar-1/baseline/weat2", 0.493, "differs"),
        ("oscar-pronouns/baseline/weat2", 0.535, "reproduced"),
        ("oscar-3/oscar/weat-star1", 1.844, "differs"),
        ("oscar-3/lp/weat-star1", None, "undefined"),
    ]:
        assert (cells[name]["value"], cells[name]["verdict"]) == (pytest.approx(value, abs=5e-4), verdict)
    weat1 = cells["oscar-1/baseline/weat1"]
    assert (weat1["verdict"], weat1["missing_words"]) == ("not comparable", ["mathematician", "homemaker"])
    for row, key in {"lp": "lp", "oscar": "oscar_formula_row0", "oscar-released": "oscar_released_row1"}.items():
        expected = reference["glove840b_excerpt"][key]["frobenius"]
        for column in ("weat2", "weat3"):
            assert cells[f"oscar-1/{row}/{column}"]["value"] == pytest.approx(expected[column], abs=1e-5)
