import random

import pytest

from debiaslab.report.comparison import best_rows, lead
from debiaslab.report.tables.table_files import write_table


@pytest.fixture
def contest(make_table, make_cell):
    """Build a table whose first column has one leading row, with noise that is mostly shared between rows."""

    def build(table_id, leader, *, ahead=1.0, own_noise=0.1, seeds=None):
        table, draw = make_table(table_id), random.Random(0)
        shared = [draw.gauss(0, 5) for _ in range(200)]
        for row in table.rows:
            value = 50 + (ahead if row.id == leader else 0)
            by_seed = {str(seed): 50 + (by if row.id == leader else 0) for seed, by in enumerate(seeds or [])}
            replicates = [value + noise + draw.gauss(0, own_noise) for noise in shared]
            row.cells[table.columns[0].id] = make_cell(value, replicates=replicates, resampled="x", by_seed=by_seed)
        return table

    return build


def best(table):
    return best_rows(table, table.columns[0])


def test_pairing_finds_a_lead_that_is_smaller_than_each_cells_own_noise(contest, tmp_path):
    table = contest("oscar-3", "hd")
    assert best(table) == {"hd"}
    write_table(table, tmp_path / "table")
    assert "| HD | **51.000**" in (tmp_path / "table.md").read_text()


@pytest.mark.parametrize(("fitted", "winners"), [(15, {"hd"}), (16, set())])
def test_a_score_on_words_that_mostly_fitted_the_method_wins_nothing(contest, fitted, winners):
    table = contest("oscar-3", "hd")
    table.rows[2].cells["weat-star1"].words_in_fit = (fitted, 30)
    assert best(table) == winners


def test_a_lead_within_the_paired_noise_is_not_marked(contest):
    assert best(contest("oscar-3", "hd", own_noise=2)) == set()


@pytest.mark.parametrize(("value", "is_real"), [(45.8, False), (45.4, True)])
def test_a_lead_in_k_means_must_pass_the_noise_of_a_share_of_its_words(make_cell, value, is_real):
    """Two shares near a half, of 1,000 words each, differ by up to 1.96 × √(2 × 0.25 / 1000), or 4.4 points."""
    ours, theirs = (make_cell(x, share_of=1000, k_means_draws=[x - 0.01, x + 0.01] * 5) for x in (value, 50))
    assert lead(ours, theirs, "lower").is_real == is_real


def test_vectors_from_one_training_compete_but_not_those_from_two(contest):
    table = contest("oscar-3", "hd")
    for row in table.rows:
        row.cells["weat-star1"].settings = {"trained_from_text": {"gender_neutral": False}}
    assert best(table) == {"hd"}
    table.rows[1].cells["weat-star1"].settings = {"trained_from_text": {"gender_neutral": True}}
    assert best(table) == set()


def test_the_baseline_neither_wins_nor_blocks(contest):
    assert best(contest("oscar-3", "baseline")) == set()
    table = contest("oscar-3", "hd")
    table.rows[0].cells["weat-star1"].value = 99
    assert best(table) == {"hd"}


def test_nearer_zero_wins_whatever_the_sign(contest):
    table = contest("oscar-1", "hd", ahead=-1)
    cell = table.rows[1].cells["weat1"]
    cell.value, cell.replicates = -cell.value, [-value for value in cell.replicates]
    assert lead(table.rows[2].cells["weat1"], cell, "zero").is_real


@pytest.mark.parametrize(("table", "row", "ahead"), [("left-and-kept", "double-hard", -1), ("oscar-2", "glove-hd", 1)])
def test_a_score_of_bias_has_no_winner_since_removing_everything_would_win(contest, table, row, ahead):
    assert best(contest(table, row, ahead=ahead)) == set()


@pytest.mark.parametrize("resampled", [None, "other words"])
def test_draws_of_other_items_are_not_paired(contest, resampled):
    table = contest("oscar-3", "hd")
    table.rows[1].cells["weat-star1"].resampled = resampled
    assert best(table) == set()


def test_a_rival_that_has_not_run_blocks_but_an_undefined_one_does_not(contest, make_cell):
    table = contest("oscar-3", "hd")
    table.rows[1].cells["weat-star1"] = make_cell(None)
    assert best(table) == {"hd"}
    table.rows[1].cells.clear()
    assert best(table) == set()


@pytest.mark.parametrize(
    ("leads", "marked"), [([0.9, 1.0, 1.1], {"glove-hd"}), ([1.0], set()), ([0.2, 1.0, 1.8], set())]
)
def test_a_trained_cell_must_also_lead_over_several_seeds(contest, leads, marked):
    assert best(contest("oscar-4", "glove-hd", seeds=leads)) == marked


def test_roberta_does_not_compete_with_static_vectors(contest):
    table = contest("oscar-4", "glove-hd")
    table.rows[6:] = contest("oscar-4", "roberta-lp", ahead=20).rows[6:]
    assert best(table) == {"glove-hd", "roberta-lp"}


def test_the_placebo_must_be_beaten_and_never_wins(contest):
    table = contest("oscar-3", "hd")
    table.rows[2].role = "control"
    assert best(table) == set()
    table = contest("oscar-3", "hd")
    table.rows[1].role = "control"
    assert best(table) == {"hd"}
    table.rows[1].cells = table.rows[2].cells
    assert best(table) == set()


def test_a_model_that_failed_to_train_does_not_win(contest):
    table = contest("oscar-4", "glove-hd")
    for row in table.rows:
        row.cells["net-entail"].dev_accuracy = 0.6 if row.id == "glove-hd" else 0.8
    assert best(table) == set()
