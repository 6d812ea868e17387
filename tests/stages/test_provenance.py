"""Only checked data, in an unedited table, gets a verdict."""

import hashlib
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from archives import zipped
from debiaslab.cells.comparability import PUBLISHED_CELLS
from debiaslab.io.store import build_store, open_store
from debiaslab.measures.score import Score
from debiaslab.stages.cells import ComputeCell
from debiaslab.stages.plan import Plan
from debiaslab.study.manifest import manifest
from debiaslab.study.model import Source
from debiaslab.study.paths import CONFIG, MODEL_FILES
from loopback import serve
from project import Project
from small import make, plan_of
from write_published_cells import published_cells

GN = "wikipedia/vectors300.txt"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.txt").write_text("he 1 0\nshe 0 1\n")
    return tmp_path


def put(path, content="other data"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(content)


def without_verdict(plan):
    """The reason of each published cell that would get none, even if it had the published value."""
    cells = {path: job.comparison for path, job in plan.jobs.items() if isinstance(job, ComputeCell)}
    judged = {path: x.judge(x.published, Score(0)) for path, x in cells.items() if x.published is not None}
    return {path.split("cells/")[1][:-5]: reason for path, (_, reason) in judged.items() if reason}


def test_every_published_cell_of_the_paper_study_can_get_a_verdict():
    assert PUBLISHED_CELLS.read_text() == published_cells(), "see tests/write_published_cells.py"
    assert not without_verdict(Plan("paper"))


@pytest.mark.parametrize(
    ("name", "marks"),
    [
        ("multinli_1.0.zip", ["-mnli/"]),
        ("bias-in-bios/test.parquet", ["oscar-s5/"]),
        ("FacebookAI/roberta-base/config.json", ["/roberta-", "oscar-s5/"]),
        (GN, ["/gn/", "/gn-wa/"]),
    ],
)
@pytest.mark.parametrize("way", ["by hand", "a path", "an address"])
def test_other_data_under_a_published_name_costs_exactly_its_own_verdicts(name, marks, way):
    put(f"resources/downloads/{name}" if way == "by hand" else "other")
    sources = {"by hand": {}, "a path": {name: "other"}, "an address": {name: {"urls": ["http://127.0.0.1/other"]}}}
    plan = plan_of({"sources": sources[way]})
    reasons = without_verdict(plan)
    published = [line.split()[1] for line in PUBLISHED_CELLS.read_text().splitlines() if " seat/" not in line]
    assert set(reasons) == {cell for cell in published if any(mark in cell for mark in marks)}
    assert set(reasons.values()) == {f"the data has not been shown to be the published file: {name}"}
    assert "unchecked data given as" in str(plan.jobs[f"results/mine/cells/{next(iter(reasons))}.json"].origin.data)


def test_published_as_alone_earns_no_verdict():
    for name in MODEL_FILES:
        put(f"model/{name}")
    mnli = {"train": "mine.txt", "dev": "mine.txt", "published_as": "mnli"}
    embeddings = {"glove": {"file": "mine.txt", "published_as": "glove-840b"}}
    embeddings |= {"roberta": {"model": "model", "published_as": "roberta-base"}}
    study = {"tables": ["oscar-s2"], "corpora": {"mnli": mnli}, "embeddings": embeddings}
    assert {cell.split("/")[1] for cell in without_verdict(plan_of(study))} == {
        "glove-mnli", "roberta-snli", "roberta-mnli",  # GloVe has a fingerprint, which a job checks
    }  # fmt: skip
    study["sources"] = {"directions/glove840b-he-she.txt": "mine.txt"}
    assert "oscar-s2/glove-snli/t50" in without_verdict(plan_of(study))


def test_the_published_bytes_count_wherever_they_lie(monkeypatch):
    known = Source(urls=[], sha256=hashlib.sha256(b"the corpus").hexdigest())
    monkeypatch.setitem(manifest().files, "multinli_1.0.zip", known)
    put("elsewhere.zip", "the corpus")
    assert not without_verdict(plan_of({"sources": {"multinli_1.0.zip": "elsewhere.zip"}}))
    put("resources/downloads/multinli_1.0.zip", "the corpus")
    assert not without_verdict(Plan("paper"))


def test_a_file_with_no_known_checksum_counts_only_as_it_came_from_its_own_address(monkeypatch):
    path = Path("resources/downloads", GN)
    with serve({"gn": b"he 1 0\n"}) as server:
        monkeypatch.setitem(manifest().files, GN, Source(urls=[server.url("gn")]))
        make(Plan("paper"), [str(path)])
    assert not without_verdict(Plan("paper"))
    put(path)
    assert without_verdict(Plan("paper"))

    shutil.rmtree("resources")
    put(f"mirror/{GN}")
    mirrored = Plan("paper", mirror="mirror", offline=True)
    assert without_verdict(mirrored)
    make(mirrored, [str(path)])
    assert without_verdict(Plan("paper"))
    path.unlink()
    assert without_verdict(Plan("paper"))


@pytest.mark.parametrize(
    ("edit", "cells"),
    [
        (lambda table: table.update(title="Mine", digits=2), 0),
        (lambda table: table["columns"]["weat-star2"]["settings"].update(A={"list": "weat1-a"}), 6),
        (lambda table: table["columns"]["weat-star2"]["settings"].update(A=["king"]), 6),
        (lambda table: table["rows"]["lp"].update(method="lp-names"), 3),
        (lambda table: table["published"].update(lp="0.385 1.207 1.4"), 1),
        (lambda table: table["settings"].update(ddof=1), 18),
        (lambda table: table.update(tolerance=1), 18),
    ],
)
@pytest.mark.parametrize("name", ["oscar-3.yaml", "renamed.yaml"])
def test_an_edited_copy_of_a_table_loses_the_verdicts_of_the_edited_cells(edit, cells, name):
    table = yaml.safe_load((CONFIG / "tables/oscar-3.yaml").read_text())
    edit(table)
    Path(name).write_text(yaml.safe_dump(table, sort_keys=False))
    reasons = without_verdict(plan_of({"tables": [name]}))
    assert list(reasons.values()) == ["the study differs from the paper in: the cell's definition"] * cells


def test_an_edit_to_the_protocol_itself_is_noticed(folder):
    project = Project(folder, own_copy=True)
    project.edit("config/protocol.yaml", "epochs: 100", "epochs: 1")
    script = "from debiaslab.stages.plan import Plan; print(Plan('paper').jobs[%r].comparison.differences)"
    cell = "results/paper/cells/oscar-2/glove-lp/dev.json"
    assert "the cell's definition" in project.call([sys.executable, "-c", script % cell])


@pytest.mark.parametrize("words", [["the", "he"], ["the", "<unk>", "he"], ["the", "he", "<unk>"]])
def test_both_forms_of_glove_give_the_same_vectors(words):
    """Whether or not Stanford's file has a word `<unk>` of its own, which here is never its last row."""
    rows = "".join(f"{word} {number} 1\n" for number, word in enumerate([*words, "last"]))
    stores = []
    for name, text in (("stanford", rows), ("hub", rows + "<unk> 9 9\n")):
        Path(f"{name}.zip").write_bytes(zipped({"glove.840B.300d.txt": text}))
        plan = plan_of({"sources": {"glove.840B.300d.zip": f"{name}.zip"}})
        (path,) = plan.jobs["results/mine/checks/glove-fingerprint.json"].inputs[:1]
        make(plan, [path])
        stores.append(open_store(path))
    assert [(x.words, x.vectors.tolist(), x.info["rows_read"]) for x in stores[1:]] == [
        (stores[0].words, stores[0].vectors.tolist(), len(words) + 1)
    ]


def test_an_appended_word_is_kept_at_the_end_of_any_block_but_the_last(monkeypatch):
    from debiaslab.io.vectors import scan

    def one_row_blocks(stream, layout, whole=scan.line_blocks):
        for block in whole(stream, layout):
            yield from ([part[i : i + 1] for part in block] for i in range(len(block[0])))

    monkeypatch.setattr(scan, "line_blocks", one_row_blocks)
    put("vectors.txt", "a 1 1\n<unk> 2 2\nb 3 3\n<unk> 4 4\n")
    build_store("vectors.txt", "store", appended="<unk>")
    assert open_store("store").vectors[:, 0].tolist() == [1, 2, 3]
