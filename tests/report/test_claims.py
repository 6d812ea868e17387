import re

import pytest

from debiaslab.report.claims.findings import judge_all


def findings(results):
    """Cells that the test has given no noise are taken to have almost none."""
    results = results.model_copy(deep=True)
    for cell in (cell for table in results.tables for row in table.rows for cell in row.cells.values()):
        if cell.value is not None and not (cell.draws or cell.replicates):
            cell.details["draws"] = [cell.value - 1e-7, cell.value + 1e-7]
    return as_they_are(results)


def as_they_are(results):
    return {
        (claim.id, finding.subject): finding
        for claims in judge_all(results).values()
        for claim, found in claims
        for finding in found
    }


def cells_of(results, row_id):
    return next(row.cells for row in results.tables[0].rows if row.id == row_id)


def test_the_papers_own_numbers_support_their_claims(make_results):
    unpublished = {"coreference", "seed-matters", "length-matters", "maps-stay-apart"}
    unpublished |= {"skew", "stereotype-gap", "second-component"}  # the last is a whole number, which has no such noise
    results = make_results()
    placebo = next(row for table in results.tables for row in table.rows if row.id == "glove-placebo")
    placebo.cells["net-neutral"].value = 32.1  # the baseline's
    for (claim, _), finding in findings(results).items():
        assert finding.support != "not tested", finding.summary
        assert finding.support == "supported" or claim in unpublished, finding.summary


def test_the_effect_of_length_is_judged_on_all_three_sizes(make_results):
    """These are the figures in [RE]'s notebook, where the top 1,000 alone point the other way."""
    results = make_results("double-hard-stability")
    for row, figures in {"double-hard-raw": (66.5, 74.1, 70.4), "double-hard-unit": (68.0, 83.5, 64.35)}.items():
        cell = cells_of(results, row)["cosine-gap"]
        cell.value, cell.details["accuracies"] = (
            figures[-1],
            {str(i): [x - 0.01, x + 0.01] for i, x in enumerate(figures)},
        )
    assert [x.support for (claim, _), x in findings(results).items() if claim == "length-matters"] == ["supported"]


def test_a_verdict_flips_with_its_cells_and_only_for_that_oscar(make_results):
    results = make_results("oscar-1")
    assert findings(results)["less-bias", "OSCaR"].support == "supported"
    cells_of(results, "oscar")["weat2"].value = -0.6
    found = findings(results)
    assert found["less-bias", "OSCaR"].support == "not supported"
    assert "WEAT (2): OSCaR -0.600 against Baseline 0.535, a lead of -0.065" in found["less-bias", "OSCaR"].summary
    assert found["less-bias", "OSCaR as released"].support == "supported"


@pytest.mark.parametrize(
    ("value", "support"), [(0.655, "supported"), (0.654, "inconclusive"), (0.653, "not supported")]
)
def test_a_margin_moves_the_threshold_and_each_method_answers_for_itself(make_results, value, support):
    results = make_results("oscar-s3")
    cells_of(results, "oscar")["analogy"].value = value
    assert findings(results)["quality", "OSCaR"].support == support
    cells_of(results, "inlp")["analogy"].value = 0
    assert [findings(results)["quality", name].support for name in ("OSCaR", "INLP")] == [support, "not supported"]


@pytest.mark.parametrize(("value", "support"), [(57.6, "supported"), (57.4, "not supported")])
def test_the_figures_of_wang_et_al_come_from_the_table(make_results, value, support):
    results = make_results("double-hard-2")
    cells_of(results, "double-hard")["top500"].value = value
    finding = findings(results)["wang-not-reached", ""]
    assert (finding.support, f"{value}] against 55.5" in finding.summary) == (support, True)


def test_a_gap_leaves_a_claim_untested_unless_another_check_fails(make_results, make_cell):
    results = make_results("oscar-1")
    cells_of(results, "oscar")["weat1"] = make_cell(None)
    del cells_of(results, "oscar-released")["weat1"]
    found = findings(results)
    assert {found[key].support for key in found} == {"not tested"}
    cells_of(results, "oscar")["ect"].value = 0
    assert findings(results)["less-bias", "OSCaR"].support == "not supported"


def test_a_finding_is_inconclusive_unless_it_is_beyond_the_noise(make_results):
    results = make_results("oscar-s5")

    def found(wobble, **fields):
        for place, row in enumerate(results.tables[0].rows):
            cell = row.cells["tpr-gap-rms"]
            replicates = [cell.value + place * wobble * sign for sign in (1, -1) * 50]
            row.cells["tpr-gap-rms"] = cell.model_copy(update={"replicates": replicates, "resampled": "x"} | fields)
        finding = as_they_are(results)["tpr-gap", "OSCaR"]
        return finding.support, finding.cautions

    assert found(0.001) == ("supported", ["not the paper's data or budget"])
    assert found(0.001, verdict="differs") == ("supported", [])
    assert found(0.1) == ("inconclusive", ["within the noise"])
    assert re.search(r"a lead of -?[\d.]+ \[-[\d.]+, [\d.]+\]", as_they_are(results)["tpr-gap", "OSCaR"].summary)
    assert found(0.001, by_seed={"0": 0.1}) == ("inconclusive", ["one training seed"])
    assert found(0.001, by_seed={}, resampled=None) == ("inconclusive", ["noise not measured"])
    assert found(0, details={"draws": [0.1, 0.1]}) == ("inconclusive", ["noise not measured"])
    assert found(0.001, details={"draws": [0.1, 0.2], "items": 1}) == ("inconclusive", ["noise not measured"])


def test_a_failure_within_the_noise_refutes_nothing(make_results, with_noise):
    results = make_results("oscar-2")
    cells = cells_of(results, "glove-oscar")
    cells["dev"].value = 84
    assert findings(results)["accuracy-static", "OSCaR"].support == "not supported"
    cells["dev"] = with_noise(cells["dev"], 2)
    assert findings(results)["accuracy-static", "OSCaR"].support == "inconclusive"


def test_a_method_must_beat_the_placebo_too(make_results):
    results = make_results("nli-gap")
    cells_of(results, "glove-lp")["skew"].value = -10
    assert findings(results)["skew", "LP"].support == "supported"
    cells_of(results, "glove-placebo")["skew"].value = 5
    assert findings(results)["skew", "LP"].support == "not supported"


@pytest.mark.parametrize(("stand_in", "support"), [(50, "supported"), (99, "not supported")])
def test_a_model_that_failed_to_train_is_no_rival_and_wins_nothing(make_results, stand_in, support):
    results = make_results("oscar-4", "nli-gap")
    for row in (row for table in results.tables for row in table.rows):
        for cell in row.cells.values():
            cell.details["dev"] = 0.67 if row.id == "glove-hd" else 0.77
            cell.value = {"glove-hd": 100, "glove-hd-lengths": stand_in}.get(row.id, cell.value)
    next(row for row in results.tables[1].rows if row.id == "glove-hd").cells["skew"].value = 0
    found = findings(results)
    assert found["sirt-static", "OSCaR"].support == support
    assert "GloVe HD failed to train, and is no rival" in found["sirt-static", "OSCaR"].cautions
    assert found["skew", "HD"].support == "inconclusive"
    assert "failed to train: 67.0% on dev" in found["skew", "HD"].cautions[0]


def test_scores_too_low_to_show_a_gap_support_nothing(make_results):
    results = make_results("coref")
    for column in ("type1-diff", "type2-diff"):
        cells_of(results, "double-hard")[column].value = 1
    assert findings(results)["coreference", ""].support == "supported"
    cells_of(results, "glove")["type1-diff"].details["cannot_tell"] = "too low"
    assert findings(results)["coreference", ""].support == "inconclusive"


def test_a_cell_without_a_published_value_learns_of_other_data_from_those_with_one(make_results):
    results = make_results("double-hard-2", "double-hard-tsne")
    assert "not the paper's data or budget" in findings(results)["maps-stay-apart", ""].cautions
    cells_of(results, "glove")["top100"].verdict = "reproduced"
    assert "not the paper's data or budget" not in findings(results)["maps-stay-apart", ""].cautions
