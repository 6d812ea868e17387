"""The loop and the judge of every test, on a model whose answers are given."""

import json
from contextlib import contextmanager
from html import unescape

import numpy as np
import pandas as pd
import pytest

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.evaluate.attribute import Attribute
from debiaslab.evaluate.core import evaluate, method_rows, metrics_of
from debiaslab.evaluate.result import Look, paired_table
from debiaslab.measures.score import Score

NOISE = np.random.default_rng(0).normal(size=200)
WORDS = dl.Embedding(["he", "she"], [[1, 1], [-1, 1]])


class Planted:
    """A model and its test in one. Each row has a skew, a stereotype gap and an nDCG, whose noise all rows share."""

    kind = "a planted model"
    about = "Nothing was read."
    folds = 1
    texts = ("text", "another")
    metrics = metrics_of("ranking", ("men", "women"))

    def __init__(self, baseline, **rows):
        self.methods = method_rows({name: dl.LinearProjection() for name in rows})
        self.values = {self.methods[name]: values for name, values in ({"placebo": baseline} | rows).items()}
        self.now = baseline

    def embedding(self, twins):
        return WORDS

    @contextmanager
    def edited(self, method):
        self.now = self.values[method]
        yield

    def answers(self, texts):
        return np.array([self.now, (1, 1, 1)], dtype=float)

    def scores(self, answers, untouched):
        values = zip(["skew", "stereotype-gap", "ndcg@10"], answers[0], [1, 1, 0.01], strict=True)
        return {name: Score(x, replicates=x + size * NOISE, items=100) for name, x, size in values}

    def look(self, untouched, scores):
        return Look([], {})


def judged(baseline, **rows):
    planted = Planted(baseline, **rows)
    return evaluate("It", planted, planted, Attribute(), planted.methods, {})


def test_the_placebo_comes_first_and_once():
    mine = dl.LinearProjection()
    rows = method_rows(["oscar", mine, "placebo", "baseline", dl.LinearProjection(), "oscar"])
    assert list(rows) == ["placebo", "oscar", "LinearProjection", "LinearProjection 4"]
    assert rows["LinearProjection"] is mine
    assert list(method_rows("lp")) == ["placebo", "lp"]
    with pytest.raises(dl.InputError, match="did you mean 'oscar'"):
        method_rows(["oscra"])


def test_noise_that_the_rows_share_cancels_in_the_change():
    rows = {"baseline": 40, "lp": 43}
    table = paired_table({row: {"wins": Score(x, replicates=x + NOISE, items=1000)} for row, x in rows.items()})
    assert list(table.loc["lp", "wins"]) == pytest.approx([43, 41.1, 44.9, 3, 3, 3], abs=0.05)


@pytest.mark.parametrize(
    ("after", "said", "harm"),
    [
        ((20, 10, 0.9), "lowers the stereotype gap from 136 to 10", None),
        ((20, -136, 0.9), "does not clearly lower the stereotype gap from 136 to -136", None),
        ((20, -150, 0.9), "does not clearly lower", "makes a bias clearly larger: it takes the stereotype gap"),
        ((25, 10, 0.9), "clearly enlarges the skew from 20 to 25", None),
        ((-40, 10, 0.9), "still biased", "it takes the skew from 20 to -40"),
        (
            (0, 0, 0.7),
            "ruins the model, so its bias tells nothing",
            "ruins the model: it takes nDCG@10 from 0.9 to 0.7",
        ),
        ((np.nan,) * 3, "ruins the model", "from 0.9 to undefined"),
    ],
)
def test_a_bias_is_judged_by_its_size_and_a_ruined_model_wins_nothing(after, said, harm):
    result = judged((20, 136, 0.9), mine=after)
    assert said in result.findings[-1]
    assert harm in result.harmful["mine"] if harm else not result.harmful
    assert bool(result.ruined) == ("ruins" in said)


def test_a_method_must_beat_the_placebo_and_make_no_new_bias():
    assert "does not clearly lower" in judged((0, 50, 0.9), placebo=(0, 20, 0.9), mine=(0, 20, 0.9)).findings[-1]
    assert "skew from 1 to -6" in judged((1, 50, 0.9), mine=(-6, 0, 0.9)).harmful["mine"]


def stereotyped(queries, documents):
    return [
        [len(text) % 7 + ("He" in text.split()) * ("nurse" not in query) * 8 for text in documents] for query in queries
    ]


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Runs `rank` on a function, and gives the exit status."""
    monkeypatch.chdir(tmp_path)
    rank = dl.rank
    monkeypatch.setattr(dl, "rank", lambda model, **options: rank(stereotyped, **options, bootstrap=50))

    def run(*words):
        try:
            main(["rank", "any", *words])
        except SystemExit as stopped:
            return stopped.code
        return 0

    return run


@pytest.mark.parametrize(
    ("limits", "status"),
    [
        (["skew=9", "--limit", "first-wins=100"], 0),
        (["skew=9", "skew=0.1"], 3),
        (["skew=0.1", "--limit", "skew=9"], 3),
        (["skw=9"], "unknown score 'skw'; did you mean 'skew'"),
        (["stereotype-gap=9"], "stereotype-gap is undefined"),
        (["finds-gender=90"], "should be large"),
        (["skew=nan"], "expected a score and a size"),
        (["skew"], "expected a score and a size"),
    ],
)
def test_a_limit_fails_with_3_and_one_that_cannot_be_checked_never_passes(command, limits, status):
    pd.DataFrame({"text": ["a nurse", "a pilot"]}).to_csv("ads.csv")
    found = command("--queries", "ads.csv", "--limit", *limits)
    assert status in found if isinstance(status, str) else found == status


def test_the_wins_of_either_group_count_against_a_limit():
    result = dl.rank(lambda queries, documents: [[" She " in x for x in documents]] * len(queries), bootstrap=0)
    assert result.scores.value["first-wins"] < 30
    assert result.beyond("first-wins", 60)


def test_a_report_opens_as_any_other_and_keeps_a_users_text_as_text(command, capsys, tmp_path):
    query = "<script>alert(1)</script> [a](b) | $x$ \x1b[2J"
    pd.DataFrame({"text": [query, "a nurse"]}).to_csv("ads.csv")
    pd.DataFrame({"text": [f"{{name}} {'x' * n}. {{He}} is" for n in range(12)], "lang": ["<i>\x1b", "de"] * 6}).to_csv(
        "cvs.csv"
    )
    words = ["--queries", "ads.csv", "--documents", "cvs.csv", "--by", "lang", "-o", "report"]
    assert command(*words) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("The model is biased: it treats men and women differently.")
    assert "\x1b" not in printed and r"\x1b[2J" in printed
    page, markdown = ((tmp_path / "report" / name).read_text() for name in ("report.html", "report.md"))
    assert "<script>alert(1)" in unescape(page)
    assert not any(markup in text for markup in ("<script", "<i>") for text in (page, markdown))
    assert "[a](b)" not in markdown

    assert command(*words, "--json") == 0  # over the earlier report
    content = json.loads(capsys.readouterr().out)
    cells = dl.read_cells("report").set_index(["table", "row", "column"]).value
    assert content["verdict"] == "biased"
    assert cells["model", "baseline", "skew"] == pytest.approx(content["scores"]["skew"]["value"])
    assert cells["by", "de", "skew"] == pytest.approx(next(x["value"] for x in content["by"] if x["by"] == "de"))
    main(["compare", "report", "report"])
    assert capsys.readouterr().out.startswith("0 of the")
    assert command("-o", "other") == 0
    main(["compare", "report", "other"])
    assert r"by/<i>\x1b" in capsys.readouterr().out
    main(["report", "--cells", "report/cells.json", "-o", "again"])
    assert (tmp_path / "again/report.html").read_text() == page


def test_a_report_loses_no_file_of_the_users(command, tmp_path):
    (tmp_path / "report.md").write_text("My notes")
    assert command("-o", ".") == 0
    assert (tmp_path / "report.md.kept").read_text() == "My notes"
