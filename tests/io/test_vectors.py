import codecs
import pickle

import numpy as np
import pytest

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.vectors import read_vectors

WORDS = ("the", "café", "she")
MATRIX = np.array([[0.1, -0.2, 0.3], [1, 2.5e-05, 3], [-0.7, 0.8, 0.9]], dtype=np.float32)
GLOVE = "the 0.1 -0.2 0.3\ncafé 1 2.5e-05 3\nshe -0.7 0.8 0.9\n"


def binary(words=WORDS, matrix=MATRIX, ending=b"\n", count=3):
    records = (word.encode() + b" " + row.tobytes() + ending for word, row in zip(words, matrix, strict=True))
    return b"%d %d\n" % (count, matrix.shape[1]) + b"".join(records)


TWINS = {
    "glove": GLOVE,
    "count line": "3 3\n" + GLOVE,
    "fastText": "3 3\n" + GLOVE.replace("\n", " \n"),
    "binary": binary(),
    "binary without line feeds": binary(ending=b""),
    "byte-order mark": "\ufeff" + GLOVE,
    "byte-order mark before a count line": "\ufeff3 3\r\n" + GLOVE,
    "CRLF": GLOVE.replace("\n", "\r\n"),
    "tabs": GLOVE.replace(" ", "\t"),
    "aligned columns": GLOVE.replace(" ", "   "),
    "indented": "  " + GLOVE.replace("\n", "\n  "),
    "blank lines": "\n" + GLOVE.replace("\n", "\n\n \r\n"),
    "no final newline": GLOVE.rstrip(),
    "plus signs": GLOVE.replace(" 0.", " +0."),
    "UTF-16": GLOVE.encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + GLOVE.encode("utf-16-be"),
}


@pytest.mark.parametrize("content", TWINS.values(), ids=TWINS)
def test_ordinary_files_read_like_their_clean_twin(write, content):
    embedding = read_vectors(str(write(content)))
    assert embedding.words == WORDS
    assert np.array_equal(embedding.vectors, MATRIX)


SPACED = [". . .", "at name@domain.com", "route 66", "a  b", "a\tb", ".\xa0.", "\xa0"]
WHITE = ["\x85", "\u2028", "\u3000", "\x0c", "\x1c", "a\rb"]
LOOKALIKES = ["nan", "null", "NA", '"', "#", "1e5", "7", ",", "<html>", "BZh9"]


@pytest.mark.parametrize("token", SPACED + WHITE + LOOKALIKES)
@pytest.mark.parametrize("count_line", ["", "4 3\n"])
def test_odd_tokens_are_kept_whole_at_either_end(write, token, count_line):
    row = f"{token} 0.4 0.5 0.6\n"
    assert read_vectors(write(count_line + row + GLOVE)).words == (token, *WORDS)
    embedding = read_vectors(write(count_line + GLOVE + row))
    assert embedding.words == (*WORDS, token)
    assert embedding[token] == pytest.approx([0.4, 0.5, 0.6])


def test_the_first_of_a_repeated_token_wins(write):
    with pytest.warns(UserWarning, match="2 repeated words.*'the'"):
        embedding = read_vectors(write(GLOVE.replace("she", "the 9 9 9\nthe 8 8 8\nshe")))
    assert embedding.words == WORDS
    assert np.array_equal(embedding.vectors, MATRIX)


def test_a_row_with_a_blank_word_is_skipped_and_reported(write):
    with pytest.warns(UserWarning, match="skipped 1 rows.*line 2"):
        assert read_vectors(write("4 3\n  0.4 0.5 0.6\n" + GLOVE)).words == WORDS


@pytest.mark.parametrize(
    ("content", "place"),
    [(GLOVE.encode("latin-1"), "line 2"), (binary().replace("é".encode(), b"\xe9"), "record 2")],
    ids=["text", "binary"],
)
def test_undecodable_words_name_both_ways_out(write, content, place):
    path = write(content)
    with pytest.raises(InputError, match=f"{place}: .*--encoding.*--skip-undecodable"):
        read_vectors(path)
    assert read_vectors(path, encoding="latin-1").words == WORDS
    with pytest.warns(UserWarning, match=f"skipped 1 rows.*{place}"):
        embedding = read_vectors(path, skip_undecodable=True)
    assert embedding.words == ("the", "she")
    assert np.array_equal(embedding.vectors, MATRIX[[0, 2]])
    with pytest.raises(InputError, match="unknown encoding"):
        read_vectors(path, encoding="klingon")


FAULTS = {
    "short row": (GLOVE + "he 0.1 0.2\n", "line 4: the row is short or cut: expected 3 numbers, found 2"),
    "short first row": ("he 0.1 0.2\n" + GLOVE, "line 1: the row is short"),
    "short row with a gap": (GLOVE + "he 0.1  0.2\n", "line 4: the row is short"),
    "word alone": (GLOVE + "he", "line 4: the row is short"),
    "cut number": (GLOVE + "he 0.1 0.2 -", "line 4: '-' is not a number"),
    "long row": (GLOVE + "he 0.1 0.2 0.3 0.4\n", "line 4: the row is too long"),
    "long row of integers": ("a 1 2\nb 3 4 5\n", "line 2: the row is too long"),
    "joined rows": (GLOVE + "a 0.1 0.2 0.3b 0.1 0.2 0.3\n", "line 4: the row is too long"),
    "lone returns": (GLOVE.replace("\n", "\r"), "carriage return"),
    "NaN": (GLOVE + "he 0.1 nan 0.3\n", "line 4: the vector of 'he' holds NaN or infinity"),
    "infinity": ("he -inf 0.2 0.3\n" + GLOVE, "line 1: .*NaN or infinity"),
    "overflow": (GLOVE + "he 1e50 0.2 0.3\n", "line 4: .*NaN or infinity"),
    "decimal commas": (GLOVE.replace(".", ","), "line 1"),
    "no words": ("0.1 0.2 0.3\n-0.4 0.5 0.6\n", "line 1: the rows hold only numbers"),
    "too few rows": ("4 3\n" + GLOVE, "line 1: the count line promises 4 rows, but the file holds 3"),
    "too many rows": ("2 3\n" + GLOVE, "promises 2 rows"),
    "too few dimensions": ("3 2\n" + GLOVE, "line 2: the row is too long"),
    "too many dimensions": ("3 4\n" + GLOVE, "line 2: the row is short"),
    "count line alone": ("3 3\n", "promises 3 rows"),
    "huge count": ("999999999999 3\n" + GLOVE, "promises 999,999,999,999 rows"),
    "huge dimensions": ("3 999999999\n" + GLOVE, "dimensions are outside the limits"),
    "cut binary": (binary()[:-5], "record 3: the record is short or cut"),
    "binary with a wrong count": (binary(count=4), "promises 4 rows"),
    "binary with a lost byte": (binary()[:30] + binary()[31:], "record 3"),
    "binary NaN": (binary(matrix=MATRIX * np.float32("nan")), "record 1: .*NaN"),
    "empty": ("", "is empty"),
    "blank": ("\n \n", "only blank lines"),
    "word list": ("he\nshe\n", "line 1: expected a word and its numbers"),
    "HTML": ("\n<!DOCTYPE html>\n<html><body>404</body></html>", "HTML page"),
    "Git LFS": ("version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 12\n", "Git LFS pointer"),
    "pickle": (pickle.dumps({"he": [1.0]}), "pickle"),
    "endless line": (GLOVE + "x" * limits.LINE_BYTES, "line 4: the line is longer than the limit"),
    "endless word": (GLOVE + "x" * 20_000 + " 1 2 3", "line 4: the word is longer than the limit"),
}


@pytest.mark.parametrize(("content", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_with_its_place(write, content, message):
    with pytest.raises(InputError, match=f"file.txt.*{message}"):
        read_vectors(write(content))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_rows_and_line_numbers_stay_aligned_across_blocks(write, monkeypatch, encoding):
    monkeypatch.setattr(limits, "LINE_BYTES", 1000)
    words = [f"é{row}" if row % 7 else f". . {row}x" for row in range(5000)]
    text = "".join(f"{word} {row}.0 0.5\r\n" for row, word in enumerate(words))
    embedding = read_vectors(write(text.encode(encoding)))
    assert list(embedding.words) == words
    assert np.array_equal(embedding.vectors[:, 0], np.arange(5000))
    with pytest.raises(InputError, match="line 4322: 'x' is not a number"):
        read_vectors(write(text.replace(" 4321.0 ", " x ").encode(encoding)))


def test_binary_records_span_blocks(write):
    matrix = np.random.default_rng(0).normal(size=(4000, 300)).astype(np.float32)
    words = tuple(f"w{row}" for row in range(4000))
    embedding = read_vectors(write(binary(words, matrix, count=4000)))
    assert embedding.words == words
    assert np.array_equal(embedding.vectors, matrix)


def test_the_real_glove_excerpt(shared_data):
    embedding = read_vectors(shared_data / "glove840b-excerpt.txt.gz")
    assert embedding.vectors.shape == (3679, 300)
    difference = embedding["he"] - embedding["she"]
    published = np.loadtxt(shared_data / "mirror/directions/glove840b-he-she.txt")
    assert difference / np.linalg.norm(difference) == pytest.approx(published, abs=1e-6)


@pytest.mark.parametrize("ending", [b"", b"\n"], ids=["gensim", "word2vec"])
@pytest.mark.parametrize("block_bytes", [2**22, 70])
def test_a_binary_key_may_hold_spaces(write, monkeypatch, ending, block_bytes):
    monkeypatch.setattr("debiaslab.io.vectors.binary._BLOCK_BYTES", block_bytes)
    phrases = ["size m", "a la", "ice tea", "new york city", "café au lait", "route 66"]
    words = [*phrases, *(f"слово{number}" for number in range(2000)), "at last"]
    vectors = np.random.default_rng(0).normal(size=(len(words), 8)).astype("<f4")
    records = b"".join(word.encode() + b" " + row.tobytes() + ending for word, row in zip(words, vectors, strict=True))
    embedding = read_vectors(write(b"%d 8\n" % len(words) + records))
    assert (list(embedding.words), embedding.vectors.tolist()) == (words, vectors.tolist())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0\t0\t0\n0.5\t-0.1\t0.2\n-1e-3\t0.6\t0.1\n", "the rows hold only numbers"),
        (b"d\0\0\0\5\0\0\0\5\0\0\0\1\0\0\0word\0", "is binary.*fastText"),
    ],
)
def test_a_file_of_another_kind_is_named(write, content, message):
    with pytest.raises(InputError, match=message):
        read_vectors(write(content))
