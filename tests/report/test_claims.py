import pytest

from debiaslab.report.claims.findings import judge_all


def findings(results):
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
    for (claim, _), finding in findings(make_results()).items():
        assert finding.support != "not tested", finding.summary
        assert finding.support == "supported" or claim in unpublished, finding.summary


def test_the_effect_of_length_is_judged_on_all_three_sizes(make_results):
    """These are the figures in [RE]'s notebook, where the top 1,000 alone point the other way."""
    results = make_results("double-hard-stability")
    for row, figures in {"double-hard-raw": (66.5, 74.1, 70.4), "double-hard-unit": (68.0, 83.5, 64.35)}.items():
        cell = cells_of(results, row)["cosine-gap"]
        cell.value, cell.details["accuracies"] = figures[-1], {str(i): [x] for i, x in enumerate(figures)}
    assert [x.support for (claim, _), x in findings(results).items() if claim == "length-matters"] == ["supported"]


def test_a_verdict_flips_with_its_cells_and_only_for_that_oscar(make_results):
    results = make_results("oscar-1")
    assert findings(results)["less-bias", "OSCaR"].support == "supported"
    cells_of(results, "oscar")["weat2"].value = -0.6
    found = findings(results)
    assert found["less-bias", "OSCaR"].support == "not supported"
    assert "WEAT (2): OSCaR -0.600 against Baseline 0.535, worse by 0.065" in found["less-bias", "OSCaR"].summary
    assert found["less-bias", "OSCaR as released"].support == "supported"


@pytest.mark.parametrize(("value", "support"), [(0.654, "supported"), (0.653, "not supported")])
def test_a_margin_is_the_last_value_that_passes(make_results, value, support):
    results = make_results("oscar-s3")
    cells_of(results, "oscar")["analogy"].value = value
    assert findings(results)["quality", "OSCaR"].support == support


@pytest.mark.parametrize(("value", "support"), [(57.5, "supported"), (57.4, "not supported")])
def test_the_figures_of_wang_et_al_come_from_the_table(make_results, value, support):
    results = make_results("double-hard-2")
    cells_of(results, "double-hard")["top500"].value = value
    finding = findings(results)["wang-not-reached", ""]
    assert (finding.support, f"{value} against 55.5" in finding.summary) == (support, True)


def test_a_gap_leaves_a_claim_untested_unless_another_check_fails(make_results, make_cell):
    results = make_results("oscar-1")
    cells_of(results, "oscar")["weat1"] = make_cell(None)
    del cells_of(results, "oscar-released")["weat1"]
    found = findings(results)
    assert {found[key].support for key in found} == {"not tested"}
    cells_of(results, "oscar")["ect"].value = 0
    assert findings(results)["less-bias", "OSCaR"].support == "not supported"


def test_a_finding_warns_of_other_data_and_of_noise(make_results):
    results = make_results("oscar-s5")

    def cautions(wobble, **fields):
        for place, row in enumerate(results.tables[0].rows):
            cell = row.cells["tpr-gap-rms"]
            replicates = [cell.value + place * wobble * sign for sign in (1, -1) * 50]
            row.cells["tpr-gap-rms"] = cell.model_copy(update={"replicates": replicates, "resampled": "x"} | fields)
        return findings(results)["tpr-gap", "OSCaR"].cautions

    assert cautions(0.001) == ["not the paper's data or budget"]
    assert cautions(0.001, verdict="differs") == []
    assert cautions(0.1) == ["within the noise"]
    assert cautions(0.001, by_seed={"0": 0.1}) == ["one training seed"]
    assert cautions(0.001, by_seed={}, resampled=None) == ["noise not measured"]


def test_a_cell_without_a_published_value_learns_of_other_data_from_those_with_one(make_results):
    results = make_results("double-hard-2", "double-hard-tsne")
    assert "not the paper's data or budget" in findings(results)["maps-stay-apart", ""].cautions
    cells_of(results, "glove")["top100"].verdict = "reproduced"
    assert "not the paper's data or budget" not in findings(results)["maps-stay-apart", ""].cautions
