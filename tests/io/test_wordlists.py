import gzip
import json

import numpy as np
import pytest

from debiaslab.errors import InputError
from debiaslab.io.lists import read_matrix, read_named_lists, read_pairs, read_words

WORDS = ["no", "fiancée", "null", "1e5", "no"]
LINES = "\n".join(WORDS) + "\n"
LISTS = {
    "lines": LINES,
    "CRLF and blank lines": LINES.replace("\n", " \r\n\r\n"),
    "lone returns": LINES.replace("\n", "\r"),
    "commas": ", ".join(WORDS),
    "semicolons": ";".join(WORDS),
    "tabs": "\t".join(WORDS),
    "spaces": " ".join(WORDS),
    "trailing commas": LINES.replace("\n", ",\n"),
    "quoted": ", ".join(f'"{word}"' for word in WORDS),
    "comment": "# my words\n" + LINES,
    "JSON": '["no", "fianc\\u00e9e", "null", 1e5, "no"]',
    "JSON with a trailing comma": '["no", "fiancée", "null", "1e5", "no",]',
    "Python": str(WORDS),
    "YAML": "".join(f"- {word}\n" for word in WORDS),
    "YAML document": "---\nwords:\n" + "".join(f"  - {word}\n" for word in WORDS),
    "scored": str([[word, 0.5, -1.0] for word in WORDS]),
    "byte-order mark": LINES.encode("utf-8-sig"),
    "UTF-16": LINES.replace("\n", "\r\n").encode("utf-16"),
    "semicolon comments": ";;;;;\n; Seen in 1999, Lund, Sweden\n;\n" + LINES,
    "fenced": f"```text\n{LINES}```\n",
    "wrapped": "no, fiancée, null,\n1e5, no\n",
    "Windows-1252": LINES.encode("cp1252"),
}


@pytest.mark.parametrize("content", LISTS.values(), ids=LISTS)
def test_every_form_gives_the_same_list(write, content):
    assert read_words(write(content)) == WORDS


@pytest.mark.parametrize(
    "words",
    [
        ["[CLS]", "[SEP]"],
        ["#", "#metoo", '"', "nan"],
        ["ice cream", "seamstress'"],
        ["arrival", "pennsylvania", "yard", "repeatedly", "haiti", "κ"],
    ],
)
def test_odd_words_are_ordinary(write, words):
    assert read_words(write("\n".join(words))) == words


@pytest.mark.parametrize(
    "text",
    [
        "“he” “she”", "£5 €5", "it’s don’t ‘a’", "été élève à où çà", "ÉCOLE ÉTÉ", "¿qué? ¡olé! niña", "he she €",
        "1½ 20° m² m³ §2 nº © ™ … –", "äiti isä hääyö", "þú þið móðir", "«il» col·lega œuvre", "Größe süß",
    ],
)  # fmt: skip
def test_windows_1252_is_read_however_many_signs_and_accents_it_has(write, text):
    assert read_words(write(text.replace(" ", "\r\n").encode("cp1252"))) == text.split()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("he он she она doctor врач", "cp1251"), ("αυτός αυτή", "cp1253"), ("הוא היא", "cp1255"), ("护士 医生", "gbk"),
        ("彼 彼女", "shift_jis"), ("chłopiec córka żona", "cp1250"), ("он она", "koi8_r"), ("간호사", "euc_kr"),
    ],
)  # fmt: skip
def test_another_script_does_not_pass_for_windows_1252(write, text, encoding):
    with pytest.raises(InputError, match="save it as UTF-8"):
        read_words(write(text.replace(" ", "\n").encode(encoding)))


TABLES = {
    "with figures": ("trade\tshare\nsmith\t12.5\nnull\t40\n", "a.txt"),
    "saved by pandas": (",trade\n0,smith\n1,null\n", "a.txt"),
    "two lists": ("Trade;Tool\nsmith;anvil\nnull;saw\n;awl\n", "a.txt"),
    "ragged": ('Trades of 1850\ntool,trade\n"anvil, large",smith\nsaw,null\nawl\n', "a.csv"),
    "quoted commas": ('trade,note\nsmith,"hot, loud"\nnull,none\n', "a.txt"),
    "more commas than tabs": ("trade\tnote\nsmith\ta, b, c, d\nnull\te, f, g\n", "a.txt"),
    "bars": ("trade | share\nsmith | 12\nnull | 40\n", "a.txt"),
    "spaces": ("trade share\nsmith 12.5\nnull 40\n", "a.txt"),
    "a blank first cell": ("; Seen in Lund\ntool; trade\nanvil; smith\n; null\n", "a.txt"),
    "named lists": ('{"trade": ["smith", "null"], "tool": ["saw"]}', "a.json"),
}


@pytest.mark.parametrize(("content", "name"), TABLES.values(), ids=TABLES)
def test_a_table_is_no_list_until_a_column_is_named(write, content, name):
    assert read_words(write(content, name), "trade") == ["smith", "null"]
    with pytest.raises(InputError, match=r"(?i)trade.*`column`|`column`.*trade"):
        read_words(write(content, name))
    with pytest.raises(InputError, match=r"did you mean '[Tt]rade'"):
        read_words(write(content, name), "trader")


def test_a_table_without_a_header(write):
    path = write("smith\tanvil\ncook\tpan\n")
    assert (read_words(path, 2), read_words(path, "*")) == (["anvil", "pan"], ["smith", "anvil", "cook", "pan"])


def test_headings_that_are_alike_or_numbers(write):
    assert read_words(write("C,C++\nsmith,anvil\n"), "C++") == ["anvil"]
    assert read_words(write(",0,1\n0,smith,anvil\n1,cook,pan\n"), 1) == ["anvil", "pan"]
    with pytest.raises(InputError, match="2 columns are named word"):
        read_words(write("word,word\nsmith,anvil\n"), "word")


def test_a_huge_list_is_refused_before_any_line_is_read(write, monkeypatch):
    monkeypatch.setattr("debiaslab.io.text.decoded", None)
    with pytest.raises(InputError, match="too large"):
        read_words(write(gzip.compress(b"ab\n" * 25_000_000, 1)))


PAIRS = [
    '[["male", "female"], ["he", "she"], ["he", "she"]]',
    "- [male, female]\n- [he, she]\n- - he\n  - she\n",
    "male\tfemale\nhe\tshe\nhe\tshe",
    "word1,word2\nmale, female,\nhe,she\n,\nhe,she\n",
    "male female\nhe  she\nhe she\n",
]


@pytest.mark.parametrize("content", PAIRS)
def test_every_pair_is_kept(write, content):
    assert read_pairs(write(content)) == [("male", "female"), ("he", "she"), ("he", "she")]


def test_named_lists(write):
    expected = {"a": ["no", "on"], "b": ["true"]}
    assert read_named_lists(write('{"a": ["no", "on"], "b": ["true"]}')) == expected
    nested = {name: {"category": name.upper(), "examples": words} for name, words in expected.items()}
    assert read_named_lists(write(json.dumps(nested, indent=1), "test.jsonl")) == expected
    assert read_named_lists(write("a: [no, on]\nb:\n- true\n")) == expected


@pytest.mark.parametrize("content", ["0.5 -2.5e-01\n", "0.5\n-0.25", "0.5, -0.25", "0,5;-0,25", "0,5 -0,25"])
def test_one_direction_is_one_row(write, content):
    matrix = read_matrix(write(content))
    assert (matrix.tolist(), matrix.dtype) == ([[0.5, -0.25]], np.float64)


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (read_words, " \n,\n", "holds no words"),
        (read_words, '["he",\n"sh', "line [23]"),
        (read_words, '[["he", "she"]]', "item 1: expected a word"),
        (read_words, '["he", null]', "item 2: expected a word"),
        (read_words, "<html><body>Not found</body></html>", "HTML page"),
        (read_words, "é\n".encode() + b"\xe9\n", "save it as UTF-8"),
        (read_words, "mąż\nżona\nmężczyzna\n".encode("cp1250"), "save it as UTF-8"),
        (read_words, LINES.encode("utf-16-le"), "save it as UTF-8"),
        (read_words, b"he\n\0\0\0\0", "is not text"),
        (lambda path: read_words(path, "job"), "job,n\nsmith,2\nTotal,2\n", "the last row is a total"),
        (read_pairs, "he,she\nman\nboy,girl", "line 2: expected two words"),
        (read_pairs, '[["he", "she", "it"]]', "item 1: expected two words"),
        (read_named_lists, '{"a": ["x"], "a": ["y"]}', "'a' appears twice"),
        (read_named_lists, '{"a": "x"}', "list 'a': expected a list"),
        (read_matrix, "1 2\n3\n", "line 2: expected 2 numbers"),
        (read_matrix, "1\nnan\n", "line 2: 'nan' is not a finite number"),
        (read_matrix, "0,5\n-0,2\n", "decimal comma"),
    ],
)
def test_a_fault_is_named_with_its_place(write, read, content, message):
    with pytest.raises(InputError, match=f"file.txt.*{message}"):
        read(write(content))


def test_the_real_lists(shared_data):
    lists, directions = shared_data / "mirror/wordlists", shared_data / "mirror/directions"
    assert len(read_words(lists / "bolukbasi/professions.json")) == 320
    assert len(read_words(lists / "gn-glove/male_word_file.txt")) == 222
    assert len(read_pairs(lists / "bolukbasi/equalize_pairs.json")) == 52
    assert len(read_pairs(lists / "gp-glove/stereotype_list.tsv")) == 84
    assert len(read_words(lists / "gp-glove/stereotype_list.tsv", "*")) == 168
    assert read_named_lists(lists / "caliskan.json")["flowers"][0] == "aster"
    for path in directions.iterdir():
        assert np.array_equal(read_matrix(path), np.atleast_2d(np.loadtxt(path)))
