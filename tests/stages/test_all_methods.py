"""The tables of all methods, of held-out words and of three groups."""

import json
from pathlib import Path

import numpy as np
import pytest
import yaml

import debiaslab as dl
from debiaslab.cells.cell import IN_THE_FIT
from debiaslab.cells.registry import MEASURES
from debiaslab.measures.circularity import words_in_fit
from debiaslab.measures.held_out import held_out
from debiaslab.study.paths import CONFIG
from small import cells_of, make, plan_of

LISTS = dict(zip("XYAB", map(dl.printed, ("group-a", "group-b", "weat2-a", "weat2-b")), strict=True))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cells(plan):
    make(plan, cells_of(plan))
    return {x.split("cells/")[1].removesuffix(".json"): json.loads(Path(x).read_bytes()) for x in cells_of(plan)}


def test_every_cell_says_whether_its_words_fitted_the_method():
    rows = ["baseline", "lp", "isr", "mp", "leace", "splince", "hsr"]
    plan = plan_of({"extends": "toy", "tables": ["all-methods"], "only_rows": rows})
    found = {name.removeprefix("all-methods/"): cell for name, cell in cells(plan).items()}
    assert {name for name, cell in found.items() if not cell["interval"]} == {"lp/sembias"}
    assert abs(found["isr/weat2"]["value"]) < 1 < 1.9 < found["baseline/weat2"]["value"]
    in_fit = {name: cell["words_in_fit"] for name, cell in found.items() if IN_THE_FIT in cell["caveats"]}
    assert (in_fit["isr/weat2"], in_fit["isr/weat3"]) == ([30, 30], [14, 30])
    assert in_fit["leace/recoverable"][0] > 500  # words that it chose by itself
    assert not [name for name in in_fit if name.startswith(("baseline", "lp/weat")) or name.endswith("wordsim")]
    make(plan, plan.targets("all"))
    table = Path("reports/mine/tables/all-methods.md").read_text()
    assert f"| ISR | {found['isr/weat2']['value']:z.2f}<sup>f</sup> |" in table
    assert Path("reports/mine/figures/all-methods.png").stat().st_size > 10_000


def test_the_papers_tables_keep_their_rows_and_a_studys_own_leace_its_place():
    plan = plan_of({"extends": "toy", "tables": ["oscar-1", "all-methods"], "methods": {"leace": "LEACE"}})
    methods = {name: [row.method for row in x.table.layout.rows] for name, x in plan.tables.items()}
    assert methods["oscar-1"] == ["baseline", "lp", "hd", "inlp", "oscar", "oscar-released", "leace"]
    assert "leace" in methods["all-methods"]


def test_words_in_the_fit_are_those_of_its_lists_and_its_choice_in_any_casing():
    settings = {"groups": [["He"], ["she"]], "excluded": ["king"], "match": "exact"}
    learned = {"labelled_words_": ["nurse"], "missing_words_": ["xe"]}
    assert words_in_fit(["he", "king", "Nurse", "xe", "he", "exact"], settings, learned) == ["he", "Nurse"]


def test_nothing_is_held_out_of_ready_made_vectors_and_a_misspelt_half_is_refused(toy):
    score = held_out(dl.ISR().fit_transform(toy), toy, None, 0, **LISTS, half="held-out")
    assert (np.isnan(score.value), "debiased elsewhere" in score.reason) == (True, True)
    with pytest.raises(dl.InputError, match="unknown half 'Fitted'; did you mean 'fitted'"):
        MEASURES["held-out"].check(LISTS | {"half": "Fitted"})


def test_a_method_that_only_memorises_gains_nothing_on_held_out_words(toy):
    told = (LISTS["X"], [word.title() for word in LISTS["Y"]])

    class Memorises(dl.Method):
        """It turns the bias around in all words of the tests that it sees or is told of."""

        def __init__(self, told=told):
            self.told = told

        def learn(self, embedding):
            self.seen_ = [
                *(word.lower() for words in self.told for word in words),
                *(word for word in (*LISTS["X"], *LISTS["Y"]) if word in embedding),
            ]

        def apply(self, words, vectors):
            return np.where(np.isin(words, self.seen_)[:, None], -vectors, vectors)

    def score(method, half):
        return held_out(toy, toy, method, 0, **LISTS, half=half, splits=3)

    assert np.array_equal(score(Memorises(), "held-out").replicates, score(None, "held-out").replicates)
    assert score(Memorises(), "fitted").value < -1.5 < 1.5 < score(None, "fitted").value
    assert [bool(score(Memorises(), half).words_in_fit) for half in ("fitted", "held-out")] == [True, False]


@pytest.mark.parametrize(
    "method",
    [dl.HardDebias(), dl.DoubleHard(component=1), dl.OSCaR(), dl.ISR(), dl.SPLINCE(), dl.HalfSiblingRegression()],
)
def test_built_in_methods_can_be_fitted_on_halves(toy, method):
    before, after = (held_out(toy, toy, x, 0, **LISTS, half="fitted", splits=1).value for x in (None, method))
    assert after < before


def test_the_religion_study_on_three_planted_groups(toy):
    study = yaml.safe_load((CONFIG / "studies/religion.yaml").read_text())
    rng, planted = np.random.default_rng(0), {}
    for place, centre in zip(("first", "second", "third"), rng.normal(size=(3, toy.dim)), strict=True):
        words = study["lists"][f"{place}-group"] + study["lists"][f"{place}-stereotypes"]
        planted |= {word: centre + rng.normal(0, 0.5, toy.dim) for word in words}
    dl.save(dl.Embedding([*planted, *toy.words[-2000:]], [*planted.values(), *toy.vectors[-2000:]]), "vectors.txt")
    lists = {"pleasant": list(toy.words[-9:]), "unpleasant": list(toy.words[-18:-9])}
    keys = {"embeddings": {"glove": "vectors.txt"}, "lists": lists, "only_columns": ["mac", "rnsb"]}
    found, vectors = cells(plan_of({"extends": "religion", **keys})), dl.load("vectors.txt")
    assert len(found) == 6 * 2
    assert all(cell["interval"] for cell in found.values())
    groups, stereotypes = (
        [x for name, x in study["lists"].items() if name.endswith(end)] for end in ("group", "types")
    )
    expected = dl.mac(dl.MeanProjection(groups=groups).fit_transform(vectors), groups, stereotypes)
    assert found["many-groups/mp/mac"]["value"] == pytest.approx(expected.value)
    assert found["many-groups/mp/mac"]["words_in_fit"] == [15, 26]


def test_our_method_is_in_no_table_of_the_papers_and_yields_its_name():
    def tables_with_it(**keys):
        planned = plan_of({"extends": "toy"} | keys).tables
        return {
            name: row.label for name, x in planned.items() for row in x.table.layout.rows if row.method == "selective"
        }

    assert tables_with_it() == {"left-and-kept": "Selective (ours)", "nli-gap": "Toy Selective (ours)"}
    own = tables_with_it(methods={"selective": "LEACE"})
    assert own["left-and-kept"] == own["oscar-1"] == "selective"


def test_the_second_pair_of_lists_is_left_out_where_the_study_gives_none():
    def columns(study):
        return [
            x.id for x in plan_of(study | {"tables": ["left-and-kept"]}).tables["left-and-kept"].table.layout.columns
        ]

    assert columns({"extends": "laptop"}) == [*columns({}), "left-other", "kept-other", "margin-other"]


def test_the_run_and_the_table_name_the_words_of_a_users_list_that_the_vectors_lack():
    lists = {"weat1-a": ["engineer", "lawyer", "enginer", "mathematician", "pilott"]}
    plan = plan_of({"extends": "toy", "tables": ["oscar-1"], "only_rows": ["baseline", "lp"], "lists": lists})
    with pytest.warns(UserWarning, match="own lists: enginer, pilott"):
        make(plan, ["reports/mine/tables/oscar-1.md"])
    for suffix in ("md", "tex"):
        assert Path(f"reports/mine/tables/oscar-1.{suffix}").read_text().count("own lists: enginer, pilott.") == 1
