"""The paper study's own download and unpack rules, on small archives in the upstream layouts."""

import hashlib
import json
from dataclasses import replace

import pytest

import debiaslab as dl
from archives import zipped
from debiaslab.io.store import open_store
from debiaslab.nli.tokens import load_tokens
from debiaslab.stages.plan import Plan
from debiaslab.study.model import Address
from loopback import serve
from project import Project


@pytest.fixture
def files(toy, tmp_path):
    dl.save(dl.Embedding([*toy.words[:-1], ". . ."], toy.vectors), tmp_path / "vectors.txt")
    labels = ["neutral", "-", "entailment"]
    pairs = "".join(json.dumps({"gold_label": x, "sentence1": "A man.", "sentence2": "n/a"}) + "\n" for x in labels)
    snli = {f"snli_1.0/snli_1.0_{split}.{end}": pairs for split in ("train", "dev", "test") for end in ("jsonl", "txt")}
    snli |= {"snli_1.0/Icon\r": "", "__MACOSX/snli_1.0/._snli_1.0_dev.jsonl": "\0\5", "snli_1.0/README.txt": "SNLI"}
    glove = {"glove.840B.300d.txt": (tmp_path / "vectors.txt").read_bytes()}
    return {"glove.840B.300d.zip": zipped(glove), "snli_1.0.zip": zipped(snli)}


def local_sources(server, files):
    """Every address that the study could try is on the loopback server."""
    served = {
        name: {"urls": [server.url("gone"), server.url(name)], "sha256": hashlib.sha256(x).hexdigest()}
        for name, x in files.items()
    }
    return served | {"wikipedia/vectors.txt": {"urls": [server.url("gone")]}}


def test_the_paper_study_lists_every_cell():
    planned = set(Plan("paper").jobs)
    tables = [path.split("/")[3] for path in planned if path.startswith("results/paper/cells/")]
    sizes = {
        "oscar-1": 24, "oscar-2": 48, "oscar-3": 18, "oscar-4": 48, "oscar-s2": 16, "oscar-s3": 12, "oscar-s4": 9,
        "oscar-s5": 6, "double-hard-1": 48, "double-hard-2": 24, "double-hard-3": 64, "double-hard-4": 14,
    }  # fmt: skip
    assert {name: tables.count(name) for name in sizes} == sizes
    assert {"resources/downloads/glove.840B.300d.zip", "resources/downloads/wikipedia/gp_glove.txt"} < planned


def test_archives_are_fetched_and_unpacked_and_a_failed_one_costs_only_its_tables(files, tmp_path):
    splits = Plan("paper").study.corpora["snli"].model_dump(include={"train", "dev", "test"})
    with serve(files, faults={"snli_1.0.zip": ["cut"]}) as server:
        project = Project(tmp_path).use_study(
            extends="paper",
            sources=local_sources(server, files),
            embeddings={"glove": "glove.840B.300d.zip", "wikipedia": "wikipedia/vectors.txt"},
            corpora={"snli": splits},
            lists={"people": ["man"]},
            tables=["oscar-1", "oscar-2", "double-hard-1"],
            only_rows=["baseline", "glove", "glove-baseline"],
            only_columns=["weat1", "career-d", "dev"],
        )
        targets = [f"reports/mine/tables/{name}.md" for name in ("oscar-1", "double-hard-1")]
        output = project.run(*targets, "results/mine/tokens/glove/snli.safetensors", offline=False, fails=True)
    assert list(project.cells()) == ["oscar-1/baseline/weat1"]
    assert (tmp_path / targets[0]).is_file()
    assert "cannot get wikipedia/vectors.txt" in output.split("The run is incomplete")[1]
    assert load_tokens(tmp_path / "results/mine/tokens/glove/snli.safetensors")[0]["dev"].label.tolist() == [1, 0]
    assert ". . ." in open_store(next(tmp_path.glob("resources/vectors/*.store")))


def test_a_copy_put_in_place_by_hand_must_be_the_published_embedding(files, tmp_path):
    (tmp_path / "resources/downloads").mkdir(parents=True)
    (tmp_path / "resources/downloads/glove.840B.300d.zip").write_bytes(files["glove.840B.300d.zip"])
    (tmp_path / "he-she.txt").write_text("1\n0\n")
    project = Project(tmp_path).use_study(
        extends="paper",
        tables=["oscar-3"],
        only_rows=["baseline"],
        sources={"directions/glove840b-he-she.txt": "he-she.txt"},
    )
    output = project.run("all", fails=True)
    assert "it is not glove-840b: rows is " in output
    assert "Traceback" not in output
    assert not project.cells()


def test_offline_says_which_file_and_where_to_put_it(tmp_path):
    output = Project(tmp_path, "laptop").run("results/laptop/cells/oscar-3/baseline/weat-star1.json", fails=True)
    assert "Put a copy at resources/downloads/glove.6B.zip" in output


@pytest.mark.parametrize(("first_line", "kept"), [("the 0.27204 -0.06203 -0.1884 0.1", True), ("the 1 2 3 4", False)])
def test_an_address_without_a_checksum_is_checked_by_content(tmp_path, first_line, kept):
    job, output = Plan("paper").jobs["resources/downloads/glove.840B.300d.zip"], tmp_path / "glove.zip"
    with serve({"copy": zipped({"glove.840B.300d.txt": first_line})}) as server:
        source = job.source.model_copy(update={"urls": [Address(url=server.url("copy"), sha256=None)], "bytes": None})
        try:
            replace(job, output=output, source=source).run(None)
        except dl.InputError as error:
            assert "another file" in str(error)
    assert output.exists() == kept
