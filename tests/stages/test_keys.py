"""What the hash of code and of content covers, and what the cache keeps."""

import importlib
import os
import sys
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import debiaslab as dl
from debiaslab import InputError
from debiaslab.io.hashing import array_hash
from debiaslab.stages.keys import content
from debiaslab.stages.keys.cache import Cache
from debiaslab.stages.keys.code import CodeReader, _installed_version, _list_hash
from debiaslab.stages.keys.stamps import Stamps
from debiaslab.stages.nli import same_bits
from debiaslab.stages.sources import Download
from debiaslab.study.model import Source

METHOD = """
import debiaslab as dl
{imports}

class Mine({bases}dl.Method):
    depends_on = {depends_on}

    def learn(self, embedding):
        {body}

    def apply(self, words, vectors):
        return vectors
"""
HELPER = '"""A helper."""\n\nFACTOR = 1\n\n\nclass Mixin:\n    strength = FACTOR\n'


@pytest.fixture
def code(tmp_path, monkeypatch):
    """Write a user's method beside some helpers, and give a function that hashes it as it then is."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for name in (
        "helper.py",
        "package/helper.py",
        "package/__init__.py",
        "folder/helper.py",
        "folder/inner/helper.py",
        "unused.py",
    ):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(HELPER)
    Path("package/relative.py").write_text("from . import helper\n")
    Path("indirect.py").write_text("import indirect\nfrom helper import *\n")
    before = set(sys.modules)

    def write(imports="", bases="", body="pass", depends_on=()):
        Path("mine.py").write_text(METHOD.format(imports=imports, bases=bases, body=body, depends_on=repr(depends_on)))
        importlib.invalidate_caches()
        return lambda: CodeReader().of_method("mine:Mine")

    yield write
    for name in set(sys.modules) - before:
        if name.partition(".")[0] in ("mine", "helper", "package", "folder", "indirect"):
            del sys.modules[name]


@pytest.mark.parametrize(
    ("form", "helper"),
    [
        ({"imports": "import helper"}, "helper.py"),
        ({"imports": "from helper import Mixin", "bases": "Mixin, "}, "helper.py"),
        ({"body": "from helper import FACTOR as factor"}, "helper.py"),
        ({"imports": "try:\n    import absent\nexcept ImportError:\n    import indirect"}, "helper.py"),
        ({"imports": "import package.helper"}, "package/helper.py"),
        ({"imports": "from package.helper import FACTOR"}, "package/__init__.py"),
        ({"imports": "from package import relative"}, "package/helper.py"),
        ({"imports": "from folder import helper"}, "folder/helper.py"),
        ({"body": "from folder.inner import helper"}, "folder/inner/helper.py"),
        ({"body": "__import__('helper')", "depends_on": ("helper",)}, "helper.py"),
    ],
)
def test_what_a_method_imports_counts_but_not_its_comments(code, form, helper):
    hashed = code(**form)
    before = hashed().hash
    Path("unused.py").write_text("FACTOR = 3")
    Path(helper).write_text("# A remark.\n" + HELPER.replace("A helper.", "Other words.").replace("= 1", "= (1)"))
    assert hashed().hash == before
    Path(helper).write_text(HELPER.replace("= 1", "= 2"))
    assert hashed().hash != before


@pytest.mark.parametrize(
    ("body", "reached", "not_reached"),
    [
        ("pass", "base.py", "inlp.py"),
        ("dl.INLP()", "extremes.py", "oscar.py"),
        ("dl.measures.leaning.cosine_gap()", "leaning.py", "weat.py"),
        ("getattr(dl, self.name)", "oscar.py", "training.py"),
    ],
)
def test_of_our_package_only_what_is_used_counts(code, body, reached, not_reached):
    names = {Path(path).name for path in code(body=body)().files}
    assert reached in names
    assert not_reached not in names


@pytest.mark.parametrize(
    ("body", "moves"),
    [("dl.printed('things')", True), ("dl.printed('foods')", False), ("dl.printed(self.name)", True), ("pass", False)],
)
def test_a_printed_list_counts_where_it_may_be_read(code, monkeypatch, body, moves):
    hashed = code(body=body)
    before = hashed().hash
    monkeypatch.setattr("debiaslab.stages.keys.code._list_hash", lambda x: "edited" if x == "things" else _list_hash(x))
    assert (hashed().hash != before) == moves


def test_an_installed_package_counts_by_its_version(code, monkeypatch):
    hashed = code(body="import sklearn.svm")
    before = hashed()
    assert not any("sklearn" in path for path in before.files)
    newer = {"sklearn": "1000"}
    monkeypatch.setattr("debiaslab.stages.keys.code._installed_version", lambda x: newer.get(x, _installed_version(x)))
    assert hashed().hash != before.hash


@pytest.mark.parametrize(
    ("depends_on", "message"), [(("helpr",), "'helpr', and there is no such"), ("helper", "tuple")]
)
def test_a_wrong_depends_on_is_refused(code, depends_on, message):
    with pytest.raises(InputError, match=message):
        code(depends_on=depends_on)()


def test_a_large_file_is_hashed_once_and_again_when_it_is_rewritten_under_its_old_date(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(content, "SETTLED_SECONDS", 0)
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
    monkeypatch.setattr(content, "SETTLED_SECONDS", 0)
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
        return Stamps({job.output: job}, CodeReader()), job

    stamps, job = planned(right := content.content_hash("mirror/list.txt"))
    stamps.order(job).carry_out()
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


def test_nothing_is_kept_of_a_job_whose_input_changed_while_it_ran(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.txt").write_text("old")
    cache = Cache("key", {"list.txt": content.content_hash("list.txt")})
    with pytest.raises(InputError, match=r"list\.txt was changed during the run"):
        cache.fetch("kind", lambda path: (Path("list.txt").write_text("new"), path.write_text("of the new")))
    assert not [path for path in Path("results").rglob("*") if path.is_file()]
