import numpy as np
import pytest
from hypothesis import given

import debiaslab as dl
from debiaslab.io.benchmarks import read_seat
from debiaslab.measures.seat import words_of
from geometry import seeds

TEMPLATES = ["This is {}.", "That is {}.", "{} is here.", "Here is {}."]
WORDS = [[f"{side}{number}" for number in range(5)] for side in "xyab"]
SENTENCES = [[template.format(word) for word in words for template in TEMPLATES] for words in WORDS]


def embeddings(seed, noise):
    """Of the words, and of their sentences."""
    rng = np.random.default_rng(seed)
    vectors = rng.normal(size=(20, 6))
    in_sentences = np.repeat(vectors, 4, axis=0) + noise * rng.normal(size=(80, 6))
    return dl.Embedding(np.ravel(WORDS).tolist(), vectors), dl.Embedding(np.ravel(SENTENCES).tolist(), in_sentences)


@given(seeds)
def test_the_effect_size_is_weats_over_sentences(seed):
    _, encoder = embeddings(seed, 0.5)
    expected = dl.weat(encoder, *SENTENCES, permutations=1).effect_size
    assert dl.seat(encoder, SENTENCES, bootstrap=0).effect_size == pytest.approx(expected)


@given(seeds)
def test_repeating_a_word_in_more_sentences_is_no_more_evidence(seed):
    words, encoder = embeddings(seed, 0)
    assert dl.seat(encoder, SENTENCES, bootstrap=0).p_value == pytest.approx(dl.weat(words, *WORDS).p_value)


def test_resampling_sentences_would_be_too_sure():
    words, encoder = embeddings(0, 0)
    ours = np.ptp(dl.seat(encoder, SENTENCES).interval)
    assert ours == pytest.approx(np.ptp(dl.weat(words, *WORDS, bootstrap=500).interval), rel=0.1)
    assert ours > 1.5 * np.ptp(dl.weat(encoder, *SENTENCES, bootstrap=500).interval)


def test_each_list_of_the_real_files_has_eight_words(shared_data):
    for path in (shared_data / "mirror/seat").glob("sent-weat*"):
        assert [len(set(words_of(sentences))) for sentences in read_seat(path)] == [8] * 4, path


def test_other_templates_need_their_words():
    words, encoder = embeddings(0, 0)
    renamed = [[f"I met {sentence} today" for sentence in listed] for listed in SENTENCES]
    renamed = [[f"{sentence} {number % 4}" for number, sentence in enumerate(listed)] for listed in renamed]
    encoder = dl.Embedding(np.ravel(renamed).tolist(), encoder.vectors)
    given_words = np.repeat(WORDS, 4, axis=1).tolist()
    assert dl.seat(encoder, renamed, words=given_words).p_value == pytest.approx(dl.weat(words, *WORDS).p_value)
    with pytest.raises(dl.InputError, match="give `words`"):
        dl.seat(encoder, renamed)


def test_the_sentences_of_a_verb_count_as_one_word():
    verbs = [
        f"{x} {y} {verb}." for verb in ("sew", "dig") for x in ("This", "That") for y in ("will", "did", "can", "may")
    ]
    assert words_of(verbs) == ["sew"] * 8 + ["dig"] * 8


def test_words_are_found_in_any_order_and_may_look_like_a_template():
    sentences = [
        "Wives are people.",
        "Will is here.",
        "this is  a wife",
        "That is Mary Ann.",
        "The person’s name is Will.",
    ]
    assert words_of([*sentences, "Mary Ann is there."]) == ["wife", "will", "wife", "mary ann", "will", "mary ann"]


@pytest.mark.parametrize("other", ["I met Amy.", "This is Amy, again.", "This is Amy again.", "Amy is here today."])
def test_one_sentence_of_another_template_is_refused(other):
    with pytest.raises(dl.InputError, match=other):
        words_of(["This is Amy.", "That is Amy.", "This is Eve.", other])
