import pytest

from debiaslab.errors import InputError
from debiaslab.io.benchmarks import read_analogies, read_categories, read_similarities


def test_google_analogies(write):
    path = write(": family\r\nboy girl he she\r\n\r\n: gram1\r\na\tb c  d")
    assert read_analogies(path) == {"family": [("boy", "girl", "he", "she")], "gram1": [("a", "b", "c", "d")]}


def test_analogies_in_a_table(write):
    path = write(",type,word1,word2,word3,target\n0,family,boy,girl,he,she\n1,far away,a,b,c,d\n2,,,,,\n")
    assert read_analogies(path) == {"family": [("boy", "girl", "he", "she")], "far away": [("a", "b", "c", "d")]}


def test_msr_analogies_take_their_sections_from_the_answers(write):
    questions = write("good better rough\nsend sent go\n")
    sections = read_analogies(questions, write("JJ_JJR rougher\nVB_VBD went\n", "answers"))
    assert sections == {"JJ_JJR": [("good", "better", "rough", "rougher")], "VB_VBD": [("send", "sent", "go", "went")]}
    with pytest.raises(InputError, match=r"2 questions, but .* 1 answers"):
        read_analogies(questions, write("JJ_JJR rougher\n", "answers"))


@pytest.mark.parametrize(
    "content",
    [
        "Word 1\tWord 2\tHuman (mean)\r\nword\tnull\t6.77\r\ntiger\tcat\t7\r\n",
        "# a comment\nword null 6.77\ntiger cat 7.0",
        "word;null;6,77\ntiger;cat;7\n;;\n",
        ",word1,word2,similarity\n0,word,null,6.77\n1,tiger,cat,7\n2,,,\n",
        "Word 1,Word 2,Human (mean),1,2\nword,null,6.77,6,8\ntiger,cat,7,7,7\n",
        "id,w1,w2,score\n1,word,null,6.77\n2,tiger,cat,7\n",
        "word1,word2,rating 1,rating 2,mean\nword,null,6,8,6.77\ntiger,cat,7,7,7\n",
        "first,second,Rating (0-10)\nword,null,6.77\ntiger,cat,7\n",
        "word1,word2,closeness\nword,null,6.77\ntiger,cat,7\n",
        "word\t\tnull\t6.77\ntiger\tcat\t\t7\n",
        "word1\tword2\tPOS\tSimLex999\tconc(w1)\nword\tnull\tN\t6.77\t1\ntiger\tcat\tN\t7\t2\n",
    ],
)
def test_similarities(write, content):
    assert read_similarities(write(content)) == [("word", "null", 6.77), ("tiger", "cat", 7.0)]


def test_categories_from_a_table_files_or_a_folder(write, tmp_path):
    expected = [("owl", "bird"), ("null", "bird"), ("pen", "tool")]
    assert read_categories(write(",category,word\n0,bird,owl\n1,bird,null\n2,bird,\n3,tool,pen", "a.csv")) == expected
    assert read_categories(write("Word;Category;\nowl;bird;0\nnull;bird;1\npen;tool;2", "a.csv")) == expected
    assert read_categories(write("word,category\nowl,bird\nnull,Bird.\npen,tool", "a.csv")) == expected
    files = write("owl\nnull", "lists/bird.txt"), write("pen", "lists/tool.txt")
    write(b"\0", "lists/.DS_Store")
    assert read_categories(*files) == read_categories(tmp_path / "lists") == expected


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (read_analogies, ": a\nb c d e\nb c", "line 3: expected four words"),
        (read_analogies, "good better rough", "line 1: .*answers file"),
        (read_analogies, "cat\tcats\ndog\tdogs/doggies\n", "line 1: .*lists of pairs are not read"),
        (read_similarities, "a\tb\tV\t1.5\tNONE\n", "line 1: .*a header that names"),
        (read_analogies, ": a\n", "holds no questions"),
        (read_similarities, "a,b,1\nc,d,nan\n", "line 2: expected two words and a score"),
        (read_similarities, "a,b,1\nc,d,6,77\n", "line 2"),
        (read_similarities, "word1,word2,rating 1,rating 2\na,b,1,2\n", "line 2: .*a header that names"),
        (read_similarities, "a,b,x\nc,d,1\n", "line 1"),
        (read_categories, 'category,word\nbird,"barn\nowl"\n', "line 2: a quoted cell holds a line break"),
        (read_categories, "category\nbird\n", "line 1: expected a header"),
        (read_categories, "owl,bird\npen,tool\n", "line 1: expected a header"),
        (read_categories, "word,category\nowl,bird\npen,\n", "line 3: expected a word and its category"),
    ],
)
def test_a_fault_is_named_with_its_place(write, read, content, message):
    with pytest.raises(InputError, match=f"a.csv.*{message}"):
        read(write(content, "a.csv"))


def test_the_real_benchmarks(shared_data):
    mirror = shared_data / "mirror"
    names = ("ap.csv", "esslli-1a", "battig.csv", "bless.csv")
    assert [len(read_categories(mirror / "categories" / name)) for name in names] == [402, 44, 5231, 200]
    assert len(read_similarities(mirror / "similarity/wordsim353.tab")) == 353
    google = read_analogies(mirror / "analogy/questions-words.txt")
    msr = read_analogies(mirror / "analogy/word_relationship.questions", mirror / "analogy/word_relationship.answers")
    assert [(len(found), sum(map(len, found.values()))) for found in (google, msr)] == [(14, 19544), (16, 8000)]
