import pytest

import debiaslab as dl
from small import plan_of


@pytest.fixture
def plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda **keys: plan_of({"extends": "toy", "tables": ["oscar-1", "oscar-2"], **keys})


def labels(plan, table):
    return {row.id: row.label for row in plan.tables[table].table.layout.rows}


def test_a_row_for_each_combination(plan):
    sweep = {"rounds": [1, 2], "class_size": [50, 99]}
    made = plan(methods={"m": {"class": "INLP", "label": "Mine", "sweep": sweep}}, only_rows=["m", "glove-m-2-50"])
    assert list(labels(made, "oscar-1")) == ["m-1-50", "m-1-99", "m-2-50", "m-2-99"]
    assert labels(made, "oscar-2") == {"glove-m-2-50": "Toy Mine, rounds 2, class_size 50"}
    settings = made.jobs["results/mine/methods/glove/m-1-99.safetensors"].settings
    assert (settings["rounds"], settings["class_size"]) == (1, 99)


def test_a_built_in_method_keeps_its_row_and_takes_a_label(plan):
    made = plan(methods={"inlp": {"label": "Null", "sweep": {"rounds": [1]}}}, only_rows=["inlp", "glove-inlp"])
    assert labels(made, "oscar-1") == {"inlp": "Null", "inlp-1": "Null, rounds 1"}
    assert labels(made, "oscar-2")["glove-inlp"] == "Toy Null"


def test_values_that_make_no_name_are_numbered(plan):
    sweep = {"groups": [[["he"], ["she"]], [["man"], ["woman"]]]}
    made = plan(methods={"m": {"class": "LinearProjection", "sweep": sweep}}, only_rows=["m"])
    assert labels(made, "oscar-1") == {"m-no1": "m, 1", "m-no2": "m, 2"}


@pytest.mark.parametrize(
    ("sweep", "focus", "message"),
    [
        ({"round": [1]}, None, "did you mean 'rounds'"),
        ({"rounds": [1, 0]}, None, "methods.m-0: .*rounds"),
        ({"rounds": [1, 1]}, None, "two methods named m-1"),
        (
            {key: [*range(1, 101)] for key in ("rounds", "class_size", "random_state")},
            None,
            "limit of 1,000",
        ),
        ({"rounds": []}, None, "at least 1 item"),
        ({"rounds": [1, 2]}, "m", "focus: .*m-[12]"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_job(plan, sweep, focus, message):
    with pytest.raises(dl.InputError, match=message):
        plan(methods={"m": {"class": "INLP", "sweep": sweep}}, focus=focus)


def test_a_family_has_one_focus(plan):
    rows = plan(tables=["double-hard-1"], focus="gp").tables["double-hard-1"].table.layout.rows
    assert [row.id for row in rows if row.is_focus] == ["gp"]
