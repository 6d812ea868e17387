"""Vectors that a study trains."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.io.hashing import file_hash
from debiaslab.study.files import load_study
from debiaslab.study.model import GloVe
from project import ROOT
from small import cells_of, make, plan_of

pytestmark = pytest.mark.xdist_group("glove")

TARGET = "results/mine/trained/glove.bin"
TRAIN = {"text": "text.txt", "gender_neutral": True, "min_count": 1, "dimensions": 4, "epochs": 2}
WORDS = ["he", "she", "He", "king", "queen", "café", "nurse,", "doctor", "\n"]
# A value for each setting, and whether it gives other vectors.
CHANGES = {
    "text": ("copy.txt", False), "encoding": ("utf-8-sig", False), "split": ("spaces", True),
    "lowercase": (False, True), "documents": ("lines", True), "min_count": (2, True), "window": (2, True),
    "dimensions": (5, True), "epochs": (3, True), "x_max": (5, True), "learning_rate": (0.1, True),
    "gender_neutral": (False, True), "gender_weight": (0, True), "seed": (2, True), "threads": (2, False),
}  # fmt: skip


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("text.txt").write_text(" ".join(["once", *np.random.default_rng(0).choice(WORDS, 300)]), encoding="utf-8")
    shutil.copy("text.txt", "copy.txt")


def study(train=TRAIN, **keys):
    return {
        "embeddings": {"glove": {"train": train}}, "lists": {"gn-a": ["He", "he", "king"], "gn-b": ["she", "queen"]},
        "tables": ["double-hard-4"], "only_rows": ["nurse"], "only_columns": ["before"],
    } | keys  # fmt: skip


def trainings():
    return len(list(Path("results/_cache/vectors").iterdir()))


def test_a_setting_trains_again_exactly_when_it_gives_other_vectors():
    make(plan_of(study()), [TARGET])
    first = file_hash(TARGET)
    for key in GloVe.model_fields:
        (value, matters), before = CHANGES[key], trainings()
        make(plan_of(study(TRAIN | {key: value})), [TARGET])
        assert (file_hash(TARGET) != first, trainings()) == (matters, before + matters), key


def test_another_text_or_seed_word_trains_again_and_another_study_does_not():
    make(plan_of(study()), [TARGET])
    make(plan_of(study(), "other"), [TARGET.replace("mine", "other")])
    make(plan_of(study(lists={"gn-a": ["he", "king", "absent"], "gn-b": ["she", "queen"]})), [TARGET])
    assert trainings() == 1
    make(plan_of(study(lists={"gn-a": ["he"], "gn-b": ["she"]})), [TARGET])
    Path("text.txt").write_text("he she king queen")
    make(plan_of(study()), [TARGET])
    assert (trainings(), len(dl.load(TARGET))) == (3, 4)


def test_a_cell_is_computed_on_the_trained_vectors_and_says_how_they_were_made():
    plan = plan_of(study())
    make(plan, cells_of(plan))
    cell, (nurse, he, she) = (
        json.loads(Path(*cells_of(plan)).read_bytes()),
        dl.load(TARGET).find(["nurse", "he", "she"]).vectors,
    )
    cosines = [nurse @ x / np.linalg.norm(nurse) / np.linalg.norm(x) for x in (he, she)]
    assert (cell["value"], cell["verdict"]) == (pytest.approx(cosines[0] - cosines[1], abs=1e-6), "not comparable")
    assert cell["data"] == ["GN-GloVe trained on text.txt"]
    assert cell["settings"]["trained_from_text"].items() >= {"epochs": 2, "gender_weight": 0.8, "window": 10}.items()


@pytest.mark.parametrize(("gender_neutral", "expected"), [(True, [2, 6]), (False, None)])
def test_a_cell_counts_its_test_words_that_were_seed_words(gender_neutral, expected):
    lists = {"gn-a": ["he"], "gn-b": ["she"], "group-a": ["he"], "group-b": ["she"]}
    lists |= {"weat1-a": ["doctor", "king"], "weat1-b": ["nurse", "queen"]}
    keys = {"lists": lists, "tables": ["oscar-1"], "only_rows": ["baseline"], "only_columns": ["weat1"]}
    plan = plan_of(study(TRAIN | {"gender_neutral": gender_neutral}, **keys))
    make(plan, cells_of(plan))
    assert json.loads(Path(*cells_of(plan)).read_bytes())["words_in_fit"] == expected


def test_a_text_without_the_seed_words_is_refused_by_name_and_leaves_nothing():
    Path("text.txt").write_text("the cat sat on the mat")
    with pytest.raises(
        dl.InputError, match=r"embeddings\.glove: the text lacks 2 of the 2 seed words in the list gn-a"
    ):
        make(plan_of(study()), [TARGET])
    assert not Path("results").exists()


@pytest.mark.parametrize(
    ("vectors", "cause"),
    [
        ({"train": TRAIN | {"text": "absent.txt"}}, r"embeddings\.glove\.train\.text: absent\.txt does not exist"),
        ({"train": TRAIN | {"text": "."}}, "a folder of its own"),
        ({"train": TRAIN, "file": "text.txt"}, "give either"),
        ({"train": TRAIN, "published_as": "gn-glove"}, "not `published_as`"),
        ({"train": {"text": "text.txt", "gender_weight": 0}}, "needs `gender_neutral: true`"),
    ],
)
def test_a_wrong_declaration_stops_the_plan(vectors, cause):
    with pytest.raises(dl.InputError, match=cause):
        plan_of(study(embeddings={"glove": vectors}))


def test_plain_glove_cannot_pass_for_gn_glove():
    with pytest.raises(dl.InputError, match="add `gender_neutral: true`"):
        plan_of(study(embeddings={"glove": {"train": TRAIN}, "gn": {"train": {"text": "text.txt"}}}))


def test_a_study_may_lower_the_analogies_limit_and_the_cell_then_gives_the_count():
    Path("questions").write_text(": family\nhe she king queen\nhe she boy girl\nhe she son daughter\n")
    keys = {"tables": ["double-hard-3"], "only_rows": ["glove"], "only_columns": ["total"]}
    cells = []
    for limit in ({}, {"min_analogy_coverage": 0.3}):
        plan = plan_of(study(**keys, **limit, sources={"analogy/questions-words.txt": "questions"}))
        make(plan, cells_of(plan))
        cells.append(json.loads(Path(*cells_of(plan)).read_bytes()))
    assert cells[0]["value"] is None
    assert "covers only 1 of 3 items" in cells[0]["reason"]
    assert cells[1]["value"] is not None
    assert cells[1]["caveats"] == ["only 1 of 3 questions could be asked"]


def test_the_committed_report_has_the_settings_of_the_built_in_study():
    built_in, reported = (load_study(ROOT / folder / "studies/corpus.yaml") for folder in ("config", "tests"))
    for role, vectors in built_in.embeddings.items():
        assert vectors.train.model_dump(exclude={"text"}) == reported.vectors(role).train.model_dump(exclude={"text"})
