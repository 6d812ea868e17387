import pytest

from debiaslab.report.claims.findings import judge, undecided
from debiaslab.report.claims.statements import CLAIMS


def findings(results):
    """Cells that the test has given no noise are taken to have almost none."""
    results = results.model_copy(deep=True)
    for cell in (cell for table in results.tables for row in table.rows for cell in row.cells.values()):
        if cell.value is not None and not (cell.draws or cell.replicates):
            cell.k_means_draws = [cell.value - 1e-7, cell.value + 1e-7]
    return as_they_are(results)


def as_they_are(results):
    return {
        (finding.claim.topic, subject): finding.deciding(subject)
        for finding in (judge(claim, results) for claims in CLAIMS.values() for claim in claims)
        for subject in finding.outcomes
    }


def cells_of(results, row_id):
    return next(row.cells for row in results.tables[0].rows if row.id == row_id)


def test_the_papers_own_numbers_support_their_claims(make_results):
    unpublished = {"coreference", "the k-means seed", "vector length", "t-SNE maps", "the skew"}
    unpublished |= {"the stereotype gap", "the second component"}  # the last is a whole number, with no such noise
    unpublished |= {"OSCaR's selectivity", "the frequency component"}
    results = make_results()
    placebo = next(row for table in results.tables for row in table.rows if row.id == "glove-placebo")
    placebo.cells["net-neutral"].value = 32.1  # the baseline's
    for (claim, _), finding in findings(results).items():
        assert finding.support != "not tested", finding
        assert finding.support == "holds" or claim in unpublished, finding


def test_the_effect_of_length_is_judged_on_all_three_sizes(make_results):
    """These are the figures in [RE]'s notebook, where the top 1,000 alone point the other way."""
    results = make_results("double-hard-stability")
    for row, figures in {"double-hard-raw": (66.5, 74.1, 70.4), "double-hard-unit": (68.0, 83.5, 64.35)}.items():
        cell = cells_of(results, row)["cosine-gap"]
        cell.value, cell.details["accuracies"] = (
            figures[-1],
            {str(i): [x - 0.01, x + 0.01] for i, x in enumerate(figures)},
        )
    assert [x.support for (claim, _), x in findings(results).items() if claim == "vector length"] == ["holds"]


def test_a_verdict_flips_with_its_cells_and_only_for_that_oscar(make_results):
    results = make_results("oscar-1")
    assert findings(results)["better WEAT and ECT", "as printed"].support == "holds"
    cells_of(results, "oscar")["weat2"].value = -0.8
    found = findings(results)
    assert found["better WEAT and ECT", "as printed"].support == "fails"
    assert found["better WEAT and ECT", "as printed"].numbers == "WEAT, work: -0.800 against 0.535 for Baseline"
    assert found["better WEAT and ECT", "as released"].support == "holds"


@pytest.mark.parametrize(("value", "support"), [(0.655, "holds"), (0.654, "undecided"), (0.653, "fails")])
def test_a_margin_moves_the_threshold_and_each_method_answers_for_itself(make_results, value, support):
    results = make_results("oscar-s3")
    cells_of(results, "oscar")["analogy"].value = value
    assert findings(results)["little loss of quality", "OSCaR as printed"].support == support
    cells_of(results, "inlp")["analogy"].value = 0
    assert [findings(results)["little loss of quality", name].support for name in ("OSCaR as printed", "INLP")] == [
        support,
        "fails",
    ]


@pytest.mark.parametrize(("value", "support"), [(57.6, "holds"), (57.4, "fails")])
def test_the_figures_of_wang_et_al_come_from_the_table(make_results, value, support):
    results = make_results("double-hard-2")
    cells_of(results, "double-hard")["top500"].value = value
    finding = findings(results)["the figures of Wang et al.", ""]
    assert finding.support == support
    assert (finding.numbers == f"Top 500: {value} against 55.5") == (support == "fails")


def test_a_gap_leaves_a_claim_untested_unless_another_check_fails(make_results, make_cell):
    results = make_results("oscar-1")
    cells_of(results, "oscar")["weat1"] = make_cell(None)
    del cells_of(results, "oscar-released")["weat1"]
    found = findings(results)
    assert {found[key].support for key in found} == {"not tested"}
    cells_of(results, "oscar")["ect"].value = 0
    assert findings(results)["better WEAT and ECT", "as printed"].support == "fails"


def test_a_finding_is_undecided_unless_it_is_beyond_the_noise(make_results):
    results = make_results("oscar-s5")

    def found(wobble, **fields):
        for place, row in enumerate(results.tables[0].rows):
            cell = row.cells["tpr-gap-rms"]
            replicates = [cell.value + place * wobble * sign for sign in (1, -1) * 50]
            row.cells["tpr-gap-rms"] = cell.model_copy(update={"replicates": replicates, "resampled": "x"} | fields)
        finding = as_they_are(results)["the profession classifier", "as printed"]
        return finding.support, finding.doubt

    assert found(0.001) == ("holds", "")
    assert found(0.1) == ("undecided", "within the noise")
    assert found(0.001, by_seed={"0": 0.1}) == ("undecided", "one training seed")
    assert found(0.001, by_seed={}, resampled=None) == ("undecided", "noise not measured")
    assert found(0, k_means_draws=[0.1, 0.1], replicates=[]) == ("undecided", "noise not measured")
    assert found(0.001, k_means_draws=[0.1, 0.2], items=1, resampled="x") == ("undecided", "noise not measured")


def test_a_failure_within_the_noise_refutes_nothing_and_is_no_missing_test(make_results, with_noise):
    results = make_results("oscar-2")
    cells = cells_of(results, "glove-oscar")
    cells["dev"].value = 84
    assert findings(results)["little loss of accuracy", "as printed"].support == "fails"
    cells["dev"] = with_noise(cells["dev"], 2)
    assert findings(results)["little loss of accuracy", "as printed"].support == "undecided"
    del cells["test"]
    assert findings(results)["little loss of accuracy", "as printed"].doubt == "within the noise"


def test_a_method_must_beat_the_placebo_too(make_results):
    results = make_results("nli-gap")
    cells_of(results, "glove-lp")["skew"].value = -20
    assert findings(results)["the skew", "LP"].support == "holds"
    cells_of(results, "glove-placebo")["skew"].value = -1
    assert findings(results)["the skew", "LP"].support == "fails"


@pytest.mark.parametrize(("stand_in", "support"), [(50, "holds"), (99, "fails")])
def test_a_model_that_failed_to_train_is_no_rival_and_wins_nothing(make_results, stand_in, support):
    results = make_results("oscar-4", "nli-gap")
    for row in (row for table in results.tables for row in table.rows):
        for cell in row.cells.values():
            cell.dev_accuracy = 0.67 if row.id == "glove-hd" else 0.77
            cell.value = {"glove-hd": 100, "glove-hd-lengths": stand_in}.get(row.id, cell.value)
    next(row for row in results.tables[1].rows if row.id == "glove-hd").cells["skew"].value = 0
    found = findings(results)
    assert found["more valid inferences", "as printed"].support == support
    assert found["the skew", "HD"].support == "undecided"
    assert found["the skew", "HD"].doubt == "failed to train"


@pytest.mark.parametrize(("stand_in", "support"), [(50, "holds"), (99, "fails")])
def test_roberta_has_its_own_stand_in_for_hard_debias(make_results, stand_in, support):
    results = make_results("oscar-2", "nli-gap")
    for row in (row for table in results.tables for row in table.rows):
        for cell in row.cells.values():
            cell.dev_accuracy = 0.34 if row.id == "roberta-hd" else 0.82
            cell.value = {"roberta-oscar": 80, "roberta-hd": 100, "roberta-hd-lengths": stand_in}.get(row.id, 50)
    assert findings(results)["RoBERTa's neutrality", "as printed"].support == support


def test_scores_too_low_to_show_a_gap_support_nothing(make_results):
    results = make_results("coref")
    for column in ("type1-diff", "type2-diff"):
        cells_of(results, "double-hard")[column].value = 1
    assert findings(results)["coreference", ""].support == "holds"
    cells_of(results, "glove")["type1-diff"].cannot_tell = "too low"
    assert findings(results)["coreference", ""].support == "undecided"


@pytest.mark.parametrize(("wobble", "support"), [(1, "no effect"), (8, "undecided")])
def test_an_interval_within_the_margin_is_no_effect(make_results, plant, wobble, support):
    results = plant(make_results("left-and-kept"), {"lp": (20, 20), "oscar": (19, 21)}, wobble)
    assert as_they_are(results)["OSCaR's selectivity", "as printed"].support == support


def test_a_lead_on_the_words_that_fitted_the_winner_decides_nothing(make_results):
    results = make_results("double-hard-2")
    assert findings(results)["Double-Hard against GN-GloVe", ""].support == "holds"
    cells_of(results, "double-hard")["top100"].words_in_fit = (200, 200)
    assert findings(results)["Double-Hard against GN-GloVe", ""].doubt == "fitted on the test words"


def test_our_numbers_decide_what_short_lists_cannot_but_a_slight_lead_is_none(make_results):
    results = make_results("oscar-1")
    for place, row in enumerate(results.tables[0].rows):
        for cell in row.cells.values():
            cell.replicates = [cell.value + place * sign for sign in (1, -1) * 50]
            cell.resampled, cell.items = "x", 8
    cells_of(results, "oscar")["weat1"].value = 1.7
    finding = judge(CLAIMS["OSCaR (Dev et al.)"][1], results)
    assert finding.in_numbers == (
        "Holds as released (WEAT, jobs: 0.235 against 1.768 for Baseline); "
        "fails as printed (WEAT, jobs: 1.700 against 1.768 for Baseline, a lead under 0.2)."
    )
    assert finding.beyond_the_noise == "The word lists are too short to say."


def test_claims_that_neither_column_decides_share_one_sentence(make_results, with_noise):
    results = make_results("oscar-2")
    for row in results.tables[0].rows:
        row.cells = {x: with_noise(cell, seeds=1 if row.family == "roberta" else 3) for x, cell in row.cells.items()}
    claims = {claim.topic: claim for claim in CLAIMS["OSCaR (Dev et al.)"]}
    topics = ("little loss of accuracy", "RoBERTa's accuracy", "RoBERTa's neutrality", "WEAT*")
    assert undecided([judge(claims[topic], results) for topic in topics]) == (
        "This run cannot decide the claims on RoBERTa's accuracy and RoBERTa's neutrality (one training seed); "
        "WEAT* (not tested)."
    )
