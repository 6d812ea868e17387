"""Which studies are refused, and which cells count as comparable."""

from collections import Counter
from pathlib import Path

import pytest
import yaml

from debiaslab import InputError, printed
from debiaslab.cells.trained import _training
from debiaslab.cells.verdicts import Comparison
from debiaslab.measures.score import Score
from debiaslab.nli.outputs import PredictionDetails
from debiaslab.stages.cells import ComputeCell
from debiaslab.stages.nli import Train
from debiaslab.stages.plan import Plan
from debiaslab.stages.references import read
from debiaslab.stages.tokens import TokenizeCorpus
from debiaslab.study.files import built_in, load_study
from debiaslab.study.paths import CONFIG


@pytest.fixture
def plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.txt").write_text("he 1 0\nshe 0 1\n")

    def of(**keys):
        Path("mine.yaml").write_text(yaml.safe_dump(keys))
        return Plan("mine.yaml")

    return of


def test_a_table_cannot_put_a_model_under_another_embeddings_label(plan):
    row = {"rows": {"x": {"embedding": "gn"}}, "columns": {"y": {"settings": {"statistic": "test"}}}}
    Path("table.yaml").write_text(yaml.safe_dump({"title": "", "caption": "", "measure": "coref"} | row))
    with pytest.raises(InputError, match="`embedding` must be wikipedia"):
        plan(extends="toy", tables=["table.yaml"], coref={"corpus": "."})


@pytest.mark.parametrize(("pairs", "epochs", "reduced"), [(549_367, 200, False), (549_367, 99, True), (9, 100, True)])
def test_only_a_smaller_budget_is_called_reduced(plan, pairs, epochs, reduced):
    job = plan().jobs["results/mine/cells/oscar-2/glove-lp/dev.json"]
    sizes = {"train": {"used": pairs, "labelled": pairs, "dropped": 0}}
    run = PredictionDetails(model="", sizes=sizes, dev_accuracies=[0] * epochs, accuracies={}, probes={}, inputs={})
    assert _training(run, job.measurement.constants["paper_budget"]).startswith("reduced") == reduced


def differences(plan):
    return {
        path.split("cells/")[1].removesuffix(".json"): job.comparison.differences
        for path, job in plan.jobs.items()
        if isinstance(job, ComputeCell) and job.comparison.differences
    }


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"tabels": []}, "unknown key 'tabels'; did you mean 'tables'"),
        ({"tables": ["oscar1"]}, "unknown table 'oscar1'; did you mean 'oscar-1'"),
        ({"extends": "lapto"}, "extends: unknown study 'lapto'; did you mean 'laptop'"),
        ({"extends": "mine.yaml"}, "in a circle"),
        ({"format_version": 2}, "format_version"),
        ({"attention": {"dropout": 1.5}}, "attention.dropout: Input should be less than 1"),
        ({"attention": {"encoder": "bilstn"}}, "attention.encoder: unknown value 'bilstn'; did you mean 'bilstm'"),
        ({"embeddings": {"glove": "absent.txt"}}, "embeddings.glove.file: absent.txt does not exist"),
        ({"embeddings": {"glov": "mine.txt"}}, "did you mean 'glove'"),
        ({"embeddings": {"glove": {"file": "mine.txt", "published_as": "glove-840"}}}, "did you mean 'glove-840b'"),
        ({"corpora": {"snli": {"train": "mine.txt"}}}, "corpora.snli: needs `train` and `dev` and `test`"),
        ({"methods": {"x": "OSCAR"}}, "methods.x: unknown method class 'OSCAR'; did you mean 'OSCaR'"),
        ({"methods": {"x": "absent:Class"}}, "methods.x: cannot import absent:Class"),
        ({"methods": {"x": "pathlib:Path"}}, "must be a subclass of debiaslab.Method"),
        ({"methods": {"oscr": {"settings": {"component": 2}}}}, "methods.oscr: give either `class`"),
        ({"methods": {"inlp": {"settings": {"round": 2}}}}, "methods.inlp: .* did you mean 'rounds'"),
        ({"methods": {"inlp": {"settings": {"rounds": 0}}}}, "methods.inlp: .*rounds: .* greater than or equal to 1"),
        ({"methods": {"oscar": {"settings": {"concept_direction": {"vector": "d", "rows": 1}}}}}, "did you mean 'row'"),
        ({"methods": {"lp": {"settings": {"groups": [{"list": "a", "withuot": []}]}}}}, "did you mean 'without'"),
        ({"methods": {"hd": {"settings": {"protected": {"list": "a", "without": 3}}}}}, "protected: without: .*list"),
        ({"lists": {"occupations": {"words": ["nurse"], "column": 1}}}, "`column` needs a `file`"),
        ({"lists": {"ocupations": ["nurse"]}}, "lists: unknown list 'ocupations'; did you mean 'occupations'"),
        ({"sources": {"snli.zip": "mine.txt"}}, "did you mean 'snli_1.0.zip'"),
        ({"omit_rows": ["inpl"]}, "omit_rows: unknown row 'inpl'"),
        ({"roberta": {"every_pass": ["hd"]}}, "roberta.every_pass: unknown method with a torch layer 'hd'"),
        ({"coref": {"corpus": ".", "settings": {"epoch": 1}}}, "coref.settings: .* did you mean 'epochs'"),
    ],
)
def test_a_bad_study_is_refused_with_the_place_and_the_nearest_name(plan, keys, message):
    with pytest.raises(InputError, match=f"^mine.yaml: .*{message}"):
        plan(**keys)


def test_only_the_papers_protocol_is_comparable(plan):
    assert all(name.endswith("-other") for name in differences(Plan("paper")))  # no paper has those cells
    assert not differences(plan(seed=5, attention={"seeds": [1, 2]}, roberta={"threads": 2}))
    laptop = Plan("laptop")
    assert len(differences(laptop)) == sum(path.startswith("results/laptop/cells/") for path in laptop.jobs)


@pytest.mark.parametrize(
    ("keys", "reason", "marks"),
    [
        ({"roberta": {"max_probe_pairs": 10}}, "max_probe_pairs", "roberta-"),
        ({"attention": {"epochs": 99}}, "epochs", "/glove-"),
        ({"attention": {"backend": "allennlp"}}, "backend", "/glove-"),
        ({"methods": {"inlp": {"settings": {"rounds": 3}}}}, "method", "inlp/"),
        ({"lists": {"weat1-a": ["pilot"]}}, "list weat1-a", "/weat1"),
        ({"corpora": {"mnli": {"train": "mine.txt", "dev": "mine.txt"}}}, "corpus", "-mnli/"),
    ],
)
def test_a_change_makes_exactly_its_own_cells_not_comparable(plan, keys, reason, marks):
    changed = plan(**keys)
    cells = [path.split("cells/")[1].removesuffix(".json") for path in changed.jobs if "/cells/" in path]
    assert differences(changed) == {name: [reason] for name in cells if marks in name}


def test_own_vectors_inherit_nothing_of_the_published_ones(plan):
    own = plan(extends="paper", embeddings={"glove": "mine.txt"})
    assert own.study.description == ""
    assert "embedding" in differences(own)["double-hard-1/gp/career-d"]
    assert own.jobs["results/mine/methods/glove/oscar-released.safetensors"].settings["concept_direction"] is None
    assert "cannot be made from finished vectors" in own.tables["double-hard-1"].table.layout.left_out["gn"]


def test_the_authors_words_are_only_for_their_map_on_their_vectors_and_yield_to_a_studys_own(plan):
    def words(plan, method):
        return list(read(plan.jobs[f"results/{plan.name}/methods/glove/{method}.safetensors"].settings["concept"]))

    paper = plan(seed=0)
    assert words(paper, "oscar-released") == words(paper, "oscar-released-with-authors-words") != words(paper, "oscar")
    assert words(Plan("laptop"), "oscar-released") == words(paper, "oscar")
    assert words(plan(lists={"concept": ["a", "b", "c"]}), "oscar-released") == ["a", "b", "c"]


def test_all_models_of_a_family_share_one_tokenised_corpus():
    jobs = Plan("paper").jobs
    tokenised = [path for path, job in jobs.items() if isinstance(job, TokenizeCorpus)]
    readers = Counter(job.corpus for job in jobs.values() if isinstance(job, Train))
    assert {path: readers[path] for path in tokenised} == {
        f"results/paper/tokens/{family}/{corpus}.safetensors": models
        for family, on_snli, seeds in (("glove", 9, 3), ("roberta", 7, 1))
        for corpus, models in (("snli", on_snli * seeds), ("mnli", seeds))
    }


def test_seeds_may_be_a_count_and_every_study_but_the_toy_has_several(plan):
    study = plan(attention={"seeds": 4}, roberta={"seeds": 2}).study
    assert (study.attention.seeds, study.roberta.seeds) == ([3435, 1, 2, 3], [1, 2])
    several = {name: len(load_study(path).attention.seeds) > 1 for name, path in built_in("studies").items()}
    assert several == dict.fromkeys(several, True) | {"toy": False}


def test_each_coreference_seed_trains_on_the_same_documents(plan):
    jobs = plan(coref={"corpus": ".", "seeds": 3}).jobs
    runs = [jobs[path] for path in jobs["results/mine/cells/coref/hard/test.json"].measurement.runs]
    assert [(job.settings["seed"], job.split_seed) for job in runs] == [(1, 1), (2, 1), (3, 1)]
    assert runs[0].output == "results/mine/coref/hard.json"


def test_other_concepts_get_no_shares_of_men(plan):
    def shares(**keys):
        return (
            plan(**keys).jobs["results/mine/cells/nli-gap/glove-lp/stereotype-gap.json"].measurement.constants["shares"]
        )

    assert len(shares().keys() & set(printed("occupations"))) == 39
    age = str(CONFIG.parent / "examples/age-ability.yaml")
    assert shares(extends=age) == {}
    assert shares(extends=age, shares={"intern": 0.9}) == {"intern": 0.9}


@pytest.mark.parametrize("name", ["placebo", "hd-lengths"])
def test_a_studys_own_method_may_have_the_name_of_a_control(plan, name):
    own = plan(methods={name: "LEACE"})
    assert f"results/mine/cells/oscar-1/{name}/weat1.json" in own.jobs


@pytest.mark.parametrize(("published", "verdict"), [(39, "reproduced"), (41, "differs")])
def test_a_published_draw_is_judged_by_the_spread_of_our_seeds(published, verdict):
    """The 95% prediction interval of these five is 30 ± 2.776 × 3.162 × √1.2, or 20.4 to 39.6."""
    facts = {"tolerance": 1, "rounding": 0.1, "magnitude": False, "differences": [], "excerpt": False}
    comparison = Comparison(published=published, whole_vocabulary=True, **facts)
    assert comparison.against([26, 28, 30, 32, 34]).judge(30, Score(30))[0] == verdict
    assert comparison.against([30]).allowed == comparison.against([30, 30, 30]).allowed == 1


def test_targets(plan):
    paper = Plan("paper")
    assert not any(
        name in path for path in paper.targets("intrinsic") for name in ("oscar-2", "oscar-4", "oscar-s2", "oscar-s5")
    )
    with pytest.raises(InputError, match="names no coreference corpus"):
        paper.targets("coref")
    assert "reports/mine/tables/coref.md" in plan(coref={"corpus": "."}).targets("all")


@pytest.mark.parametrize(
    ("value", "changes", "verdict"),
    [
        (0.1709, {}, "reproduced"),
        (0.1711, {}, "differs"),
        (-0.17, {}, "differs"),
        (-0.17, {"magnitude": True}, "reproduced"),
        (None, {}, "undefined"),
        (0.17, {"published": None}, "not comparable"),
        (0.17, {"differences": ["epochs"]}, "not comparable"),
        (0.17, {"excerpt": True}, "not comparable"),
    ],
)
def test_verdicts_with_a_missing_word(value, changes, verdict):
    comparison = {"published": 0.17, "tolerance": 0.001, "magnitude": False, "differences": [], "excerpt": False}
    assert (
        Comparison(whole_vocabulary=False, **comparison | changes).judge(value, Score(0, missing_words=["x"]))[0]
        == verdict
    )
