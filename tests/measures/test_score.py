"""The one result type, and the cell that stores it."""

import copy
import pickle

import pytest

import debiaslab as dl
from debiaslab.cells.cell import Cell
from debiaslab.cells.pooling import pooled
from debiaslab.cells.registry import MEASURES

LISTS = dict(zip("XYAB", map(dl.printed, ("group-a", "group-b", "weat2-a", "weat2-b")), strict=True))


def test_a_score_has_its_details_as_attributes_and_can_be_copied(toy):
    score = dl.weat(toy, **LISTS, bootstrap=50)
    for each in (copy.deepcopy(score), pickle.loads(pickle.dumps(score))):
        assert (each.effect_size, each.p_value, each.interval) == (score.value, score.p_value, score.interval)
    assert not hasattr(score, "purity")
    assert "p_value=" in repr(score) and len(repr(score)) < 100


def test_the_mean_over_seeds_keeps_what_any_seed_cannot_tell():
    mean = pooled([dl.Score(1, dev_accuracy=0.5), dl.Score(3, dev_accuracy=0.7, cannot_tell="too low")])
    assert (mean.value, mean.dev_accuracy, mean.cannot_tell) == (2, pytest.approx(0.6), "too low")


def test_a_table_gets_the_librarys_number_and_records_its_conventions(toy):
    score = MEASURES["weat"].score({"embedding": toy, "bootstrap": 9, "random_state": 0}, LISTS | {"statistic": "p"})
    assert (score.value, score.interval) == (dl.weat(toy, **LISTS).p_value, None)
    assert score.settings.items() >= {"match": "exact", "ddof": 1, "statistic": "p"}.items()


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"statistic": "D"}, "unknown statistic"), ({"bootstrap": 5}, "bootstrap"), ({"top": 5}, "top")],
)
def test_a_tables_wrong_setting_is_refused_before_anything_runs(settings, message):
    with pytest.raises(dl.InputError, match=message):
        MEASURES["weat"].check(LISTS | settings)


@pytest.mark.parametrize(
    ("settings", "details", "fields"),
    [
        ({"measure": "weat"}, {"shortest_list": 7, "words_in_fit": [2, 30]}, {"items": 7, "bounds": (-2, 2)}),
        ({"measure": "held-out"}, {"splits": 40, "shortest_list": 1}, {"splits": 40, "items": None}),
        ({"measure": "clustering", "top": 100}, {"draws": [50, 60]}, {"k_means_draws": [50, 60], "share_of": 200}),
        ({"measure": "probe"}, {"items": 158, "dev": 0.8}, {"items": 158, "dev_accuracy": 0.8}),
    ],
)
def test_a_cell_of_version_1_gains_the_typed_fields(settings, details, fields):
    stored = dict.fromkeys(["study", "table", "row", "column", "job"], "x") | {"verdict": "not comparable"}
    stored |= dict.fromkeys(["value", "published", "also_published", "tolerance", "reason"])
    stored |= {"missing_words": [], "inputs": {}, "data": [], "budget": [], "settings": settings, "details": details}
    cell = Cell.model_validate(stored | {"format_version": 1})
    assert cell.model_dump(include={*fields, "details"}) == fields | {"details": details}
