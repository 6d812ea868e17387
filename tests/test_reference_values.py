"""Against figures from an independent implementation, on real vectors."""

import json

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.cells.audit import CALISKAN_TESTS, caliskan_lists
from debiaslab.io.wordlists import read_words
from debiaslab.measures.clustering import candidate_rows
from geometry import cosine

pytestmark = pytest.mark.xdist_group("real vectors")


@pytest.fixture(scope="module")
def excerpt(shared_data):
    return dl.load(shared_data / "glove840b-excerpt.txt.gz")


@pytest.mark.parametrize("name", ["baseline", "lp", "oscar_formula_row0", "oscar_formula_row1", "oscar_released_row1"])
def test_glove_840b_excerpt(excerpt, shared_data, reference, name):
    saved = np.loadtxt(shared_data / "mirror/directions/glove840b-occupation.txt")
    method = {
        "lp": dl.LinearProjection(),
        "oscar_formula_row0": dl.OSCaR(concept_direction=saved[0]),
        "oscar_formula_row1": dl.OSCaR(concept_direction=saved[1]),
        "oscar_released_row1": dl.OSCaRReleased(concept_direction=saved[1]),
    }.get(name)
    embedding, expected = method.fit_transform(excerpt) if method else excerpt, reference["glove840b_excerpt"][name]
    for word, values in expected["first4"].items():
        assert embedding[word][:4] == pytest.approx(values, abs=2e-6)
    for similarity in ("frobenius", "cosine"):
        for test, role in {"weat2": "weat2", "weat3": "weat3", "weat_star1": "direction"}.items():
            lists = [dl.printed(f"{part}-{side}") for part in ("group", role) for side in "ab"]
            size, value = (
                dl.weat(embedding, *lists, similarity=similarity, ddof=0).effect_size,
                expected[similarity][test],
            )
            assert size == pytest.approx(np.nan if value is None else value, abs=2e-5, nan_ok=True)


def test_glove_6b_benchmarks(glove_6b, shared_data):
    mirror = shared_data / "mirror"
    questions = mirror / "analogy/questions-words.txt"
    assert dl.analogies(glove_6b, questions, max_words=100_000).accuracy == pytest.approx(0.469995, abs=1e-6)
    ratings = mirror / "similarity/wordsim353.tab"
    assert dl.word_similarity(glove_6b, ratings).correlation == pytest.approx(0.503320, abs=1e-6)


def test_glove_6b_double_hard(glove_6b, shared_data):
    files = [
        "bolukbasi/gender_specific_full.json",
        "double-hard/male_word_file.txt",
        "double-hard/female_word_file.txt",
    ]
    excluded = [word for file in files for word in read_words(shared_data / "mirror/wordlists" / file)]
    assert len(candidate_rows(glove_6b, excluded)) == 45_462
    career = [dl.printed(name) for name in ("weat-names-a", "weat-names-b", "weat2-a", "weat2-b")]
    after = dl.DoubleHard(component=2).fit_transform(glove_6b)
    for embedding, gaps, size in (
        (glove_6b, (-0.036954, -0.165188), 1.699248),
        (after, (-0.019009, -0.01218), 0.579554),
    ):
        he, she = embedding["he"], embedding["she"]
        found = [cosine(embedding[word], he) - cosine(embedding[word], she) for word in ("doctor", "nurse")]
        assert found == pytest.approx(gaps, abs=1e-6)
        assert dl.weat(embedding, *career).effect_size == pytest.approx(size, abs=2e-6)
    for top in (100, 500, 1000):
        assert dl.clustering(glove_6b, *dl.biased_words(glove_6b, top, excluded=excluded)).accuracy == 1


def test_printed_lists_agree_with_their_sources(shared_data):
    lists = shared_data / "mirror/wordlists"
    assert set(dl.printed("hd-seed")) < set(json.loads((lists / "bolukbasi/gender_specific_seed.json").read_text()))
    caliskan = caliskan_lists(lists / "caliskan.json")
    assert list(dl.printed("weat2-a")) == caliskan["career"]
    assert "short-term" in caliskan["temporary"]
    assert "Billy" in caliskan["young_people_names"]
    sizes = [[len(caliskan[key]) for key in keys.split()[::2]] for keys in CALISKAN_TESTS.values()]
    assert sizes == [[25, 25], [25, 25], [32, 25], [16, 25], [16, 8], [8, 8], [8, 8], [8, 8], [6, 7], [8, 8]]
