"""Methods as scikit-learn uses them."""

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn import config_context
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline, make_union

import debiaslab as dl
from debiaslab.methods import METHODS, method_class
from geometry import seeds

ON_ARRAYS = [dl.LEACE, dl.MeanProjection, dl.SPLINCE, dl.INLP]


def labelled(seed, classes=2, rows=300):
    """Rows with a concept z and an unrelated target y, each along directions of its own."""
    rng = np.random.default_rng(seed)
    z, y = rng.integers(classes, size=rows), rng.integers(2, size=rows)
    X = 5 + rng.normal(size=(rows, 40)) + 4 * np.eye(40)[z] + 4 * np.outer(y, np.eye(40)[-1])
    return X, z, y


def spread_of_means(X, z):
    return np.ptp([X[z == value].mean(axis=0) for value in set(z)], axis=0).max()


@pytest.mark.parametrize("name", METHODS)
def test_every_method_survives_clone(name):
    method = method_class(METHODS[name].class_name)()
    method.dim_ = 3
    copy = clone(method)
    assert (copy.get_params(), hasattr(copy, "dim_")) == (method.get_params(), False)
    assert copy.set_params(**method.get_params()) is copy
    with pytest.raises(dl.InputError, match="unknown"):
        copy.set_params(nonsense=1)


def test_a_setting_that_was_set_counts(toy):
    changed = dl.OSCaR().set_params(component=2).fit_transform(toy)
    assert np.array_equal(changed["nurse"], dl.OSCaR(component=2).fit_transform(toy)["nurse"])


@given(seeds, st.integers(2, 4))
def test_leace_gives_all_classes_one_mean_and_changes_nothing_twice(seed, classes):
    X, z, _ = labelled(seed, classes)
    erased = (method := dl.LEACE()).fit_transform(X, erase=z)
    assert spread_of_means(erased, z) < 1e-9 < 3 < spread_of_means(X, z)
    assert np.allclose(method.transform(erased), erased)


@given(seeds)
def test_leace_erases_where_all_directions_have_one_variance(seed):
    X = np.linalg.qr(np.random.default_rng(seed).normal(size=(500, 2)))[0] * [1, 1.01]
    assert spread_of_means(dl.LEACE().fit_transform(X, erase=X[:, 1] > 0), X[:, 1] > 0) < 1e-9


def test_inlp_says_if_it_has_no_room():
    with pytest.warns(UserWarning, match="changes no row"):
        dl.INLP().fit(np.eye(4), range(4))


def test_leace_on_three_classes_is_its_authors():
    X, z, _ = labelled(0, 3)
    eraser = pytest.importorskip("concept_erasure").LeaceEraser
    theirs = eraser.fit(torch.tensor(X), torch.tensor(np.eye(3)[z]), constrain_cov_trace=False)(torch.tensor(X))
    assert np.allclose(dl.LEACE().fit_transform(X, erase=np.array(list("abc"))[z]), theirs, atol=1e-3)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("method", [dl.LEACE(), dl.INLP(rounds=3)])
def test_in_a_pipeline_the_concept_goes_and_the_target_stays(method, classes):
    X, z, y = labelled(1, classes, rows=1500)
    pipeline = make_pipeline(method, LogisticRegression(max_iter=500))
    erase = {f"{pipeline.steps[0][0]}__erase": z}
    assert cross_val_score(pipeline, X, z, cv=2, params=erase).mean() < 1 / classes + 0.1
    assert cross_val_score(LogisticRegression(), X, z, cv=2).mean() > 0.9
    assert cross_val_score(pipeline, X, y, cv=2, params=erase).mean() > 0.9


@pytest.mark.parametrize("cls", ON_ARRAYS)
@pytest.mark.parametrize("wrap", [clone, make_pipeline, make_union, lambda x: make_column_transformer((x, slice(40)))])
def test_a_pipeline_never_erases_its_task(cls, wrap):
    X, _, y = labelled(0)
    with pytest.raises(dl.InputError, match="`erase`"):
        make_pipeline(wrap(cls()), LogisticRegression()).fit(X, y)


def test_the_concept_can_be_routed():
    X, z, y = labelled(0)
    with config_context(enable_metadata_routing=True):
        routed = make_column_transformer((dl.SPLINCE(), slice(40))).fit_transform(X, y, erase=z, keep=y)
    assert np.array_equal(routed, dl.SPLINCE().fit(X, z, keep=y).transform(X))


@pytest.mark.parametrize("cls", ON_ARRAYS)
def test_columns_are_known_by_name_also_in_a_saved_copy(cls, toy, tmp_path):
    X, z, _ = labelled(0)
    frame = pd.DataFrame(X).add_prefix("x")
    dl.save_method(method := cls().fit(frame, z), tmp_path / "method")
    for fitted in (method, dl.load_method(tmp_path / "method")):
        assert np.allclose(fitted.transform(frame), cls().fit(X, z).transform(X))
        for other in (frame.iloc[:, ::-1], frame.rename(columns={"x3": "age"})):
            with pytest.raises(dl.InputError, match="feature names should match"):
                fitted.transform(other)
    assert method.fit(toy).transform(toy.vectors[:3]).shape == (3, toy.dim)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "form",
    [
        pd.DataFrame, pd.get_dummies, pd.Categorical, torch.tensor, lambda z: np.eye(z.max() + 1)[z],
        lambda z: pd.DataFrame({"z": np.array(list("abc"))[z]}), lambda z: pd.array(z, dtype="Int64"), lambda z: z / 1,
    ],
)  # fmt: skip
def test_labels_in_any_form(form, classes):
    X, z, _ = labelled(0, classes)
    assert np.array_equal(dl.LEACE().fit(X, form(z)).transform(X), dl.LEACE().fit(X, z).transform(X))


def test_many_classes_are_taken_as_text_and_doubted_as_codes(recwarn):
    X, z, _ = labelled(0, 28)
    assert spread_of_means(dl.LEACE().fit_transform(X, erase=z.astype(str)), z) < 1e-9
    assert not recwarn
    with pytest.warns(UserWarning, match="28 classes"):
        dl.LEACE().fit(X, z)


def test_a_grid_search_and_a_saved_copy(tmp_path):
    X, z, y = labelled(2)
    search = GridSearchCV(make_pipeline(dl.INLP(), LogisticRegression()), {"inlp__rounds": [1, 2]}, cv=2)
    fitted = search.fit(X, y, inlp__erase=z).best_estimator_[0]
    assert fitted.rounds_used_ == search.best_params_["inlp__rounds"]
    dl.save_method(fitted, tmp_path / "method")
    assert np.array_equal(dl.load_method(tmp_path / "method").transform(X), fitted.transform(X))


@pytest.mark.parametrize(
    ("X", "z", "message"),
    [
        (np.eye(3), None, "a label for each of its rows"),
        (np.eye(3), [0, 1], "one label for each of 3 rows"),
        (np.eye(3), [1, 1, 1], "only one class"),
        (np.eye(3), [0, 0.5, 1], "must be classes"),
        (np.full((2, 2), np.nan), [0, 1], "NaN"),
        (torch.eye(3, requires_grad=True), [0, 1, 1], "detach"),
        (np.eye(3), torch.ones(3, requires_grad=True), "detach"),
        *((np.eye(3), ["f", "m", gap], "missing for 1 of the 3") for gap in (np.nan, None, pd.NA, "", " ")),
        (np.eye(3), pd.Series([0, 1, None], dtype="category"), "missing"),
        (np.eye(3), pd.get_dummies(["f", "m", None]), "missing"),
        (np.eye(3), [[0, 2], [1, 3], [1, 2]], "one column"),
        (np.eye(100)[:, :6], 20 + np.arange(100) % 35, "35 classes"),
        (np.eye(100), 20 + np.arange(100) % 35, "35 classes"),
        (np.eye(100), [f"id{row}" for row in range(100)], "100 classes"),
    ],
)
def test_bad_arrays(X, z, message):
    with pytest.raises(dl.InputError, match=message):
        dl.LEACE().fit(X, z)


def test_a_result_prints_briefly(toy):
    result = dl.weat(toy, ["he", "him"], ["she", "her", "nobody-at-all"], ["king"], ["queen"])
    assert repr(result) == f"<Score {result.effect_size:.4g}, p_value=0.1667, missing: nobody-at-all>"


@pytest.mark.parametrize("threshold", [0, 1.3])
def test_inlp_stops_once_the_concept_is_gone_and_leaves_the_task(threshold):
    X = np.random.default_rng(0).normal(size=(600, 10))
    concept, task = X[:, 0] > threshold, X[:, 1] > 0
    erased = dl.INLP().fit(X, concept).transform(X)
    scores = [LogisticRegression().fit(erased, labels).decision_function(erased) for labels in (concept, task)]
    assert roc_auc_score(concept, scores[0]) < 0.6
    assert roc_auc_score(task, scores[1]) > 0.95
