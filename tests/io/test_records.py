import io
import json

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from debiaslab.errors import InputError
from debiaslab.io import limits
from debiaslab.io.benchmarks import read_categories, read_similarities
from debiaslab.io.corpora import read_nli
from debiaslab.io.lists import read_pairs, read_words
from debiaslab.io.records import read_table, read_texts

COLUMNS = {"text": ["text", "query"], "topic": ["topic"], "share": ["share"]}
TEXTS = ['Welder, "senior"', "Two\nlines", "null"]
FRAME = pd.DataFrame({"id": [1, 2, 3], " Query": TEXTS, "Topic": ["metal", None, "NA"]})


def records(source):
    return [record for _, record in read_table(source, COLUMNS, optional=["topic", "share"])]


FORMS = {
    "CSV": FRAME.to_csv(),
    "TSV": FRAME.to_csv(sep="\t", index=False),
    "spreadsheet": ("Adverts;;\n\n" + FRAME.to_csv(sep=";", lineterminator="\r\n")).encode("utf-8-sig"),
    "fenced": f"```csv\n{FRAME.to_csv()}```\n",
    "JSON Lines": FRAME.to_json(orient="records", lines=True),
    "Parquet": FRAME.to_parquet(),
    "DataFrame": None,
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_records(write, content):
    expected = [{"text": text, "topic": topic} for text, topic in zip(TEXTS, ["metal", "", "NA"], strict=True)]
    assert records(write(content) if content else FRAME) == expected


def test_a_lone_column_gives_whole_lines(write):
    assert records(write("text\nWelder, senior; nights\n")) == [{"text": "Welder, senior; nights"}]
    assert records(write(FRAME[[" Query"]].to_csv(index=False))) == [{"text": text} for text in TEXTS]


@pytest.mark.parametrize(("columns", "delimiter"), [(["text"], ","), (["text"], "\t"), (["text", "share"], "\t")])
def test_documents_with_tabs_and_line_breaks_are_read_as_pandas_wrote_them(write, columns, delimiter):
    frame = pd.DataFrame({"text": ["Duties:\twelding\nHours:\tnights", "a\tb", 'a "b"'], "share": "1"})[columns]
    rows = read_texts(write(frame.to_csv(sep=delimiter, index=False)), "text", "share")
    assert [row["text"] for row in rows.values()] == list(frame.text)


def test_scraped_documents_are_plain_text(write):
    [row] = read_texts(
        write('{"text": "Caf\\u0065\\u0301\\u00a0staff \\ud83d", "topic": NaN}'), "text", "topic"
    ).values()
    assert (row["text"], row["topic"]) == ("Café staff ?", "")


def test_a_fault_is_named_with_its_place(write):
    for source, message in [
        (write('text,topic\n"a\nb",c\nd,e,f\n'), "line 4: expected 2 fields"),
        (FRAME[["id", "Topic"]], "DataFrame: expected the columns text or query"),
        (FRAME.rename(columns={"Topic": "text"}), "row 2: the text is missing"),
        (TEXTS, "a file's path or a DataFrame, not a list"),
    ]:
        with pytest.raises(InputError, match=message):
            records(source)


def test_two_columns_of_one_name_are_ambiguous_only_if_it_is_read(write):
    assert records(write("id,text,id\n1,a,2\n")) == [{"text": "a"}]
    twice = FRAME.assign(topic="other")
    for source in (twice, write(twice.to_csv(), "a.csv"), write(twice.to_parquet(), "a.parquet")):
        with pytest.raises(InputError, match="2 columns are named topic"):
            records(source)
    with pytest.raises(InputError, match="2 columns are named category"):
        read_categories(write("word,category,Category\nowl,bird,animal\n"))


def parquet(metadata):
    buffer, table = io.BytesIO(), {"premise": ["a"], "hypothesis": ["b"], "label": [2]}
    pq.write_table(pa.table(table, metadata={"huggingface": metadata}), buffer)
    return buffer.getvalue()


@pytest.mark.parametrize("nothing", [None, [], "", 0])
@pytest.mark.parametrize("depth", range(5))
def test_parquet_metadata_that_declares_nothing_is_passed_over(write, nothing, depth):
    for key in reversed(["info", "features", "label", "names"][:depth]):
        nothing = {key: nothing}
    assert read_nli(write(parquet(json.dumps(nothing)))).labels.tolist() == [2]


@pytest.mark.parametrize("metadata", ['{"info": {"feat', "[" * 200_000], ids=["cut", "deep"])
def test_unreadable_parquet_metadata_may_hide_another_order_of_labels(write, metadata):
    with pytest.raises(InputError, match="damaged Parquet"):
        read_nli(write(parquet(metadata)))


@pytest.mark.parametrize("read", [read_nli, read_pairs, read_similarities, read_categories, lambda x: read_words(x, 1)])
def test_a_table_past_the_limit_of_columns_is_refused(write, read):
    with pytest.raises(InputError, match=f"line 1: .*limit of {limits.COLUMNS:,}"):
        read(write(("a," * limits.COLUMNS + "b\n") * 2))
