import csv
import gzip
import io
import json
import zipfile

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from debiaslab.errors import InputError
from debiaslab.io.corpora import read_biographies, read_nli

ROWS = [
    ('"A man sings.', "n/a", "entailment"),
    ("No label.", "None.", "-"),
    ('She said "no" twice.', 'A café"', "Neutral"),
    ("null", "A\u2028dog.", "CONTRADICTION"),
]
OFFICIAL, HUB = ("sentence1", "sentence2", "gold_label"), ("premise", "hypothesis", "label")
NUMBERED = [(premise, hypothesis, code) for (premise, hypothesis, _), code in zip(ROWS, (0, -1, 1, 2), strict=True)]
REORDERED = [(premise, hypothesis, code) for (premise, hypothesis, _), code in zip(ROWS, (2, -1, 0, 1), strict=True)]


def jsonl(names, rows):
    return "".join(json.dumps(dict(zip(names, row, strict=True)), ensure_ascii=False) + "\n" for row in rows)


def bare(delimiter, *rows):
    return "".join(delimiter.join(row) + "\n" for row in rows)


def quoted(*rows, **options):
    buffer = io.StringIO()
    csv.writer(buffer, **options).writerows(rows)
    return buffer.getvalue()


def parquet(names, rows, **classes):
    """`classes` are declared as the hub's data sets declare them."""
    buffer, features = io.BytesIO(), {name: {"names": x, "_type": "ClassLabel"} for name, x in classes.items()}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})} if classes else None
    pq.write_table(pa.table(dict(zip(names, zip(*rows, strict=True), strict=True)), metadata=metadata), buffer)
    return buffer.getvalue()


FORMS = {
    "official JSONL": jsonl(OFFICIAL, ROWS),
    "numbered JSONL": jsonl(HUB, NUMBERED),
    "gzip": gzip.compress(jsonl(OFFICIAL, ROWS).encode()),
    "official text": bare(
        "\t",
        ("gold_label", "sentence1_parse", "sentence1", "sentence2", "label1", "label2"),
        *((label, "( x )", premise, hypothesis, "neutral", "") for premise, hypothesis, label in ROWS),
    ),
    "bare TSV": bare("\t", OFFICIAL, *ROWS),
    "quoted TSV": quoted(HUB, *NUMBERED, delimiter="\t"),
    "bare CSV": bare(",", OFFICIAL, *ROWS),
    "CSV": quoted(HUB, *NUMBERED),
    "spreadsheet": quoted(map(str.title, HUB), *ROWS, delimiter=";", quoting=csv.QUOTE_ALL).encode("utf-16"),
    "Parquet": parquet(HUB, NUMBERED),
    "Parquet with its own order": parquet(HUB, REORDERED, label=["neutral", "contradiction", "entailment"]),
    "numbers with names": jsonl((*HUB, "label_text"), [(*x, row[2]) for x, row in zip(REORDERED, ROWS, strict=True)]),
    "contradictory": bare("\t", HUB, *ROWS).replace("CONTRADICTION", "contradictory"),
    "SICK": bare("\t", ("sentence_A", "sentence_B", "entailment_judgment"), *ROWS),
    "GLUE": bare(
        "\t",
        ("sentence1", "sentence2", "label1", "gold_label"),
        *((*row[:2], *["neutral"] * (1 + count), row[2]) for count, row in enumerate(ROWS)),
    ),
    "a title above": "Our corpus\n\n" + quoted(HUB, *NUMBERED),
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_pairs(write, content):
    corpus = read_nli(write(content))
    assert list(zip(corpus.premises, corpus.hypotheses, strict=True)) == [row[:2] for row in ROWS if row[2] != "-"]
    assert (corpus.labels.tolist(), corpus.labels.dtype, corpus.dropped) == ([0, 1, 2], np.int8, 1)


def test_a_quoted_sentence_may_hold_commas_and_line_breaks(write):
    premises = ["One,\ntwo.", "Red, white, and blue,\nthen green.", "Long " * 36_000 + "indeed, yes."]
    assert read_nli(write(quoted(HUB, *((premise, "b", 0) for premise in premises)))).premises == premises


def test_the_official_archive_layout(tmp_path):
    with zipfile.ZipFile(tmp_path / "snli.zip", "w") as archive:
        for name in ("snli_1.0/Icon\r", "__MACOSX/snli_1.0/._dev.jsonl", "snli_1.0/dev.txt"):
            archive.writestr(name, "x")
        archive.writestr("snli_1.0/dev.jsonl", FORMS["official JSONL"])
    assert len(read_nli(tmp_path / "snli.zip", member="dev.jsonl")) == 3


FAULTS = {
    "cut JSON": (FORMS["official JSONL"][:-9], "line 4: the line is cut"),
    "cut label": (FORMS["bare TSV"][:-4], "line 5: the label 'CONTRADICT'"),
    "short row": (FORMS["bare TSV"] + "a\tb\n", "line 6: the label is missing"),
    "unclosed quote": ('premise,hypothesis,label\n"a, b",c,0\n"d,e,1\n', "line 3: a quote mark opens a cell"),
    "one stray byte": (jsonl(HUB, [("é", "b", 0)]).replace("\\u00e9", "é").encode() + b"\xe9", "line 2: some bytes"),
    "unquoted comma": (bare(",", ("label", *HUB[:2]), ("0", "a, b", "c")), "line 2: expected 3 fields"),
    "missing sentence": (jsonl(HUB, [("a", None, 0)]), "line 1: the hypothesis is missing"),
    "other columns": ("a,b,c\n1,2,3\n", "line 1: expected the columns sentence1 or premise"),
    "no labels": (jsonl(HUB, [("a", "b", -1)]), "no labelled pairs"),
    "label 3": (parquet(HUB, [("a", "b", 3)]), "row 1: the label '3'"),
    "two-way, declared": (parquet(HUB, [("a", "b", 1)], label=["entailment", "not_entailment"]), "'not_entailment'"),
    "two-way, in numbers": (jsonl(HUB, [("a", "b", 0), ("a", "b", 1)] * 50), "two-way corpus"),
    "cut Parquet": (FORMS["Parquet"][:-20], "cut or damaged Parquet"),
}


@pytest.mark.parametrize(("content", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_with_its_place(write, content, message):
    with pytest.raises(InputError, match=f"file.txt.*{message}"):
        read_nli(write(content))


def test_biographies(write):
    names = ("hard_text", "profession", "gender")
    people = read_biographies(write(parquet(names, [("He codes.", 24, 0), ("She heals.", 19, 1)])))
    assert people.texts == ["He codes.", "She heals."]
    assert (people.professions.tolist(), people.genders.tolist()) == ([24, 19], [0, 1])
    declared = parquet(names, [("He codes.", 1, 1)], gender=["female", "male"], profession=["nurse", "coder"])
    assert (read_biographies(write(declared)).genders[0], read_biographies(write(declared)).professions[0]) == (0, 1)
    with pytest.raises(InputError, match="row 1: the gender must be"):
        read_biographies(write(parquet(names, [("He codes.", 24, 2)])))


def test_the_real_corpora(shared_data):
    names = ("snli/snli_1.0_dev.jsonl.gz", "snli/snli_1.0_test.jsonl.gz", "mnli/dev_matched.tsv.gz")
    dev, test, matched = (read_nli(shared_data / name) for name in names)
    assert [(len(corpus), corpus.dropped) for corpus in (dev, test, matched)] == [(9842, 158), (9824, 176), (9815, 0)]
    assert read_nli(shared_data / "snli/snli_1.0_dev.sample.txt").hypotheses[:3] == dev.hypotheses[:3]
