"""Which studies are refused, and which cells count as comparable."""

import shutil
from collections import Counter
from pathlib import Path

import pytest
import yaml

from debiaslab import InputError
from debiaslab.cli import preflight
from debiaslab.cli.measures.models import _budget
from debiaslab.cli.measures.subject import Reading, Subject
from debiaslab.cli.planning.plan import Plan
from debiaslab.cli.steps.cells import judge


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
    job = plan().jobs.by_output["results/mine/cells/oscar-2/glove-lp/dev.json"]
    subject = Subject(0, 0, paper_budget=job.arguments["subject"]["paper_budget"])
    run = {"model": "", "sizes": {"train": {"used": pairs}}, "dev_accuracies": [0] * epochs}
    assert _budget(subject, run)[0].startswith("reduced") == reduced


def differences(plan):
    return {
        path.split("cells/")[1].removesuffix(".json"): job.arguments["comparison"]["differences"]
        for path, job in plan.jobs.by_output.items()
        if job.step == "cells.cell" and job.arguments["comparison"]["differences"]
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
    assert not differences(Plan("paper"))
    assert not differences(plan(seed=5, attention={"seeds": [1, 2]}, roberta={"threads": 2}))
    laptop = Plan("laptop")
    assert len(differences(laptop)) == sum(job.step == "cells.cell" for job in laptop.jobs.by_output.values())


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
    cells = [path.split("cells/")[1].removesuffix(".json") for path in changed.jobs.by_output if "/cells/" in path]
    assert differences(changed) == {name: [reason] for name in cells if marks in name}


def test_own_vectors_inherit_nothing_of_the_published_ones(plan):
    own = plan(extends="paper", embeddings={"glove": "mine.txt"})
    assert own.study.description == ""
    assert "embedding" in differences(own)["double-hard-1/gp/career-d"]
    assert "concept_direction" not in own.jobs.by_output["results/mine/methods/glove/oscar-released.safetensors"].json
    assert "cannot be made by post-processing" in own.tables["double-hard-1"].layout["left_out"]["gn"]


def test_the_authors_saved_direction_does_not_override_a_studys_own_concept(plan):
    path = "results/mine/methods/glove/oscar-released.safetensors"
    assert "concept_direction" in plan(seed=0).jobs.by_output[path].json
    assert "concept_direction" not in plan(lists={"concept": ["a", "b", "c"]}).jobs.by_output[path].json


def test_all_models_of_a_family_share_one_tokenised_corpus():
    jobs = Plan("paper").jobs.by_output
    tokenised = [path for path, job in jobs.items() if job.step == "tokens.corpus"]
    readers = Counter(job.arguments["corpus"] for job in jobs.values() if job.step == "nli.train")
    assert {path: readers[path] for path in tokenised} == {
        f"results/paper/tokens/{family}/{corpus}.safetensors": models
        for family in ("glove", "roberta")
        for corpus, models in (("snli", 6), ("mnli", 1))
    }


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
    assert judge(value, Reading(0, missing_words=["x"]), whole_vocabulary=False, **comparison | changes)[0] == verdict


def test_what_is_said_before_a_run(plan, monkeypatch, capsys):
    paper = Plan("paper")
    jobs = [(paper, job) for job in paper.jobs.by_output.values()]
    monkeypatch.setattr(preflight, "has_gpu", lambda: False)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: type("Usage", (), {"free": 10**12}))
    preflight.check_run(jobs, uses_conda=False)
    assert "a month or more" in capsys.readouterr().err
    preflight.check_run([(paper, job) for _, job in jobs if "roberta" not in job.json], uses_conda=False)
    assert not capsys.readouterr().err

    coref = plan(coref={"corpus": "."})
    with pytest.raises(InputError, match="make allennlp"):
        preflight.check_run([(coref, coref.jobs.by_output["results/mine/coref/hard.json"])], uses_conda=False)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: type("Usage", (), {"free": 10**9}))
    with pytest.raises(InputError, match=r"has 1\.0 GB free"):
        preflight.check_run(jobs, uses_conda=False)
