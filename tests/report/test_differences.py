"""Is the focus better than the other rows? And what moved between two reports?"""

import json

import numpy as np
import pytest
from scipy import stats

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.measures import noise
from debiaslab.report.comparison import lead
from debiaslab.report.differences import differences
from debiaslab.report.document import write_report
from debiaslab.report.tables.layout import lay_out

TRIALS = 300


def test_p_for_one_source_is_students():
    values = [0.3, 1.2, 0.9, 2.0]
    assert noise.p_value(np.mean(values), [noise.over_seeds(values)]) == pytest.approx(
        stats.ttest_1samp(values, 0).pvalue
    )


def marks(table):
    return [
        entry.mark
        for section in lay_out(table).sections
        for line in section
        for entry in line
        if entry.cell and entry.mark
    ]


def focused(table, rows):
    table.rows = table.rows[:rows]
    table.rows[1].is_focus = True
    return table


def rates(table, fill):
    """How often any cell is marked, and how often one would be without the correction."""
    marked, uncorrected = [], []
    for trial in range(TRIALS):
        fill(np.random.default_rng(trial))
        found = differences(table)
        assert all(x.p_value is not None for x in found)
        marked.append(any(x.finding for x in found))
        uncorrected.append(any(x.lead.interval[0] > 0 or x.lead.interval[1] < 0 for x in found))
    print(f"marked {np.mean(marked):.1%}, uncorrected {np.mean(uncorrected):.1%}")
    return np.mean(marked), np.mean(uncorrected)


def test_trained_rows_with_no_true_difference_are_seldom_marked(make_table, make_cell):
    table = focused(make_table("oscar-4"), 4)

    def fill(rng, ahead=0):
        for row in table.rows:
            for column in table.columns:
                values = 50 + ahead * row.is_focus + rng.normal(size=5)
                row.cells[column.id] = make_cell(values.mean(), by_seed=dict(zip("01234", values, strict=True)))

    marked, uncorrected = rates(table, fill)
    assert marked <= 0.05 < 0.1 < uncorrected
    fill(np.random.default_rng(0), ahead=-10)
    assert set(marks(table)) == {"‡"}
    assert len(marks(table)) == 12


@pytest.mark.parametrize("size", [8, *(pytest.param(size, marks=pytest.mark.slow) for size in (3, 30))])
def test_weat_rows_with_no_true_difference_are_seldom_marked(make_table, make_cell, size):
    """Each row moves every word at random, so over all possible words no row is less biased."""
    table = focused(make_table("oscar-1"), 4)
    table.columns = table.columns[:1]
    lists = {name: [f"{name}{number}" for number in range(size)] for name in "XYAB"}
    words, sides = np.ravel(list(lists.values())).tolist(), np.repeat([1, -1, 1, -1], size)[:, None]

    def fill(rng):
        vectors = rng.normal(size=(4 * size, 10)) + sides * np.eye(10)[0] * 1.5
        for row in table.rows:
            moved = dl.Embedding(words, vectors + 0.3 * rng.normal(size=vectors.shape))
            result = dl.weat(moved, *lists.values(), bootstrap=100, permutations=1)
            replicates = [None if np.isnan(x) else x for x in result.replicates]
            row.cells["weat1"] = make_cell(result.effect_size, replicates=replicates, resampled="x", items=size)

    assert rates(table, fill)[0] <= 0.05


def test_one_seed_is_never_marked(make_table, with_noise):
    table = focused(make_table("oscar-4"), 2)
    for seeds, marked in ((3, 4), (1, 0)):
        for row in table.rows:
            row.cells = {name: with_noise(cell, seeds=seeds) for name, cell in row.cells.items()}
        assert len(marks(table)) == marked


def test_the_seeds_of_k_means_alone_mark_nothing(make_table):
    table = focused(make_table("double-hard-2"), 8)
    for row, _, cell in table.finished():
        cell.value, cell.share_of = 70 + row.is_focus, 200
        cell.k_means_draws = [cell.value - 1e-3, cell.value, cell.value + 1e-3]
    assert differences(table) and not marks(table)


@pytest.mark.parametrize("size", [3, 8])
@pytest.mark.parametrize("biases", [(1.5, 1.5), (0.0, 1.5), (0.3, -0.3), (0.0, 0.0)])
def test_the_interval_of_a_lead_in_weat_covers_it_and_stays_in_its_range(make_cell, size, biases):
    """Two rows share each word's own noise. The truth is their effect sizes on the whole population of words."""
    rng, covered = np.random.default_rng(0), []

    def effect_sizes(x, y):
        return (x.mean(axis=-1) - y.mean(axis=-1)) / np.concatenate([x, y], axis=-1).std(axis=-1)

    truths = [2 * bias / np.hypot(bias, np.hypot(1, 0.3)) for bias in biases]
    for _ in range(TRIALS):
        shared, drawn, cells = rng.normal(size=(2, size)), rng.integers(size, size=(2, 60, size)), []
        for bias in biases:
            x, y = shared + 0.3 * rng.normal(size=(2, size)) + [[bias], [-bias]]
            replicates = effect_sizes(x[drawn[0]], y[drawn[1]]).tolist()
            cells.append(
                make_cell(effect_sizes(x, y), replicates=replicates, resampled="x", items=size, bounds=(-2, 2))
            )
        low, high = lead(*cells, "zero").interval
        assert -2 <= low <= high <= 2
        covered.append(low <= abs(truths[1]) - abs(truths[0]) <= high)
    print(f"covered {np.mean(covered):.1%}")
    assert np.mean(covered) >= (0.93 if size > 3 else 0.9)  # a bootstrap of three words has little to go on


def test_near_twins_on_either_side_of_zero_have_a_narrow_interval(make_cell):
    shared, own = np.random.default_rng(0).normal(size=(2, 200))
    first = make_cell(0.01, replicates=list(0.01 + shared), resampled="x")
    second = make_cell(-0.01, replicates=list(-0.01 + shared + 0.01 * own), resampled="x")
    assert lead(first, second, "zero").lies_within(0.05)


def test_a_plain_report_has_no_verdict_but_keeps_its_warnings(make_results, make_plain, tmp_path):
    results = make_results("oscar-2", "oscar-4")
    for table in results.tables:
        make_plain(table).rows[1].is_focus = True
    cell = results.tables[0].rows[0].cells["dev"]
    cell.budget = ["reduced: 5,000 pairs"]
    write_report(results, tmp_path, with_tables=True)
    for name in ("report.md", "tables.tex", "tables/oscar-2.tex", "tables/oscar-2.csv"):
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert not any(word in text for word in ("comparable", "published", "Paper", "supported"))
        assert "reduced" in text.lower()
    assert "5,000 pairs" in (tmp_path / "tables/oscar-2.tex").read_text()


def test_compare_names_the_cell_that_moved_and_what_differs(make_results, tmp_path, capsys):
    results = make_results("oscar-1")
    (tmp_path / "a.json").write_text(results.model_dump_json())
    cells = results.tables[0].rows[1].cells
    cells["weat1"].value, cells["weat1"].settings = 0.5, {"seed": 0, "method": {"rounds": 2}}
    cells["weat2"].inputs, cells["weat2"].value = {"vectors.txt": "cd" * 32}, cells["weat2"].value + 1e-9
    del cells["ect"]
    (tmp_path / "cells.json").write_text(results.model_dump_json())
    main(["compare", str(tmp_path / "a.json"), str(tmp_path), "--json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["moved"], found["only_in_first"]) == ({"oscar-1/lp/weat1": [0.618, 0.5]}, ["oscar-1/lp/ect"])
    assert [(x["name"], x["second"], x["cells"]) for x in found["causes"]] == [
        ("method.rounds", "2", ["oscar-1/lp/weat1"]),
        ("SHA-256 of vectors.txt", "cd" * 6, ["oscar-1/lp/weat2"]),
    ]
    frame = dl.read_cells(tmp_path).set_index(["row", "column"])
    assert (frame.loc[("lp", "weat1"), "value"], frame.loc[("lp", "ect"), "verdict"]) == (0.5, "not run")
