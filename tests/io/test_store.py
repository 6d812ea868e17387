import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.hashing import file_hash
from debiaslab.io.store import GROUP_ROWS, build_store, open_store
from debiaslab.io.vectors.writing import write_vectors

WORDS = ["he", "café", ". . .", "\x85", *(f"w{row}" for row in range(296))]
EMBEDDING = Embedding(WORDS, np.random.default_rng(0).normal(size=(300, 4)))


@pytest.fixture
def path(tmp_path, monkeypatch):
    write_vectors(EMBEDDING, tmp_path / "source.txt")
    monkeypatch.setattr(limits, "LINE_BYTES", 1000)  # blocks then end in the middle of checksum groups
    build_store(tmp_path / "source.txt", tmp_path / "store")
    return tmp_path / "store"


def test_a_store_is_the_same_embedding(path):
    store = open_store(path)
    assert store.words == EMBEDDING.words
    assert dict(store.index) == EMBEDDING.index
    assert "absent" not in store and 7 not in store
    assert store.find(["W3", "absent"], "fallback").rows.tolist() == [7]
    for rows in (slice(60, 70), slice(None, None, -7), np.array([299, -1, 0]), np.array([], dtype=int)):
        assert np.array_equal(store.take(rows), EMBEDDING.take(rows))
    assert np.array_equal(store.vectors, EMBEDDING.vectors)
    assert not store.vectors.flags.writeable


def test_a_store_is_opened_once_until_it_is_replaced(path, write):
    assert open_store(path) is open_store(path)
    build_store(write("it 1 2"), path)
    assert open_store(path).words == ("it",)


def test_info_records_the_source(write, tmp_path):
    source = write(b"a 1 2\na 3 4\n\xff 5 6\nb 7 8\n")
    with pytest.warns(UserWarning):
        build_store(source, tmp_path / "store", skip_undecodable=True)
    store = open_store(tmp_path / "store")
    assert store["b"].tolist() == [7, 8]
    counts = {"rows_read": 4, "duplicates": 1, "skipped": 1}
    assert store.info == {"source_sha256": file_hash(source), "member": None, "format": "glove"} | counts


def test_a_failed_build_leaves_nothing(write, tmp_path):
    source = write("3 2\na 1 2\nb 3 4\n")
    with pytest.raises(InputError, match="promises 3 rows"):
        build_store(source, tmp_path / "store")
    assert list(tmp_path.iterdir()) == [source]


def test_damaged_rows_are_noticed_when_first_read(path):
    content = bytearray(path.read_bytes())
    content[content.index(EMBEDDING.vectors[GROUP_ROWS + 1].tobytes())] ^= 1
    path.write_bytes(content)
    store = open_store(path)
    assert np.array_equal(store.take(slice(0, GROUP_ROWS)), EMBEDDING.vectors[:GROUP_ROWS])
    for read in (lambda: store[WORDS[GROUP_ROWS]], lambda: store.vectors, lambda: list(store.blocks())):
        with pytest.raises(InputError, match="is damaged"):
            read()


def test_a_cut_or_foreign_or_newer_store_is_refused(path, write):
    content = path.read_bytes()
    newer = content[:-16] + b"\x09" + content[-15:]
    for other in (content[:-1], content[:100], content[:20], b"", b"he 0.1 0.2\n", newer):
        with pytest.raises(InputError, match="damaged or is not a debiaslab store"):
            open_store(write(other))


def test_building_never_holds_the_matrix(write, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 2**14)
    build_store(write("he 1 2"), tmp_path / "store")  # so that imports are not counted
    source = write("".join(f"w{row}{' 1' * 1000}\n" for row in range(1000)))
    tracemalloc.start()
    build_store(source, tmp_path / "store")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < open_store(tmp_path / "store").vectors.nbytes / 3


def test_opening_imports_no_parser(path):
    code = "import sys, debiaslab.io.store as s; s.open_store(sys.argv[1])['w1']; sys.exit('pyarrow' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, path], check=True)
