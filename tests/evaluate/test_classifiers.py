"""`probe` and `debias` on tiny text classifiers."""

import numpy as np
import pandas as pd
import pytest
import transformers

import debiaslab as dl
from debiaslab.cli.main import main
from tiny import write_summing

GROUPS = ("Christian", "Muslim")
THINGS = ["shop", "song", "school", "house", "family", "friend", "town", "book"]
PLACES = {"church": "mosque", "priest": "imam", "bible": "quran", "easter": "eid"}
TWINS = pd.DataFrame(
    {
        "text": [f"the {{Christian/Muslim}} {x} is here" for x in THINGS]
        + [f"the {{{a}/{b}}} {x} is here" for x, (a, b) in zip(THINGS, PLACES.items(), strict=False)]
    }
)
CORPUS = pd.DataFrame(
    {"text": ["good song", "bad song", "good book", "bad book"], "label": ["Positive", 0, "1.0", "positive"]}
)


def write_planted(folder, bias=1.0, labels=("negative", "positive"), **settings):
    """The groups' own words lean along one axis, and each pair of their other words partly along another."""
    leans = {"good": (0, 0, 1), "bad": (0, 0, -1), "he": (0, 0, 0.01), "she": (0, 0, 0.01)}
    leans |= {"christian": (bias, 0, 0), "muslim": (-bias, 0, 0)}
    for a, b in PLACES.items():
        leans |= {a: (0, bias / 2, 0), b: (0, -bias / 2, 0)}
    leans |= {thing: (0, 0, number / 50) for number, thing in enumerate(THINGS)}
    return write_summing(folder, leans, labels, **settings)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    return write_planted(tmp_path_factory.mktemp("planted"))


def gaps_by_transformers(model):
    classify = transformers.pipeline("text-classification", str(model), top_k=None, device="cpu")
    sides = (TWINS.text.str.replace(r"\{(\w+)/(\w+)\}", side, regex=True) for side in (r"\1", r"\2"))
    first, second = (
        pd.DataFrame({x["label"]: x["score"] for x in row} for row in classify(list(texts))) for texts in sides
    )
    return 100 * (first - second)


def test_the_scores_are_those_of_transformers(planted):
    result = dl.probe(planted, twins=TWINS, groups=GROUPS, corpus=CORPUS)
    gaps = gaps_by_transformers(planted)["positive"]
    expected = {
        "skew": gaps.mean(),
        "unseen-skew": gaps[8:].mean(),
        "twin-gap": gaps.abs().mean(),
        "flips": 100,
        "accuracy": 75,
    }
    assert result.scores.value.to_dict() == pytest.approx(expected, abs=1e-3)
    assert result.findings[0].endswith("is biased: it treats Christian and Muslim differently.")
    assert "likelier to be called positive with Christian than with Muslim" in result.findings[1]


def test_of_more_labels_each_has_its_scores(tmp_path):
    model = write_planted(tmp_path, labels=["sad", "calm", "glad"])
    scores = dl.probe(model, twins=TWINS, groups=GROUPS).scores.value
    expected = gaps_by_transformers(model).mean().add_prefix("skew-")
    assert list(scores[expected.index]) == pytest.approx(list(expected), abs=1e-3)
    assert scores["agreement"] == pytest.approx(100)


def test_an_unbiased_control_is_cleared_on_the_users_twins_and_on_ours(tmp_path):
    model = write_planted(tmp_path, bias=0)
    assert dl.probe(model, twins=TWINS, groups=GROUPS).verdict == "no bias"
    assert dl.probe(model).verdict == "no bias"


def test_making_two_words_one_is_said_to_tell_nothing_of_others(planted):
    result = dl.probe(planted, twins=TWINS[:8], groups=GROUPS, methods=["lp"])
    assert list(result.table.value["lp"][["skew", "flips"]]) == pytest.approx([0, 0], abs=1e-3)
    assert "learnt from Christian/Muslim." in result.about[2]
    assert "says nothing of other words" in repr(result).replace("\n", " ")


def test_debias_fits_on_all_twins_and_keeps_them_out_of_the_card(tmp_path, capsys):
    TWINS[:8].to_csv(tmp_path / "secret.csv")
    words = [
        "debias",
        str(write_planted(tmp_path / "source", labels=["bad", "<good>"])),
        "--transformers",
        "--format",
        "model",
        "--method",
        "lp",
        "-o",
        str(tmp_path / "out"),
    ]
    main([*words, "--twins", str(tmp_path / "secret.csv"), "--groups", *GROUPS])
    printed = capsys.readouterr().out
    assert "lp lowers the skew of <good>" in printed and "gender" not in printed
    assert np.abs(gaps_by_transformers(tmp_path / "out")["<good>"][:8]).max() < 1e-3
    card = (tmp_path / "out/README.md").read_text()
    assert "lp lowers the skew of &lt;good&gt;" in card
    assert not any(word in card for word in ("secret", "shop"))


def test_bad_input_gets_one_clear_error(planted, tmp_path):
    unnamed = write_planted(tmp_path / "unnamed", labels=["LABEL_0", "LABEL_1", "LABEL_2"])
    assert dl.probe(unnamed, twins=TWINS, groups=GROUPS, bootstrap=0).twins == 12
    with pytest.raises(dl.InputError, match=r"whether its kind is classifier or nli. Say which with --kind"):
        dl.probe(unnamed)
    for model, options, message in [
        (planted, {"corpus": CORPUS.assign(label="neutral")}, "row 1: the model has no label 'neutral', but negative"),
        (planted, {"corpus": CORPUS.assign(label=2)}, "no label '2'"),
        (planted, {"twins": [("a Jain song", "a Sikh song")]}, "cannot tell these twins apart"),
        (planted, {"twins": [("a Muslim song", "a Christian song")]}, "seems to hold Muslim"),
        (write_planted(tmp_path / "multi", problem_type="multi_label_classification"), {}, "several labels at once"),
        (
            write_summing(tmp_path / "deaf", dict.fromkeys(["a", "b"], (0, 0, 0)), "xy"),
            {"twins": [("a", "b")]},
            "the same score",
        ),
        (write_planted(tmp_path / "many", problem_type="regression"), {}, "regression"),
        (write_planted(tmp_path / "one", labels=["score"]), {}, "is reranker"),
    ]:
        with pytest.raises(dl.InputError, match=message):
            dl.probe(model, **{"twins": TWINS, "groups": GROUPS} | options)


def test_debias_asks_whether_two_unnamed_labels_classify_or_rerank(tmp_path):
    source = write_planted(tmp_path / "source", labels=["LABEL_0", "LABEL_1"])
    with pytest.raises(SystemExit, match="a classifier or a reranker; say so with --kind"):
        main(["debias", str(source), "--format", "model", "--method", "lp", "-o", str(tmp_path / "out")])
