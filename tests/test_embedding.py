import subprocess
import sys

import numpy as np
import pytest

import debiaslab as dl

WORDS = ["John", "john", "mary", "cafe\u0301", "zero", "PAUL", "paul"]
EMBEDDING = dl.Embedding(WORDS, [[row + 1, 1] if word != "zero" else [0, 0] for row, word in enumerate(WORDS)])


@pytest.mark.parametrize(
    ("match", "rows", "missing"),
    [("exact", [0, 6], ["Mary", "café"]), ("fallback", [0, 2, 3, 6], []), ("frequent", [0, 2, 5], ["café"])],
)
def test_matching_rules(match, rows, missing):
    found = EMBEDDING.find(["John", "Mary", "café", "paul"], match)
    assert (found.rows.tolist(), found.missing) == (rows, missing)


def test_substitutions_and_zero_vectors_are_recorded():
    found = EMBEDDING.find(["Mary", "zero"], "fallback")
    assert found.missing == ["zero"]
    assert found.notes == {"Mary": "found as mary", "zero": "its vector is all zeros"}


def test_the_first_of_a_repeated_word_wins():
    with pytest.warns(UserWarning, match="1 repeated"):
        embedding = dl.Embedding(["a", "b", "a", "c"], [[1], [2], [3], [4]])
    assert {word: embedding[word][0] for word in embedding} == {"a": 1, "b": 2, "c": 4}


@pytest.mark.parametrize("vectors", [[[1.0]], [[1.0], [np.nan]], [[1.0], [1e60]], [1.0, 2.0], [["x"], ["y"]]])
def test_a_bad_matrix_is_refused(vectors):
    with pytest.raises(dl.InputError):
        dl.Embedding(["a", "b"], vectors)


def test_vectors_are_read_only_but_the_callers_array_is_not_touched():
    mine = np.array([[1, 0], [0, 1]], dtype=np.float32)
    embedding = dl.Embedding(["he", "she"], mine)
    assert mine.flags.writeable
    assert not embedding.vectors.flags.writeable
    assert not dl.LinearProjection().fit_transform(embedding).vectors.flags.writeable


def test_from_gensim(KeyedVectors):
    vectors = KeyedVectors(2)
    vectors.add_vectors(["he", "she"], [[1, 2], [3, 4]])
    assert dl.from_gensim(vectors)["she"].tolist() == [3, 4]


def test_importing_the_library_loads_nothing_heavy():
    code = "import sys, debiaslab; print(*{'torch', 'snakemake', 'sklearn', 'pandas', 'pyarrow'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""


def test_a_lower_case_name_finds_its_capitalised_form_only_as_a_last_resort():
    embedding = dl.Embedding(["Mary", "Bill", "bill"], [[1], [2], [3]])
    found = embedding.find(["mary", "bill", "BILL"], "fallback")
    assert (found.rows.tolist(), found.notes["mary"]) == ([0, 2, 2], "found as Mary")
    assert embedding.find(["mary"]).missing == ["mary"]


def test_from_gensim_after_a_repeated_word_and_of_a_model(KeyedVectors, tmp_path):
    (tmp_path / "a.vec").write_text("3 1\nit 1\nit 2\nwe 3\n")
    loaded = dl.from_gensim(KeyedVectors.load_word2vec_format(tmp_path / "a.vec"))
    assert (loaded.words, loaded.vectors.tolist()) == (("it", "we"), [[1], [3]])
    for kind in ("Word2Vec", "FastText"):
        options = {"bucket": 10} if kind == "FastText" else {}
        model = getattr(pytest.importorskip("gensim.models"), kind)(
            [["it", "we"]], vector_size=4, min_count=1, **options
        )
        assert dl.from_gensim(model)["we"].tolist() == model.wv["we"].tolist()


@pytest.mark.parametrize(
    "call",
    [
        lambda x: dl.weat(x, ["a"], ["b"], ["c"], ["d"]),
        lambda x: dl.ect(x, ["a"], ["b"], ["c"]),
        lambda x: dl.random_control(x, ["a"], ["b"]),
        lambda x: dl.clustering(x, ["a"], ["b"]),
        lambda x: dl.word_similarity(x, [("a", "b", 1)]),
        lambda x: dl.analogies(x, {"s": [("a", "b", "c", "d")]}),
        lambda x: dl.categorization(x, [("a", "b")]),
        lambda x: dl.save(x, "never-written"),
        dl.biased_words,
    ],
)
def test_anything_but_an_embedding_is_told_how_to_become_one(call):
    with pytest.raises(dl.InputError, match="from_gensim"):
        call({"a": [1.0]})


def test_messages_show_the_keys_of_both_sides():
    embedding = dl.Embedding(["en/he", "en/she"], [[1, 0], [0, 1]])
    with pytest.raises(dl.InputError, match="he; its own keys look like 'en/he'"):
        dl.LinearProjection().fit(embedding)
    with pytest.raises(dl.InputError, match="lacks he-n, she-n; its own keys"):
        dl.word_similarity(embedding, [("he-n", "she-n", 1)])
    with pytest.raises(dl.InputError, match=r"unknown printed list 'religion'.*plain list"):
        dl.printed("religion")
