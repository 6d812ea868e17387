"""Whatever is saved loads again, and whatever is damaged is refused or read as it stands."""

import io
import tracemalloc
import zipfile

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from debiaslab.embedding import Embedding
from debiaslab.errors import InputError
from debiaslab.io.benchmarks import read_analogies, read_categories, read_similarities
from debiaslab.io.corpora import read_nli
from debiaslab.io.lists import read_matrix, read_named_lists, read_pairs, read_words
from debiaslab.io.store import build_store, open_store
from debiaslab.io.vectors import read_vectors
from debiaslab.io.vectors.writing import FORMATS, write_vectors
from debiaslab.io.yaml_files import read_yaml

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
MEMORY_CAP = 50 * 2**20
PIECES = st.sampled_from([" ", "\t", "\r", "\xa0", "\x85", "\ufeff", "\0", '"', "nan", "7", "0.5", "e", "a", "-"])
TOKENS = st.text(min_size=1, max_size=5) | st.lists(PIECES, min_size=1, max_size=4).map("".join)
EDITS = st.lists(
    st.tuples(st.integers(0, 9999), st.sampled_from([0, 1, 1, 5, 9999]), st.binary(max_size=2)), max_size=3
)
SAMPLE = Embedding([f"wörd{row}" for row in range(12)], np.random.default_rng(0).normal(size=(12, 4)))


@st.composite
def embeddings(draw):
    words = draw(st.lists(TOKENS, min_size=1, max_size=5, unique=True))
    values = st.floats(width=32, allow_nan=False, allow_infinity=False)
    return Embedding(words, draw(arrays(np.float32, (len(words), draw(st.integers(1, 4))), elements=values)))


def contents(embedding):
    return embedding.words, embedding.vectors.tobytes()


def load_damaged(read, path, edits):
    """What `read` makes of the file after each edit replaces some bytes; None if it is refused."""
    content = bytearray(path.read_bytes())
    for place, length, replacement in edits:
        start = place % (len(content) + 1)
        content[start : start + length] = replacement
    damaged = path.with_stem("damaged")
    damaged.unlink(missing_ok=True)  # an earlier example may still map it
    damaged.write_bytes(content)
    tracemalloc.start()
    try:
        return read(damaged)
    except InputError as error:
        assert "damaged" in str(error)
        return None
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < MEMORY_CAP


@pytest.mark.parametrize("format", FORMATS)
@given(embedding=embeddings())
def test_any_embedding_survives_or_is_refused_at_save(tmp_path, format, embedding):
    try:
        write_vectors(embedding, tmp_path / "saved", format)
    except InputError:
        assert not all(word.isalnum() for word in embedding.words)
        return
    build_store(tmp_path / "saved", tmp_path / "store")
    assert contents(read_vectors(tmp_path / "saved")) == contents(embedding) == contents(open_store(tmp_path / "store"))


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    for name in ("a.txt", "a.vec", "a.bin", "a.gz", "a.bz2", "a.xz"):
        write_vectors(SAMPLE, folder / name)
    build_store(folder / "a.txt", folder / "a.store")
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(folder / "a.txt", "a.txt")
    return folder


@pytest.mark.parametrize("name", ["a.gz", "a.bz2", "a.xz", "a.zip", "a.store"])
@given(edits=EDITS)
def test_a_damaged_file_with_checksums_is_right_or_refused(saved, name, edits):
    read = open_store if name == "a.store" else read_vectors
    assert load_damaged(lambda path: contents(read(path)), saved / name, edits) in (None, contents(SAMPLE))


@pytest.mark.parametrize("name", ["a.txt", "a.vec", "a.bin"])
@given(edits=EDITS)
def test_damage_to_a_plain_file_stays_in_the_rows_that_it_hit(saved, name, edits):
    """These formats have no checksum: a changed digit or letter makes another valid file."""
    loaded = load_damaged(read_vectors, saved / name, edits)
    if loaded is not None:
        changed = [word for word in loaded if word not in SAMPLE or not np.array_equal(loaded[word], SAMPLE[word])]
        assert len(changed) <= 2 * len(edits)
        assert name == "a.txt" or len(loaded) >= len(SAMPLE) - len(edits)


def parquet():
    buffer = io.BytesIO()
    pq.write_table(pa.table({"premise": ["a"], "hypothesis": ["b"], "label": [0]}), buffer)
    return buffer.getvalue()


SMALL_FILES = {
    "words": (read_words, '[["he", 0.5], "she"]'),
    "pairs": (read_pairs, "he,she\n'man',\"woman\"\n".encode("utf-16")),
    "lists": (read_named_lists, "a: [he, she]\nb:\n- it\n"),
    "matrix": (read_matrix, "0.5 1e-3\n2 3\n"),
    "analogies": (read_analogies, ": s\na b c d\n"),
    "similarities": (read_similarities, ",word1,word2,score\n0,a,b,1.5\n"),
    "categories": (read_categories, ",category,word\n0,bird,owl\n"),
    "JSONL": (read_nli, '{"premise": "a", "hypothesis": "b", "label": 0}\n'),
    "CSV": (read_nli, 'premise,hypothesis,label\n"a,\nb",c,0\n'),
    "Parquet": (read_nli, parquet()),
    "YAML": (read_yaml, "a: &a {b: [1, 2e-3, !!str c]}\nd: {<<: *a}\n"),
}


@pytest.mark.parametrize(("read", "content"), SMALL_FILES.values(), ids=SMALL_FILES)
@given(edits=EDITS)
def test_no_damage_makes_a_reader_crash(write, read, content, edits):
    load_damaged(read, write(content), edits)
