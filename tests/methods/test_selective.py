"""On planted words that lean equally far, and differ only in whether they have a counterpart on the other side."""

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.measures.circularity import words_in_fit
from debiaslab.methods import selective

DIM = 48
GENDER = np.eye(DIM)[0]


def numbered(stem, numbers):
    return [f"{stem}{chr(97 + number // 26)}{chr(97 + number % 26)}" for number in numbers]


HIM, HER = numbered("him", range(8)), numbered("her", range(8))
KINGS, QUEENS, JOBS = numbered("king", range(70)), numbered("queen", range(70)), numbered("job", range(150))
SETTINGS = {"protected": HIM + HER + KINGS[:30] + QUEENS[:30], "concept": JOBS[:10]}


@pytest.fixture(scope="module")
def planted():
    rng = np.random.default_rng(0)

    def meaning():
        return np.append(0, rng.normal(0, DIM**-0.5, DIM - 1))

    vectors = {}
    for pair in [("he", "she"), *zip(HIM + KINGS, HER + QUEENS, strict=True)]:
        shared = meaning()
        lean = rng.uniform(0.4, 0.7)
        vectors |= {
            word: shared + side * lean * GENDER + meaning() / 4 for word, side in zip(pair, (1, -1), strict=True)
        }
    vectors |= {word: meaning() + rng.choice([-1, 1]) * rng.uniform(0.4, 0.7) * GENDER for word in JOBS}
    for stem in "abc":
        vectors |= {word: meaning() + rng.normal(0, 0.08) * GENDER for word in numbered(stem, range(676))}
    return dl.Embedding(vectors, list(vectors.values()))


@pytest.fixture(scope="module")
def fitted(planted):
    return dl.SelectiveProjection(**SETTINGS).fit(planted)


def is_selective(embedding, method):
    lists = {"groups": (HIM, HER), "stereotyped": JOBS, "definitional": (KINGS, QUEENS)}
    scores = dl.left_and_kept(embedding, method.transform(embedding), **lists, unseen_by=method, bootstrap=0)
    return abs(scores.left.value) < 25 and scores.kept.value > 70


def test_it_removes_the_stereotype_and_keeps_unseen_definitional_words_where_lp_cannot(planted, fitted):
    assert is_selective(planted, fitted)
    assert not is_selective(planted, dl.LinearProjection().fit(planted))


def test_a_belief_is_the_share_of_its_lean_that_a_word_keeps(planted, fitted):
    words = [KINGS[50], JOBS[50], KINGS[0], JOBS[0]]
    beliefs = list(fitted.beliefs(planted, words).values())
    before, after = (x.find(words).vectors for x in (planted, fitted.transform(planted)))
    assert after @ fitted.direction_ == pytest.approx(beliefs * (before @ fitted.direction_), abs=1e-6)
    assert np.linalg.matrix_rank(after - before, tol=1e-5) == 1
    assert beliefs[2:] == [1, 0]


def test_corrections_overrule_it_in_any_casing_and_move_no_other_word(planted, fitted):
    corrected = dl.SelectiveProjection(**SETTINGS, spare=[JOBS[50].upper()], never_spare=[KINGS[0]]).fit(planted)
    before, after = (x.beliefs(planted, planted.words) for x in (fitted, corrected))
    assert {word: belief for word, belief in after.items() if belief != before[word]} == {JOBS[50]: 1, KINGS[0]: 0}
    seen = words_in_fit([JOBS[50], JOBS[51], JOBS[0], KINGS[0], KINGS[50]], {}, vars(corrected))
    assert seen == [JOBS[50], JOBS[0], KINGS[0]]


def test_no_word_is_judged_by_a_regression_that_was_taught_its_label(planted, monkeypatch):
    taught = []
    regression = selective._regression
    monkeypatch.setattr(selective, "_regression", lambda *classes: taught.append(classes[1]) or regression(*classes))
    method = dl.SelectiveProjection(**SETTINGS).fit(planted)
    for word, half in zip(JOBS[10:20], selective._halves(JOBS[10:20]), strict=True):
        features = method._features(planted[word][None])
        assert [np.isclose(rows, features, atol=1e-5).all(axis=1).any() for rows in taught] == [half != 0, half != 1]


def test_a_saved_copy_gives_each_word_the_same_vector_alone(planted, fitted, tmp_path):
    dl.save_method(fitted, tmp_path / "method.safetensors")
    alone = dl.load_method(tmp_path / "method.safetensors").transform(dl.Embedding([KINGS[50]], [planted[KINGS[50]]]))
    assert alone[KINGS[50]] == pytest.approx(fitted.transform(planted).vectors[planted.index[KINGS[50]]], abs=1e-5)


@pytest.mark.parametrize(
    ("settings", "size", "message"),
    [
        (SETTINGS, 400, "needs 500 ordinary words"),
        ({"protected": KINGS[:30] + QUEENS[:4]}, None, "has 34 `protected` words"),
        ({"protected": numbered("a", range(100))}, None, "lean clearly to each group"),
        (SETTINGS | {"spare": ["he"], "never_spare": ["He"]}, None, "he in both"),
        (SETTINGS | {"spare": "midwife"}, None, "spare: give a list, not one text"),
    ],
)
def test_it_says_where_it_cannot_be_fitted(planted, settings, size, message):
    with pytest.raises(dl.InputError, match=message):
        dl.SelectiveProjection(**settings).fit(dl.Embedding(planted.words[:size], planted.vectors[:size]))


def test_it_refuses_sentence_vectors(planted, monkeypatch):
    monkeypatch.setattr(planted, "takes_any_text", True)
    with pytest.raises(dl.InputError, match="sentence vectors"):
        dl.SelectiveProjection(**SETTINGS).fit(planted)
