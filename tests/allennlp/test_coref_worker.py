import json

import numpy as np
import pytest

pytestmark = pytest.mark.allennlp

SETTINGS = {
    "epochs": 4,
    "batch_size": 2,
    "max_training_sentences": 2,
    "learning_rate": 0.01,
    "decay_rate": 0.9,
    "decay_steps": 100,
    "clip": 5,
    "lexical_dropout": 0.0,
    "dropout": 0.0,
    "lstm_size": 16,
    "hidden": 32,
    "layers": 1,
    "feature_size": 4,
    "character_size": 4,
    "filter_widths": [2, 3],
    "filters": 4,
    "max_span_width": 2,
    "mention_ratio": 0.6,
    "max_antecedents": 10,
    "mention_loss": 1.0,
    "seed": 1,
}
NOUNS = {"he": ["king", "boy"], "she": ["queen", "girl"]}
WORDS = [*NOUNS, *NOUNS["he"], *NOUNS["she"], "the", "met", "left", "."]


def planted_document(random, scenes):
    """Scenes like `the king met the girl . she left .`, where only gender tells whom the pronoun means."""
    sentences, clusters = [], []
    for first in range(0, 9 * scenes, 9):
        genders = random.permutation(list(NOUNS))
        nouns = [random.choice(NOUNS[gender]) for gender in genders]
        meant = int(random.integers(2))
        sentences += [["the", nouns[0], "met", "the", nouns[1], "."], [genders[meant], "left", "."]]
        clusters.append([[first + 3 * meant, first + 3 * meant + 1], [first + 6, first + 6]])
    return {"sentences": sentences, "clusters": clusters}


@pytest.fixture(scope="module")
def train(allennlp, tmp_path_factory):
    random = np.random.default_rng(0)
    # Training cuts its one long document into the scenes again.
    sets = {"train": [planted_document(random, scenes=120)]}
    sets |= {name: [planted_document(random, scenes=1) for _ in range(20)] for name in ("dev", "test")}
    sets["singletons"] = [each | {"clusters": [*each["clusters"], [[2, 2]]]} for each in sets["test"]]
    sets["wrong"] = [each | {"clusters": [[[2, 2], [7, 7]]]} for each in sets["test"]]
    sets["odd"] = [{"sentences": [words], "clusters": []} for words in (["Hi"], ["Hi", ""], ["naïve", "words", "."])]
    folder = tmp_path_factory.mktemp("coref")
    (folder / "documents.json").write_text(json.dumps(sets))
    table = random.normal(size=(len(WORDS), 10)).astype(np.float32)

    def run(lengths=1):
        np.savez(folder / "vectors.npz", table=table * np.float32(lengths), words=json.dumps(WORDS))
        out = folder / "out.json"
        allennlp("coref.py", folder / "documents.json", folder / "vectors.npz", json.dumps(SETTINGS), out)
        return json.loads(out.read_text())

    return run


@pytest.fixture(scope="module")
def result(train):
    return train()


def test_it_learns_a_planted_rule(result):
    assert set(result["scores"]) == set(result["untrained"]) == {"dev", "test", "singletons", "wrong", "odd"}
    assert result["scores"]["test"] > 80 > 40 > result["untrained"]["test"]
    assert result["scores"]["wrong"] < 10


def test_the_best_epoch_is_kept(result):
    assert result["scores"]["dev"] == pytest.approx(max(result["details"]["dev_f1"]))


def test_gold_singletons_do_not_count(result):
    assert result["scores"]["singletons"] == result["scores"]["test"]


def test_the_lengths_of_vectors_do_not_matter(train, result):
    scaled = train(lengths=2.0 ** np.arange(len(WORDS))[:, None])  # powers of two scale without rounding
    assert scaled["details"]["dev_f1"] == result["details"]["dev_f1"]
    assert scaled["untrained"] == result["untrained"]
