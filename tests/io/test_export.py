import numpy as np
import pytest

from debiaslab.embedding import Embedding, Transformed
from debiaslab.errors import InputError
from debiaslab.io.vectors import read_vectors
from debiaslab.io.vectors.writing import write_vectors

WORDS = ("he", "café", "nan", '"', "a\xa0b", "1e5")
EMBEDDING = Embedding(WORDS, np.random.default_rng(0).normal(size=(6, 5)) * [1, 1e-7, 1e20, 1e-42, 0])
SUFFIXES = {
    "a.txt": "glove",
    "a.vec": "word2vec-text",
    "a.bin": "word2vec-binary",
    "a.bin.gz": "word2vec-binary",
    "a.vec.bz2": "word2vec-text",
    "a.xz": "glove",
}


@pytest.mark.parametrize(("name", "format"), SUFFIXES.items())
def test_the_suffix_picks_a_format_that_we_and_gensim_read_exactly(tmp_path, name, format):
    write_vectors(EMBEDDING, tmp_path / name)
    ours = read_vectors(tmp_path / name)
    assert ours.words == WORDS
    assert ours.vectors.tobytes() == EMBEDDING.vectors.tobytes()
    load = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format
    theirs = load(str(tmp_path / name), binary=format == "word2vec-binary", no_header=format == "glove")
    assert tuple(theirs.index_to_key) == WORDS
    assert np.array_equal(theirs.vectors, EMBEDDING.vectors)


@pytest.mark.parametrize(
    ("word", "format"),
    [("a b", "word2vec-binary"), ("a b", "word2vec-text"), ("a\nb", "glove"), ("", "glove"), ("web 2.0", "glove")],
)
def test_an_unwritable_word_is_refused_or_reported(tmp_path, word, format):
    embedding, path = Embedding([word, "he"], [[1, 2], [3, 4]]), tmp_path / "out"
    with pytest.raises(InputError, match="cannot hold 1 of the words"):
        write_vectors(embedding, path, format)
    assert not list(tmp_path.iterdir())
    with pytest.warns(UserWarning, match="left out"):
        write_vectors(embedding, path, format, skip_unwritable=True)
    assert read_vectors(path).words == ("he",)
    assert read_vectors(path)["he"].tolist() == [3, 4]


def test_glove_text_holds_inner_spaces(tmp_path):
    write_vectors(Embedding([". . ."], [[1, 2]]), tmp_path / "a.txt")
    assert read_vectors(tmp_path / "a.txt").words == (". . .",)


@pytest.mark.parametrize("word", ["\ufeffhe", "PK\x03\x04"])
def test_a_first_word_that_mimics_another_format_is_refused(tmp_path, word):
    with pytest.raises(InputError, match="read back differently"):
        write_vectors(Embedding([word], [[1, 2]]), tmp_path / "a.txt")
    assert not list(tmp_path.iterdir())


def test_bad_requests_are_refused(tmp_path):
    with pytest.raises(InputError, match="did you mean 'glove'"):
        write_vectors(EMBEDDING, tmp_path / "a", "GloVe")
    with pytest.raises(InputError, match="'he' holds NaN"):
        write_vectors(Transformed(EMBEDDING, lambda _, vectors: vectors * np.nan), tmp_path / "a")
