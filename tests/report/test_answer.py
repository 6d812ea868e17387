"""The first screen's sentences, on planted cells that give each answer and its opposite."""

import pytest

from debiaslab.report.answer import answer, leading_table
from debiaslab.report.answer.reliability import named_values
from debiaslab.report.comparison import has_failed
from debiaslab.report.figures import draw_overviews
from debiaslab.report.results import Results

LP = {"baseline": (100, 100), "lp": (20, 20)}


def said(results):
    return " ".join(f"{point.finding} {point.numbers}" for point in answer(results))


@pytest.mark.parametrize(
    ("scores", "fate", "manner"),
    [
        ((20, 21), "fails", "acts like LP (20% left, 21% kept)"),
        ((82, 95), "fails", "removes little (82% left, 95% kept)"),
        ((50, 90), "fails", "removes less"),
        ((20, 0), "fails", "keeps no more"),
        ((18, 70), "holds", "is more selective"),
        ((29, 70), "holds, but not beyond the noise", "is not clearly better or worse"),
    ],
)
def test_what_happened_to_oscars_claim(make_results, plant, scores, fate, manner):
    text = said(plant(make_results("left-and-kept"), LP | {"oscar": scores, "oscar-released": scores}))
    assert f"keep more. Here that {fate}." in text
    assert text.count(manner) == 2


def test_each_form_of_oscar_answers_for_itself_on_unseen_words(make_results, plant):
    results = plant(make_results("left-and-kept"), LP | {"oscar": (18, 70), "oscar-released": (20, 20)})
    results.tables[0].row("oscar-released").cells["kept"].value = 99
    assert "fails as released and holds as printed" in said(results)


@pytest.mark.parametrize(("fresh", "fate"), [(55, "holds"), (60, "holds, but not beyond the noise"), (70, "fails")])
def test_double_hard_is_judged_on_words_that_did_not_choose_its_component(make_results, make_cell, fresh, fate):
    results = make_results("double-hard-2", "double-hard-held-out")
    for row, value in zip(results.tables[1].rows, (100, 63, fresh), strict=True):
        row.cells["next1000"] = make_cell(value, share_of=2000)
    assert f"(HD). Here, on other vectors than its own, that {fate}." in said(results)
    assert f"{fresh}% (HD: 63%) of fresh words" in said(results)
    assert "its own, that is not tested" in said(make_results("double-hard-2"))


@pytest.mark.parametrize(
    ("hd", "inlp", "expected"),
    [
        ((20, 50), (30, 90), "and keeps 90%. INLP is clearly ahead."),
        ((20, 90), (30, 60), "HD is clearly ahead."),
        ((20, 80), (30, 91), "INLP leaves 30% of the stereotype and keeps 91%."),
        ((20, 50), (60, 100), "HD leaves 20% of the stereotype and keeps 50%."),
        ((20, 28), (30, 30), "much less valid gender, on unseen words."),
    ],
)
def test_which_methods_are_selective_and_a_tie_has_no_winner(make_results, plant, hd, inlp, expected):
    results = plant(make_results("left-and-kept"), LP | {"hd": hd, "inlp": inlp, "placebo": (0, 99)})
    assert said(results).strip().endswith(expected)


def test_a_finding_of_selectivity_needs_both_pairs_of_lists(make_results, plant):
    results = plant(make_results("left-and-kept"), LP | {"oscar": (20, 90), "oscar-released": (20, 90)})
    _, lp, printed, released = results.tables[0].rows
    printed.cells.update({column: cell for column, cell in lp.cells.items() if column.endswith("other")})
    assert "holds as released and fails as printed" in said(results)
    assert "OSCaR as printed does so on one pair of lists, but not on the second." in said(results)
    released.cells = {column: cell for column, cell in released.cells.items() if not column.endswith("other")}
    assert "No method is shown" in said(results) and "holds" not in said(results)


def test_a_lead_that_rests_on_spared_words_says_so(make_results, plant):
    results = plant(make_results("left-and-kept"), LP | {"hd": (20, 50)})
    rows = results.tables[0].rows
    rows[2].cells.update({column: cell for column, cell in rows[1].cells.items() if "-" in column})
    assert "HD does so only on words that were listed or fitted on" in said(results)


def test_the_best_method_is_given_with_its_cost(make_results, plant):
    results = plant(make_results("left-and-kept", "oscar-s3"), LP | {"hd": (20, 50), "inlp": (30, 90)})
    assert "analogy" not in said(results)
    results.tables[1].row("inlp").cells["analogy"].value = 0.31
    assert "keeps 90%, but cuts analogies from 67% to 31%" in said(results)


def test_vectors_that_were_debiased_elsewhere_are_shown_on_all_words_and_win_nothing(make_results, plant, make_cell):
    results = plant(make_results("left-and-kept"), LP | {"hd": (20, 90)})
    cells = results.tables[0].row("hd").cells
    cells.update({column: make_cell(None) for column in cells if column.endswith("unseen")})
    assert "No method is shown" in said(results)
    shown = leading_table(results).row("hd").cells["kept-unseen"]
    assert shown.value == 90 and shown.caveats


def test_the_focus_is_set_against_its_rivals(make_results, plant):
    results = plant(make_results("left-and-kept"), LP | {"hd": (50, 50)})
    results.tables[0].plain = results.tables[0].row("hd").is_focus = True
    assert said(results).startswith(
        "HD leaves 50% of the stereotype and keeps 50%. It leaves less than Baseline. It leaves more than LP. "
        "It keeps more than LP. It keeps less than Baseline."
    )


def test_each_published_value_is_counted_once_in_one_of_four_states(make_results):
    results = make_results("oscar-1", "oscar-pronouns", "oscar-plane")
    assert "None of the 20 published values can be compared" in said(results)
    table, variants, _ = results.tables
    for row, column, verdict in [
        (table.row("baseline"), "weat1", "differs"),
        (table.row("baseline"), "weat2", "differs"),
        (variants.rows[0], "weat2", "reproduced"),
        (table.row("oscar"), "weat1", "differs"),
        (table.row("oscar-released"), "weat1", "reproduced"),
        (table.row("oscar"), "weat2", "differs"),
        (table.row("oscar-released"), "weat2", "differs"),
    ]:
        row.cells[column].verdict = verdict
    table.rows.remove(table.row("hd"))
    results.left_out = {"oscar-s5": "the study has no biographies"}
    assert "1 of 25 reproduced, 1 explained by a variant, and 2 different. The other 21 cannot" in said(results)
    assert [point.numbers[:5] for point in named_values(results)] == ["0.235", "0.535", "1.768"]


def test_the_authors_words_are_named_only_if_the_result_needs_them(make_results):
    results = make_results("oscar-words")
    theirs, printed, *_ = (row.cells["weat1"] for row in results.tables[0].rows)
    theirs.verdict, printed.verdict = "reproduced", "differs"
    assert "ten unprinted words" in said(results) and "not shown to cause" in said(results)
    printed.verdict = "reproduced"
    assert "unprinted" not in said(results)


def models(results, with_noise, column, biases, seeds):
    for row in results.tables[0].rows:
        row.cells[column].value = biases.get(row.method, 60)
        row.cells = {name: with_noise(cell, 2, seeds) for name, cell in row.cells.items()}
        for cell in row.cells.values():
            cell.dev_accuracy = 0.6 if row.method == "hd" else 0.8
    return results


def test_in_nli_a_failed_model_is_a_finding_and_one_seed_decides_nothing(make_results, with_noise):
    biases = {"lp": 10, "hd": 0, "inlp": 90}
    text = said(models(make_results("nli-gap"), with_noise, "skew", biases, seeds=3))
    assert "beyond the noise. Its skew goes from 60 to 10 points after LP. What it keeps goes along: valid" in text
    assert "Failed to train, by accuracy: GloVe HD (60%) and RoBERTa HD (60%)." in text
    text = said(models(make_results("nli-gap"), with_noise, "skew", biases, seeds=1))
    assert "less biased" not in text and "trained once" in text


def test_an_edit_that_ruins_a_model_wins_nothing_even_without_a_corpus(make_results, with_noise):
    results = models(make_results("nli-gap"), with_noise, "stereotype-gap", {"lp": 10, "hd": 0}, seeds=3)
    table = results.tables[0]
    table.id = "edited"
    table.rows = table.rows[:4]
    table.column("net-contradict").ruin = (0.5, 0)
    for *_, cell in table.finished():
        cell.dev_accuracy = None
    assert "points after LP and HD." in said(results)
    table.row("glove-hd").cells["net-contradict"].value = 20
    assert "points after LP." in said(results) and "Ruined by the edit: GloVe HD." in said(results)
    assert draw_overviews(results)["trade-off"].png


@pytest.mark.parametrize(("table_id", "is_ruined"), [("edited", True), ("nli-gap", False)])
def test_a_report_of_version_2_is_judged_as_it_was(make_results, table_id, is_ruined):
    stored = make_results("nli-gap").model_dump(exclude={"findings"}) | {"format_version": 2}
    [table] = stored["tables"]
    table["id"] = table_id
    table["columns"] = [
        {key: x[key] for key in ("id", "label", "digits", "better", "magnitude")} for x in table["columns"]
    ]
    for row in table["rows"]:
        for column, cell in row["cells"].items():
            measure = (
                {"measure": "probe", "probe": column.removeprefix("net-")}
                if "net" in column
                else {"measure": "paired-gap"}
            )
            cell |= {"dev_accuracy": None, "settings": measure}
    table["rows"][2]["cells"]["net-contradict"]["value"] = 1
    [opened] = Results.model_validate(stored).tables
    assert has_failed(opened, opened.rows[2]) == is_ruined
    assert [opened.column(name).shows for name in ("skew", "net-neutral")] == ["bias", "bias"]


def test_a_study_of_other_tables_is_set_against_its_baseline(make_results, with_noise):
    results = make_results("double-hard-1")
    results.tables[0].rows = results.tables[0].rows[::7]
    for row in results.tables[0].rows:
        row.cells = {name: with_noise(cell) for name, cell in row.cells.items()}
    assert "clearly improves 3 of 3 scores, and worsens 0" in said(results)
    assert "from 1.08 to 0.59." in said(results)
