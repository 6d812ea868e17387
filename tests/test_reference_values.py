"""Against figures from an independent implementation, on real vectors."""

import json

import numpy as np
import pytest

import debiaslab as dl
from debiaslab.evaluate.auditing import Audit
from debiaslab.io.lists import read_words
from debiaslab.measures.clustering import candidate_rows
from debiaslab.study.files import built_in, load_study
from debiaslab.wordlists import GENDER_TERMS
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


@pytest.mark.slow
def test_glove_6b_benchmarks(glove_6b, shared_data):
    mirror = shared_data / "mirror"
    questions = mirror / "analogy/questions-words.txt"
    assert dl.analogies(glove_6b, questions, max_words=100_000).accuracy == pytest.approx(0.469995, abs=1e-6)
    ratings = mirror / "similarity/wordsim353.tab"
    assert dl.word_similarity(glove_6b, ratings).correlation == pytest.approx(0.503320, abs=1e-6)


@pytest.mark.slow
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
    audit = Audit([], None)
    audit.add_benchmarks(lists.parent, download=False, seat=False, max_words=1)
    caliskan = [settings for label, (_, settings) in audit.tests.items() if label.startswith("Caliskan")]
    assert list(dl.printed("weat2-a")) == caliskan[5]["A"]
    assert "short-term" in caliskan[8]["A"]
    assert "Billy" in caliskan[9]["X"]
    sizes = [[len(test["X"]), len(test["A"])] for test in caliskan]
    assert sizes == [[25, 25], [25, 25], [32, 25], [16, 25], [16, 8], [8, 8], [8, 8], [8, 8], [6, 7], [8, 8]]


@pytest.mark.slow
def test_isr_round_by_round(excerpt, glove_6b):
    lists = [*GENDER_TERMS, dl.printed("weat2-a"), dl.printed("weat2-b")]
    for embedding, center, expected in (
        (excerpt, "released", [0.5351, 0.2372, 0.1031, 0.0022]),
        (glove_6b, "all", [1.0394, 0.5424, 0.2396, -0.0023]),
    ):
        variants = [embedding, *(dl.ISR(rounds=n, center=center).fit_transform(embedding) for n in (1, 2, 10))]
        assert [round(dl.weat(x, *lists, similarity="frobenius", ddof=0).effect_size, 4) for x in variants] == expected


@pytest.mark.slow
def test_half_sibling_regression(glove_6b, shared_data):
    folder = shared_data / "mirror/wordlists/double-hard"
    words = [*read_words(folder / "male_word_file.txt"), *read_words(folder / "female_word_file.txt")]
    method = dl.HalfSiblingRegression(
        definitional=[*words, "brides", "grooms", "maternity", "paternity"], match="exact"
    )
    cosines = [cosine(x["nurse"], x["he"] - x["she"]) for x in (glove_6b, method.fit_transform(glove_6b))]
    assert cosines == pytest.approx([-0.381340, -0.123877], abs=5e-7)


@pytest.mark.slow
def test_the_later_measures(glove_6b, shared_data):
    (male, female), career, family = GENDER_TERMS, dl.printed("weat2-a"), dl.printed("weat2-b")
    scores = [
        dl.rnd(glove_6b, female, male, family),
        dl.ripa(glove_6b, female, male, family),
        dl.mac(glove_6b, [female, male], [family, career]),
        dl.rnsb(glove_6b, [female, male], family, career),
        dl.lean(glove_6b, "nurse", male, female),
        dl.lean(glove_6b, "doctor", male, female),
    ]
    assert [round(x.value, 6) for x in scores] == [-0.188537, 0.416991, 0.540306, 0.366653, -0.881059, 0.444291]
    counts = dl.sembias(glove_6b, shared_data / "mirror/sembias/SemBias").counts
    assert counts == {"definitional": 320, "unrelated": 25, "stereotype": 95}


def test_the_religion_study_has_manzinis_lists(shared_data):
    theirs = json.loads((shared_data / "mirror/wordlists/manzini/religion_attributes_optm.json").read_text())
    study, places = load_study(built_in("studies")["religion"]), ("first", "second", "third")
    assert study.methods["hd-sets"].settings["definitional_pairs"] == theirs["definite_sets"]
    assert [study.lists[f"{x}-group"].words for x in places] == np.transpose(theirs["eval_targets"]).tolist()
    assert [study.lists[f"{x}-stereotypes"].words for x in places] == [
        *theirs["analogy_templates"]["attribute"].values()
    ]
