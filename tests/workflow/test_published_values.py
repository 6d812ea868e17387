"""The published values that OSCaR's own vectors give, on the 2,097 of them that its lists name."""

import pytest

from debiaslab.report.comparison import is_flattered
from debiaslab.report.published import published_values
from debiaslab.report.results import Results
from small import cells_of, make, plan_of

REPRODUCED = {
    ("oscar-1", "baseline", "weat3"): 0.788,
    ("oscar-3", "baseline", "weat-star1"): 1.845,
    ("oscar-1", "lp", "weat1"): 0.618,
    ("oscar-1", "oscar", "weat1"): 0.235,
    ("oscar-3", "oscar", "weat-star1"): 1.361,
    ("oscar-s4", "lp", "weat-star1"): 1.778,
    ("oscar-s4", "oscar", "weat-star1"): 1.847,
}
# From an independent implementation.
BOTH_MAPS = {
    "released-authors": [0.2355, -0.1936, -0.3741, 1.3609],
    "released-printed": [0.3828, -0.2018, -0.2485, 0.3907],
    "formula-authors": [1.7345, 0.5501, 0.9731, 1.8443],
    "formula-printed": [1.7770, 0.5160, 0.8481, 1.8601],
}


@pytest.fixture(scope="module")
def results(shared_data, tmp_path_factory) -> Results:
    vectors = {"file": str(shared_data / "glove840b-lists.txt.gz"), "published_as": "glove-840b", "extent": "excerpt"}
    study = {
        "embeddings": {"glove": vectors},
        "mirror": str(shared_data / "mirror"),
        "tables": ["oscar-1", "oscar-3", "oscar-s4", "oscar-words", "oscar-pronouns"],
        "omit_rows": ["hd", "inlp"],
        "only_columns": ["weat1", "weat2", "weat3", "weat-star1", "weat-star3"],
        "bootstrap": 0,
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("published"))
        plan = plan_of(study)
        make(plan, cells_of(plan))
        return plan.report.results()


def test_seven_values_are_reproduced_and_one_is_explained(results):
    values = published_values(results)
    found = {place: x.row.value(x.column.id) for place, x in values.items() if x.state == "reproduced"}
    assert found == pytest.approx(REPRODUCED, abs=5e-4)
    assert [place for place, x in values.items() if x.state == "explained"] == [("oscar-1", "baseline", "weat2")]
    assert values["oscar-3", "lp", "weat-star1"].state == "differs"  # it is 0/0
    assert values["oscar-3", "baseline", "weat-star3"].state == "not comparable"  # names are missing


def test_the_best_result_needs_the_released_map_and_the_authors_words(results):
    rows = results.table("oscar-words").rows
    for row in rows:
        assert [cell.value for cell in row.cells.values()] == pytest.approx(BOTH_MAPS[row.id], abs=1e-4)
    assert [row.cells["weat1"].verdict for row in rows] == ["reproduced", "differs", "differs", "differs"]
    assert results.table("oscar-1").row("oscar").value("weat1") == rows[-1].value("weat1")


def test_a_cell_whose_whole_list_is_in_the_fit_says_so(results):
    flattered = [is_flattered(row.cells["weat1"]) for row in results.table("oscar-words").rows]
    assert flattered == [True, False, True, False]
