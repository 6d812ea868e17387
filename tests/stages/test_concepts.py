"""A study of other concepts cannot reach a gender list unasked."""

import inspect
import json

import pytest
import yaml

import debiaslab as dl
from debiaslab.cli.main import main
from debiaslab.methods import METHODS, method_class
from debiaslab.stages.job import found_in
from debiaslab.stages.methods import Fit
from debiaslab.stages.references import NamedList, SmallFile, Written
from debiaslab.wordlists import texts_in
from project import ROOT
from small import cells_of, plan_of

CONCEPTS = {"direction": "religion", "a": "christian", "b": "muslim", "second": "occupation"}
LISTS = {
    "direction-a": ["church"], "direction-b": ["mosque"], "group-a": ["bible", "priest"], "group-b": ["quran", "imam"],
    "weat1-a": ["calm", "kind"], "weat1-b": ["angry", "cruel"],
}  # fmt: skip
GENDERED = {"he", "she", "man", "woman", "king", "queen", "john", "amy", "homemaker", "poetry", "husband"}
GENDER_FILES = ("gender_specific", "male_word", "direction-names", "equalize", "no_gender", "bios", "directions/")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def gendered_reads(plan):
    """What its jobs would read, in their settings, their files, or their classes' defaults."""
    # A fingerprint only tells whether a file is the published one.
    jobs, found = [job for job in plan.jobs.values() if "Fingerprint" not in type(job).__name__], set()
    for listed in found_in(jobs, NamedList):
        kept = getattr(listed.source, "parts", listed.source)  # not what is only subtracted
        found |= {word for part in found_in(kept, Written) for word in texts_in(part.words)} & GENDERED
    for fit in found_in(jobs, Fit):
        defaults = [
            x.default
            for x in inspect.signature(method_class(fit.name)).parameters.values()
            if x.name not in fit.settings
        ]
        found |= set(texts_in(defaults)) & GENDERED
    return found | {x.name for x in found_in(jobs, SmallFile) if any(mark in x.name for mark in GENDER_FILES)}


@pytest.mark.parametrize("parent", ["paper", "laptop", "toy"])
def test_no_table_or_method_reaches_one(parent):
    study = {"extends": parent, "lists": LISTS, "methods": {f"own-{x}": y.class_name for x, y in METHODS.items()}}
    assert {"he", "king"} & gendered_reads(plan_of(study))  # control
    plan = plan_of(study | {"concepts": CONCEPTS})
    assert not gendered_reads(plan)
    cells = {path.split("cells/")[1].removesuffix(".json") for path in cells_of(plan)}
    assert {"oscar-1/lp/weat1", "oscar-1/oscar/ect", "oscar-1/own-lp/weat1"} <= cells


def test_the_reason_names_what_to_give_and_giving_it_brings_the_row_back():
    study = {"extends": "toy", "concepts": CONCEPTS, "lists": LISTS, "methods": {"leace": "LEACE"}}
    left_out = plan_of(study).tables["oscar-1"].table.layout.left_out
    assert left_out["hd"].endswith("give lists.hd-seed, lists.hd-pairs")
    assert left_out["inlp"].endswith("give lists.inlp-protected")
    assert left_out["leace"].endswith("give methods.leace.settings.excluded")
    assert left_out["column weat2"].endswith("give lists.weat2-a, lists.weat2-b")
    with pytest.raises(dl.InputError, match=r"lists\.neutral-hypotheses-a"):
        plan_of(study).targets("nli")
    study["lists"] = LISTS | {"hd-seed": ["bible"], "hd-pairs": {"printed": ["hd-pairs"]}}  # asked for, so allowed
    assert "results/mine/cells/oscar-1/hd/weat1.json" in plan_of(study).jobs


def test_another_second_concept_stops_only_what_reads_occupations():
    left_out = plan_of({"extends": "toy", "concepts": {"second": "sport"}}).tables["oscar-1"].table.layout.left_out
    assert set(left_out) == {"oscar", "oscar-released", "column ect"}


def test_the_example_gives_every_list():
    assert not plan_of({"extends": str(ROOT / "examples/age-ability.yaml")}).stopped


def test_audit_takes_a_studys_lists_and_stops_as_it_does(toy, tmp_path, capsys):
    words = iter(toy.words[1000:])
    lists = {name: [next(words) for _ in listed] for name, listed in LISTS.items()}
    methods = {"twice": {"class": "LinearProjection"}}
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump({"concepts": CONCEPTS, "lists": lists, "methods": methods}))
    with pytest.warns(UserWarning) as warned:
        frame = dl.audit(toy, study="mine.yaml")
    assert any(str(x.message).startswith("hd is left out") and "lists.hd-pairs" in str(x.message) for x in warned)
    debiased = dl.LinearProjection(groups=(lists["direction-a"], lists["direction-b"])).fit_transform(toy)
    expected = dl.weat(debiased, *(lists[x] for x in ("group-a", "group-b", "weat1-a", "weat1-b")), bootstrap=500)
    assert frame.loc["WEAT (1)", "twice"].tolist()[:3] == pytest.approx([expected.effect_size, *expected.interval])
    dl.save(toy, "toy.txt")
    main(["audit", "toy.txt", "--study", "mine.yaml", "--methods", "twice", "--json"])
    assert json.loads(capsys.readouterr().out)["scores"]["WEAT (1)"]["twice"]["interval"] == list(expected.interval)
