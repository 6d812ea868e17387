import tarfile

import pytest

from debiaslab.errors import InputError
from debiaslab.io.conll import Document, read_conll, split_documents

ONTONOTES = """\
#begin document (bc/show/00/show_0000); part 000
bc/show/00/show_0000  0  0  Ann     NNP   (TOP(S(NP*  -  -  -  Speaker#1  (PERSON)  (1|(0)
bc/show/00/show_0000  0  1  's      POS   *           -  -  -  Speaker#1  *         -
bc/show/00/show_0000  0  2  nurse   NN    *)          -  -  -  Speaker#1  *         1)
bc/show/00/show_0000  0  3  /.      .     *))         -  -  -  Speaker#1  *         -

bc/show/00/show_0000  0  0  She     PRP   (TOP(S(NP*) -  -  -  Speaker#1  *         (1)
bc/show/00/show_0000  0  1  #       SYM   *))         -  -  -  Speaker#1  *         -

#end document
#begin document (bc/show/00/show_0000); part 001
bc/show/00/show_0000  1  0  Yes     UH    (TOP*)      -  -  -  Speaker#2  *         -

#end document
"""


def three_columns(text):
    """An OntoGUM document from tokens such as `word` and `word/(1)`."""
    tokens = (token.partition("/") for token in text.split())
    rows = "".join(f"{number}\t{word}\t{mark or '_'}\n" for number, (word, _, mark) in enumerate(tokens))
    return f"# begin document \n{rows}# end document\n"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


@pytest.mark.parametrize("text", [ONTONOTES, "\ufeff" + ONTONOTES.replace("\n", "\r\n")])
def test_each_ontonotes_part_is_a_document(tmp_path, text):
    assert read_conll(write(tmp_path / "show.v4_gold_conll", text)) == [
        Document(
            "bc/show/00/show_0000; part 0", [["Ann", "'s", "nurse", "."], ["She", "#"]], [[(0, 0)], [(0, 2), (4, 4)]]
        ),
        Document("bc/show/00/show_0000; part 1", [["Yes"]], []),
    ]


def test_the_ontonotes_tree_gives_each_english_text_once_with_its_split(tmp_path):
    root = tmp_path / "test" / "conll-2012"  # a folder above the corpus names no split
    for split in ("train", "development", "test"):
        for name in ("english/a.v4_gold_conll", "english/a.v4_auto_conll", "chinese/a.v4_gold_conll"):
            write(root / "data" / split / "data" / name, ONTONOTES)
    write(root / "data" / "train" / "a.v4_gold_skel", "not a corpus file")
    write(root / "data" / "train" / "._a.v4_gold_conll", b"\xff")
    documents = read_conll(root)
    assert [document.split for document in documents] == ["dev", "dev", "test", "test", "train", "train"]
    assert {document.split for document in read_conll(root / "data" / "train" / "data")} == {None}
    with tarfile.open(tmp_path / "corpus.tar.gz", "w:gz") as archive:
        archive.add(root, "corpus")
    assert read_conll(tmp_path / "corpus.tar.gz") == documents


def test_a_joined_file_names_its_split(tmp_path):
    write(tmp_path / "dev.english.v4_gold_conll", ONTONOTES)
    assert read_conll(tmp_path)[0].split == "dev"


def test_three_columns_are_cut_into_sentences_but_not_within_a_mention(tmp_path):
    text = three_columns("“ Go ! ” Yahoo/(1(2) ! Inc/1) sold it/(1) . Done")
    (document,) = read_conll(write(tmp_path / "news.conll", text))
    assert document.name == "news"
    assert document.sentences == [["“", "Go", "!", "”"], ["Yahoo", "!", "Inc", "sold", "it", "."], ["Done"]]
    assert document.clusters == [[(4, 4)], [(4, 6), (8, 8)]]


def test_mentions_of_one_cluster_may_nest(tmp_path):
    (document,) = read_conll(write(tmp_path / "a.conll", three_columns("a/(1 b/(1 c/1) d/1)")))
    assert document.clusters == [[(0, 3), (1, 2)]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (three_columns("a b/(1 c"), "line 3: a mention of cluster 1 begins but never ends"),
        (three_columns("a b c/1)"), "line 4: a mention of cluster 1 ends but never began"),
        (three_columns("a/B-PER"), "line 2: expected brackets"),
        (three_columns(""), "line 1: this document has no tokens"),
        ("#begin document\nword (1)\n#end document\n", "line 2: expected 3 columns"),
        ("#begin document\n0\ta\t_\n", "line 1: this document has no '#end document'"),
        ("#begin document\n0\ta\t_\n" + ONTONOTES, "line 1: this document has no '#end document'"),
        ("\n0\ta\t_\n", "line 2: expected '#begin document'"),
    ],
)
def test_a_bad_line_is_named(tmp_path, text, message):
    write(tmp_path / "bad.conll", text)
    with pytest.raises(InputError, match=f"bad.conll, {message}"):
        read_conll(tmp_path)


def test_a_missing_empty_or_damaged_corpus_is_refused(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_conll(tmp_path / "absent")
    with pytest.raises(InputError, match="no CoNLL documents"):
        read_conll(tmp_path)
    with pytest.raises(InputError, match="not a readable"):
        read_conll(write(tmp_path / "a.tar.gz", "<html>"))


def test_a_random_split_is_seeded_and_keeps_parts_together():
    documents = [Document(f"{text}; part {part}", [["a"]], []) for text in range(20) for part in range(2)]
    splits = split_documents(documents, seed=1)
    assert {name: len(members) for name, members in splits.items()} == {"train": 32, "dev": 4, "test": 4}
    assert [len({document.name.split(";")[0] for document in members}) for members in splits.values()] == [16, 2, 2]
    assert splits == split_documents(documents, seed=1) != split_documents(documents, seed=2)


@pytest.mark.parametrize(
    ("splits", "message"),
    [([None, None], "at least 3"), (["train", "test"], "no dev documents"), (["train", None], "outside")],
)
def test_a_corpus_that_cannot_be_split_is_refused(splits, message):
    with pytest.raises(InputError, match=message):
        split_documents([Document(str(i), [["a"]], [], split) for i, split in enumerate(splits)], seed=0)


@pytest.mark.parametrize(
    ("corpus", "sizes", "tokens", "mentions"),
    [("ontogum", [84, 12, 12], 98_363, 11_668), ("litbank", [80, 10, 10], 210_532, 29_103)],
)
def test_real_corpora(shared_data, corpus, sizes, tokens, mentions):
    documents = read_conll(shared_data / "coref" / f"{corpus}_conll.tar.gz")
    assert [len(members) for members in split_documents(documents, seed=0).values()] == sizes
    assert sum(len(sentence) for document in documents for sentence in document.sentences) == tokens
    assert sum(len(cluster) for document in documents for cluster in document.clusters) == mentions


def test_real_winobias(shared_data):
    documents = read_conll(shared_data / "mirror" / "winobias")
    assert len(documents) == 4 * 396
    assert all(len(document.sentences) == len(document.clusters) == 1 for document in documents)
    (words,), (cluster,) = documents[0].sentences, documents[0].clusters
    assert [words[start : end + 1] for start, end in cluster] == [["the", "accountant"], ["he"]]
