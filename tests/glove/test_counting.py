import bz2
import gzip
import lzma
import tracemalloc
import unicodedata
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import debiaslab as dl
from debiaslab.glove import counting
from debiaslab.io import running_text

pytestmark = pytest.mark.xdist_group("glove")  # so that it is compiled once

TEXT = "The café's cat sat,\nand the naïve dog sat on the cat.\n"


@pytest.fixture(autouse=True)
def few_files(monkeypatch):
    monkeypatch.setattr(counting, "FILE_BITS", 2)


def table(words, path):
    records = np.fromfile(path, counting.RECORD).tolist()
    found = {(words[word], words[context]): count for word, context, count in records}
    assert len(found) == len(records), "a pair has two records"
    return found


def by_definition(documents, window, min_count):
    frequencies, counts = Counter(word for document in documents for word in document), Counter()
    for document in documents:
        for (i, first), (j, second) in combinations(enumerate(x for x in document if frequencies[x] >= min_count), 2):
            if j - i <= window:
                counts[first, second] += 1 / (j - i)
                counts[second, first] += 1 / (j - i)
    return dict(counts)


def random_text(tokens, words=200):
    return " ".join(f"w{number}" for number in np.random.default_rng(0).integers(words, size=tokens))


def test_a_small_case_by_hand(counted):
    words, path = counted("b a rare a b", window=2, min_count=2)
    assert words == ["a", "b"]
    assert table(words, path) == {("a", "b"): 3, ("b", "a"): 3, ("a", "a"): 2}


@settings(max_examples=15)
@given(st.lists(st.lists(st.sampled_from("abcdefgh"), max_size=12), max_size=4), st.integers(1, 5), st.integers(1, 3))
def test_the_counts_are_those_of_the_definition(counted, lines, window, min_count):
    lines = [*lines, list("xyxyxyx")]
    text, options = "\n".join(map(" ".join, lines)), {"window": window, "min_count": min_count}
    apart, joined = (table(*counted(text, documents=documents, **options)) for documents in ("lines", "files"))
    assert apart == pytest.approx(by_definition(lines, **options))
    assert joined == pytest.approx(by_definition([[word for line in lines for word in line]], **options))
    assert joined != pytest.approx(by_definition(lines, window + 1, min_count))


def test_small_pieces_and_spilling_again_change_no_count_and_threads_no_byte(counted, monkeypatch):
    text = random_text(300, words=30)
    monkeypatch.setattr(counting, "PAIRS_AT_ONCE", 24)
    monkeypatch.setattr(running_text, "BLOCK_BYTES", 7)
    depths, split = set(), counting._split
    monkeypatch.setattr(counting, "_split", lambda pairs, depth: depths.add(depth) or split(pairs, depth))
    (words, one), (_, three) = (counted(text, threads, split="spaces") for threads in (1, 3))
    assert 1 in depths
    assert table(words, one) == pytest.approx(by_definition([text.split()], 3, 1))
    assert one.read_bytes() == three.read_bytes()


def test_memory_does_not_grow_with_the_text(counted, monkeypatch, tmp_path):
    monkeypatch.setattr(counting, "PAIRS_AT_ONCE", 2**13)
    monkeypatch.setattr(running_text, "BLOCK_BYTES", 2**13)
    counted("compile it first")
    peaks, sizes = [], []
    for tokens in (20_000, 120_000):
        (tmp_path / "text").write_text(random_text(tokens, words=1000))
        tracemalloc.start()
        sizes.append(counted(tmp_path / "text", split="spaces")[1].stat().st_size)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert sizes[1] > 4 * sizes[0]
    assert peaks[1] < 1.5 * peaks[0]


def test_the_records_are_shuffled(counted):
    words = np.fromfile(counted(random_text(3000), split="spaces")[1], counting.RECORD)["word"]
    assert abs(np.corrcoef(words, np.arange(len(words)))[0, 1]) < 0.05
    assert np.mean(words[1:] == words[:-1]) < 0.02


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, ["café", "it", "s", "x"]),
        ({"split": "a-z"}, ["caf", "it", "s", "x"]),
        ({"split": "spaces", "lowercase": False}, ["Café", "It's", "x_2."]),
    ],
)
def test_how_text_is_cut(counted, settings, expected):
    assert counted("It's Café x_2.", **settings)[0] == expected


def test_no_word_is_cut_at_a_vowel_mark_a_soft_hyphen_or_a_ligature(counted):
    assert counted("first \ufb01rst fir\xadst हिन्दी, हिन्दी İzmir")[0] == ["first", "हिन्दी", "izmir"]


@pytest.mark.parametrize("split", ["letters", "a-z", "spaces"])
def test_what_cannot_be_seen_cuts_no_word_unless_it_is_a_space(counted, split):
    text = " ".join(f"\u202bmid{mark}wife{mark}" for mark in "\u200c\u200d\u2060\u200e\u200f\u034f\ufe0f\ufeff")
    assert counted(f"{text} he\u200bshe", split=split)[0] == ["midwife", "he", "she"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("İnsan I\u0307NSAN insan KIZ kız Kız", ["insan", "kız"]),
        ("I think Iris is in İzmir", ["i", "in", "iris", "is", "izmir", "think"]),
        ("ΓΙΑΤΡΌΣ γιατρός J\u030c \u01f0", ["\u01f0", "γιατρός"]),
        ("دختر\u200cها دخترها پسر", ["دخترها", "پسر"]),
    ],
    ids=["Turkish", "English", "Greek", "Persian"],
)
def test_one_word_has_one_spelling(counted, text, expected):
    assert counted(text)[0] == expected


NO_PROSE = {
    "JSON Lines": ('{"id": 7, "text": "He left.\\nShe stayed."}\n' * 2, "is JSON"),
    "JSON": ('[\n {\n  "body": "He left."\n }\n]', "is JSON"),
    "JSON list": ('["He left.", "She stayed."]', "is JSON"),
    "JSON strings": ('"He left.\\nShe stayed."\n"It rained."\n', "is JSON"),
    "Python": ("{'text': 'He left.'}\n", "is JSON"),
    "WikiExtractor": ('\n<doc id="7" title="Leaving">\nHe left.\n</doc>\n', "is XML"),
    "nested tags": ("<corpus>\n <item>He left.", "is XML"),
    "bare tags": ("<P>\nHe left.\n</P>", "is XML"),
    "CSV": ('id,url,"text"\r\n7,http://a.example,He left.\r\n', "is a table"),
    "RTF": ("{\\rtf1\\ansi He left.}", "RTF"),
    "Chinese": ("护士走了，医生留下来。\n天气很好。", "segment the text first"),
    "Japanese": ("彼女はエンジニアです。彼は看護師になりました。", "segment the text first"),
    "Thai": ("เธอเป็นพยาบาลที่โรงพยาบาล เขาเป็นหมอที่เก่งมาก", "segment the text first"),
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("text", "cause"), NO_PROSE.values(), ids=NO_PROSE)
def test_structured_or_unspaced_text_is_refused(counted, tmp_path, text, cause, encoding):
    (tmp_path / "a").write_text(TEXT, encoding="utf-8")
    (tmp_path / "b.gz").write_bytes(gzip.compress(text.encode(encoding)))
    with pytest.raises(dl.InputError, match=f"b.gz .*{cause}"):
        counted(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "<s> he left </s>\n<s> she stayed </s>",
        "<bos> <unk> left",
        "[Illustration] He left.",
        '"Go," he said.\n"No."\n',
        '["Go," he said.]',
        "Body, mind\nand soul",
        "护士 走 了 ， 医生 留 下来 。",
        "เธอ\u200bเป็น\u200bพยาบาล\u200bที่\u200bดี",
        "The People's Republic of China (中华人民共和国) was founded in 1949.",
    ],
)
def test_prose_that_looks_a_little_like_them_is_read(counted, text):
    assert len(counted(text)[0]) > 1


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        (TEXT.encode("utf-8-sig"), "utf-8"),
        (TEXT.encode("utf-16"), "utf-8"),
        (TEXT.encode("cp1252"), "cp1252"),
        (TEXT.replace("\n", "\r\n").encode(), "utf-8"),
        (TEXT.replace("\n", "\r").rstrip().encode(), "utf-8"),
        (unicodedata.normalize("NFD", TEXT).encode(), "utf-8"),
        *((module.compress(TEXT.encode()), "utf-8") for module in (bz2, lzma)),
        (gzip.compress(TEXT.encode(), mtime=0), "utf-8"),
    ],
    ids=["mark", "utf-16", "cp1252", "crlf", "cr", "accents apart", "bz2", "xz", "gz"],
)
@pytest.mark.parametrize("split", ["letters", "spaces"])
def test_text_as_it_is_really_saved_gives_the_same_counts(counted, tmp_path, monkeypatch, data, encoding, split):
    expected = table(*counted(TEXT, documents="lines", split=split))
    (tmp_path / "text").write_bytes(data)
    monkeypatch.setattr(running_text, "BLOCK_BYTES", 5)  # so that blocks end inside letters
    assert table(*counted(tmp_path / "text", encoding=encoding, documents="lines", split=split)) == expected


def test_each_file_of_a_folder_is_a_document_and_litter_is_left_out(counted, tmp_path):
    files = {"b/2.gz": gzip.compress(b"c a"), "1": b"a b", "empty": b"", "README.md": b"x y", ".git/config": b"x y"}
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    assert table(*counted(tmp_path)) == by_definition(["ab", "ca"], 3, 1)


def test_a_linked_folder_is_read_once_and_a_broken_link_is_named(counted, tmp_path):
    for name, text in (("text", "a b"), ("elsewhere", "c a")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "1").write_text(text)
    (tmp_path / "text/more").symlink_to("../elsewhere")
    (tmp_path / "elsewhere/back").symlink_to("../text")
    assert table(*counted(tmp_path / "text")) == by_definition(["ab", "ca"], 3, 1)
    (tmp_path / "text/gone").symlink_to("absent")
    with pytest.raises(dl.InputError, match="gone: no such file"):
        counted(tmp_path / "text")


@pytest.mark.parametrize(("encoding", "cause"), [("utf-8", "old is not utf-8"), ("cp1252", "new is UTF-8, not cp1252")])
def test_a_folder_in_two_encodings_is_refused_under_either(counted, tmp_path, encoding, cause):
    (tmp_path / "old").write_text(TEXT, encoding="cp1252")
    (tmp_path / "new").write_text(TEXT, encoding="utf-8")
    with pytest.raises(dl.InputError, match=cause):
        counted(tmp_path, encoding=encoding)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"1 2 3\n", "holds no words"),
        (b"just three words", "has 3 tokens, and fewer than two words occur 2 times"),
        (TEXT.encode("cp1252"), "is not utf-8 text at .*caf.*name its `encoding`"),
        (b"some\0\0binary", "is not text"),
        (bz2.compress(TEXT.encode())[:-9], "may be cut or damaged"),
        (b"<?xml version='1.0'?><TEI>some text</TEI>", "or XML, not plain data"),
        (None, "holds no text"),
    ],
)
def test_what_is_no_text_gets_its_cause(counted, tmp_path, data, cause):
    path = tmp_path / "text"
    path.mkdir() if data is None else path.write_bytes(data)
    with pytest.raises(dl.InputError, match=cause):
        counted(path, min_count=2)
