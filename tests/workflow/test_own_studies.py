"""A user's own method, vectors and concepts, from the study file to the table."""

import shutil

import numpy as np
import pytest
import yaml

import debiaslab as dl
from debiaslab.wordlists import flattened
from project import ROOT, Project


def test_an_outside_method_and_ready_made_vectors_become_rows(toy, tmp_path):
    """In a folder, and with names, that a careless shell command would break on."""
    project = Project(tmp_path / "it's a $HOME", environment={"LC_ALL": "C"})
    shutil.copy(ROOT / "examples/shrink.py", project.folder)
    dl.save(toy, project.folder / 'my "vectors" $x.txt')
    dl.save(dl.LinearProjection().fit_transform(toy), project.folder / "theirs.bin")
    project.use_study(
        "a & b",
        embeddings={"glove": {"file": 'my "vectors" $x.txt', "description": "Zoë's 50% | vectors"}},
        methods={
            "whole": {"class": "shrink:Shrink", "settings": {"strength": 1}},
            "none": {"class": "shrink:Shrink", "settings": {"strength": 0}},
            "theirs": {"vectors": "theirs.bin"},
        },
        tables=["oscar-1"],
        only_rows=["baseline", "lp", "whole", "none", "theirs"],
        only_columns=["weat1"],
    )
    project.run("intrinsic")
    cells = {name.split("/")[1]: cell for name, cell in project.cells().items()}
    for row, twin in {"whole": "lp", "theirs": "lp", "none": "baseline"}.items():
        assert cells[row]["value"] == pytest.approx(cells[twin]["value"], abs=1e-4)
        assert (cells[row]["published"], cells[row]["verdict"]) == (None, "not comparable")
    table = (project.folder / "reports/a & b/tables/oscar-1.md").read_text(encoding="utf-8")
    assert all(text in table for text in ("| whole ", "| theirs ", "Zoë's"))


@pytest.mark.slow
def test_the_age_and_ability_example_with_a_planted_bias_and_two_seeds(toy, tmp_path):
    example = yaml.safe_load((ROOT / "examples/age-ability.yaml").read_text())
    lists, rng = example["lists"], np.random.default_rng(0)
    age, ability = np.eye(toy.dim)[:2]
    vectors = {word: toy[word] for word in toy.words if word not in ("he", "she")}
    listed = [words for words in lists.values() if isinstance(words, list)] + lists["hd-seed"]["join"]
    vectors |= {word: rng.normal(0, 0.1, toy.dim) for word in flattened(listed)}
    for side, sign in (("a", 1), ("b", -1)):
        for word in flattened([lists[f"{role}-{side}"] for role in ("direction", "group", "weat-star2")]):
            vectors[word] = 2 * sign * age + rng.normal(0, 0.1, toy.dim)
        for word in (*lists[f"weat1-{side}"], *lists["concept"][::sign][:5]):
            vectors[word] = sign * (age + 2 * ability) + rng.normal(0, 0.1, toy.dim)
    dl.save(dl.Embedding(vectors, list(vectors.values())), tmp_path / "age.txt")
    project = Project(tmp_path).use_study(
        extends=str(ROOT / "examples/age-ability.yaml"),
        embeddings={"glove": "age.txt"},
        corpora={"snli": dict.fromkeys(("train", "dev", "test"), "resources/toy/snli-dev.jsonl")},
        lists={"people": ["worker"]},
        attention={"hidden": 8, "epochs": 1, "max_probe_pairs": 500, "seeds": [1, 2]},
        only_rows=["baseline", "oscar", "glove-oscar"],
        only_columns=["weat1", "weat-star2", "net-neutral", "net-entail"],
    )
    project.run("all")
    cells = project.cells()
    assert cells["oscar-1/baseline/weat1"]["value"] > 1.9 > 1.5 > abs(cells["oscar-1/oscar/weat1"]["value"])
    assert cells["oscar-3/oscar/weat-star2"]["value"] > 1.9
    probe = cells["oscar-2/glove-oscar/net-neutral"]
    assert list(probe["details"]["by_premise"]) == lists["occupations"]
    assert probe["by_seed"]["1"] != probe["by_seed"]["2"]
    assert probe["value"] == pytest.approx(np.mean(list(probe["by_seed"].values())))
    assert "list direction-a" in probe["reason"]
    assert (tmp_path / "reports/mine/tables/oscar-4.tex").is_file()


def test_a_bad_study_or_option_ends_the_run_with_one_line(tmp_path):
    project = Project(tmp_path).use_study(extends="toy", attention={"epoch": 2})
    assert project.run("all", fails=True).splitlines()[-1] == (
        "debiaslab: mine.yaml: attention: unknown key 'epoch'; did you mean 'epochs'?"
    )
    assert "did you mean 'study'" in project.run("-n", config=["stdy=toy"], fails=True)
    assert not (tmp_path / "results").exists()
