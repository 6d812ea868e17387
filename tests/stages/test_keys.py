"""What the hash of code and of content covers, and what the cache keeps."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import debiaslab as dl
from debiaslab import InputError
from debiaslab.io.hashing import array_hash
from debiaslab.stages.keys import code, content
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.stamps import Stamps, task_of
from debiaslab.stages.nli import same_bits
from debiaslab.stages.sources import Download
from debiaslab.study.model import Source
from small import cells_of, make, plan_of, small_study

MODEL = "results/mine/models/glove/oscar/snli-1.safetensors"
VECTORS = "results/mine/trained/glove.bin"


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = ["baseline", "lp", "oscar", "glove-oscar"]
    return small_study(tmp_path, tables=["oscar-1", "oscar-2"], only_rows=rows, only_columns=["weat1", "dev"])


@pytest.fixture
def edit(monkeypatch):
    """Change a module of ours as the keys see it."""

    def forget():
        code.code_of.cache_clear()
        code._parsed.cache_clear()

    def change(name, **parts):
        monkeypatch.setitem(code._our_modules(), name, code._our_modules()[name]._replace(**parts))
        forget()

    yield change
    forget()


def stale(study):
    """The outputs that are out of date, less their study's folder."""
    plan = plan_of(study)
    return {path.split("/", 2)[2] for path in plan.jobs if plan.state_of(path) == "out of date"}


def kept():
    return {(path, path.stat().st_ino) for path in Path("results/_cache").glob("*/*/*")}


def test_which_results_an_edit_to_our_code_reaches(study, edit):
    make(plan := plan_of(study), cells_of(plan))
    source = {name: module.source for name, module in code._our_modules().items()}
    edit(name := "debiaslab.methods.oscar", source=b"# A remark.\n" + source[name].replace(b'"""', b'"""Now: ', 1))
    edit(name := "debiaslab.report.results", source=source[name] + b"EDITED = 1\n")
    assert not stale(study)

    edit(name := "debiaslab.methods.linear_projection", source=source[name] + b"EDITED = 1\n")
    assert {path for path in stale(study) if path.startswith("cells/")} == {"cells/oscar-1/lp/weat1.json"}

    edit(name := "debiaslab.nli.training", source=source[name] + b"EDITED = 1\n")
    assert not [path for path in stale(study) if path.startswith("models/")]  # the family's VERSION stands for it

    edit("debiaslab.wordlists", data=["another list"])
    assert "cells/oscar-1/baseline/weat1.json" in stale(study)
    models = {x for x in kept() if "models" in x[0].parts}
    plan = plan_of(study)
    assert MODEL in make(plan, cells_of(plan))
    assert models == {x for x in kept() if "models" in x[0].parts}


def test_a_module_counts_with_what_it_imports_even_within_a_function_and_a_package_by_its_version(edit, monkeypatch):
    edit("debiaslab.errors", source=b"def f():\n    from debiaslab.io import hashing\n    import sklearn.svm\n")
    before = code.code_of("debiaslab.errors")
    assert "hashing.py" in {Path(path).name for path in before.dates}
    versions = {"sklearn": "1000", "numpy": code.installed_version("numpy")}
    monkeypatch.setattr(code, "installed_version", versions.get)
    code.code_of.cache_clear()
    assert code.code_of("debiaslab.errors").hash != before.hash


def test_another_description_seed_or_study_finds_what_was_computed(study):
    make(plan := plan_of(study), cells_of(plan))
    before = kept()
    study["corpora"]["snli"]["description"] = "other words"
    make(plan := plan_of(study, "second"), cells_of(plan))
    assert "other words" in Path("results/second/cells/oscar-2/glove-oscar/dev.json").read_text()
    assert kept() == before
    assert all(path.startswith("cells/") for path in stale(study | {"seed": 1}))


@pytest.mark.parametrize(("output", "says"), [(MODEL, "resuming from step"), (VECTORS, "resuming in epoch")])
def test_a_checkpoint_outlasts_another_training_in_its_place(study, monkeypatch, capsys, output, says):
    text = {"text": "data/vectors.txt", "min_count": 1, "dimensions": 2}

    def train(epochs):
        study["attention"]["epochs"], study["checkpoint_minutes"] = epochs, 0
        if output != MODEL:
            study["embeddings"]["glove"] = {"train": text | {"epochs": epochs}}
        make(plan_of(study), [output])

    def kill(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("debiaslab.stages.nli.save_arrays", kill)
        patch.setattr("debiaslab.stages.glove.Embedding", kill)
        train(3)
    train(1)
    assert says not in capsys.readouterr().err
    train(3)
    assert says in capsys.readouterr().err
    assert not list(Path("results/mine/checkpoints").rglob("*.safetensors"))


def test_deleting_the_record_of_a_hub_model_brings_its_newer_commit(study, monkeypatch):
    from tiny import write_nli

    commits = {name: write_nli(Path(name), order) for name, order in (("older", (0, 1, 2)), ("newer", (1, 2, 0)))}
    for folder in commits.values():  # the same names for other outputs make another model
        (folder / "config.json").write_bytes(Path("older/config.json").read_bytes())
    study |= {"tables": ["oscar-2"], "only_rows": ["model-a"], "only_columns": ["net-neutral"], "models": {"a": "b/c"}}

    def net_neutral(main):
        monkeypatch.setattr("huggingface_hub.snapshot_download", lambda name, revision, **_: commits[revision or main])
        make(plan := plan_of(study), cells_of(plan))
        return json.loads(Path(*cells_of(plan)).read_bytes())["value"]

    first = net_neutral("older")
    assert net_neutral("newer") == first
    next(Path("resources/models").glob("[!.]*.json")).unlink()
    assert net_neutral("newer") != first


def test_a_large_file_is_hashed_once_and_again_when_it_is_rewritten_under_its_old_date(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(content, "DATE_STEP_SECONDS", 0)
    read, file_hash = [], content.file_hash
    monkeypatch.setattr(content, "file_hash", lambda path: read.append(path) or file_hash(path))
    path = Path("large")
    path.write_bytes(b"a" * content.LARGE_BYTES)
    before, status = content.content_hash(path), path.stat()
    assert (content.content_hash("./large"), len(read)) == (before, 1)
    while path.stat().st_ctime_ns == status.st_ctime_ns:
        path.write_bytes(b"b" * content.LARGE_BYTES)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert content.content_hash(path) == file_hash(path) != before


def test_a_folder_of_small_files_is_hashed_once_with_what_it_links_to_and_without_what_it_hides(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(content, "DATE_STEP_SECONDS", 0)
    monkeypatch.setattr(content, "LARGE_BYTES", 6)
    read, file_hash = [], content.file_hash
    monkeypatch.setattr(content, "file_hash", lambda path: read.append(path) or file_hash(path))
    for name in ("text/1", "text/.git/HEAD", "elsewhere/2"):
        Path(name).parent.mkdir()
        Path(name).write_text("abcd")
    Path("text/more").symlink_to("../elsewhere")
    before = content.content_hash("text")
    Path("text/.git/HEAD").write_text("other")
    assert (content.content_hash("text"), len(read)) == (before, 2)
    Path("elsewhere/2").write_text("other")
    assert content.content_hash("text") != before


def test_a_download_is_fetched_again_only_if_its_checksum_is_corrected(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mirror").mkdir()
    Path("mirror/list.txt").write_text("he")

    def planned(sha256):
        source = Source(urls=[], sha256=sha256)
        job = Download(output="list.txt", name="list.txt", sha256=sha256, source=source, mirror="mirror", offline=True)
        return Stamps({job.output: job}), job

    _, job = planned(right := content.content_hash("mirror/list.txt"))
    task_of(job).run()
    assert [Stamps.is_current(*planned(sha256)) for sha256 in (right, "0" * 64)] == [True, False]


def test_the_vectors_in_a_models_key_do_not_depend_on_threads():
    embedding = dl.Embedding(
        ["he", "she", *map(str, range(20_001))], np.random.default_rng(0).normal(size=(20_003, 300))
    )
    hashes = set()
    for threads in (1, 2):
        with threadpool_limits(threads), same_bits():
            hashes.add(array_hash(dl.LinearProjection().fit_transform(embedding).find(embedding.words).vectors))
    assert len(hashes) == 1


def test_the_cache_makes_a_file_again_only_if_it_is_damaged_or_forced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def fetch(text, forced=False):
        return Cache("key", {}, forced).fetch("kind", lambda path: path.write_text(text))

    assert fetch("first").read_text() == fetch("second").read_text() == "first"
    fetch("third").write_text("damaged")
    assert fetch("fourth").read_text() == "fourth"
    assert fetch("fifth", forced=True).read_text() == fetch("sixth").read_text() == "fifth"


def test_a_slower_job_with_the_same_key_leaves_the_quicker_ones_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    quicker = []

    def overtaken(path):
        quicker.append(Cache("key").fetch("kind", lambda path: path.write_text("one")))
        path.write_text("another")

    assert Cache("key").fetch("kind", overtaken).read_text() == "another"
    assert quicker[0].read_text() == "one"


def test_nothing_is_kept_of_a_job_whose_input_changed_while_it_ran(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.txt").write_text("old")
    cache = Cache("key", {"list.txt": content.content_hash("list.txt")})
    with pytest.raises(InputError, match=r"list\.txt was changed during the run"):
        cache.fetch("kind", lambda path: (Path("list.txt").write_text("new"), path.write_text("of the new")))
    assert not [path for path in Path("results").rglob("*") if path.is_file()]
