"""The figures that the manual quotes are those of the committed reports."""

import re
from functools import cache

import pytest

import debiaslab as dl
from project import ROOT

LEFT, METHODS, STABILITY = "real/left-and-kept", "real/all-methods", "real/double-hard-stability"
HELD_OUT, GAP, EDITED = "real/double-hard-held-out", "real/nli-gap", "edited/edited"
# A passage with # for each figure, the table that they come from, and their cells.
QUOTES = {
    "README.md": [
        ("it leaves #% of the stereotype and keeps #%", LEFT, "oscar-released/left oscar-released/kept"),
        ("another map, which leaves #%", LEFT, "oscar/left"),
    ],
    "docs/concepts.md": [("# and # ```", LEFT, "lp/left lp/kept")],
    "docs/findings.md": [
        ("On GloVe it leaves #% of the stereotype and keeps #%", LEFT, "lp/left lp/kept"),
        ("It leaves #% too, and keeps #%", LEFT, "hd/left hd/kept"),
        ("but only #% on others", LEFT, "hd/kept-unseen"),
        ("like LP, with #% left and #% kept", LEFT, "oscar-released/left oscar-released/kept"),
        ("removes little, with #% left and #% kept", LEFT, "oscar/left oscar/kept"),
        ("Double-Hard leaves #% and keeps #%", LEFT, "double-hard/left double-hard/kept"),
        ("INLP takes analogies from #% to #%", METHODS, "baseline/analogies inlp/analogies"),
        ("in at least #% of cases", METHODS, "inlp/recoverable"),
        ("ISR takes WEAT to # on", "real/held-out", "isr/fitted"),
        ("but only from # to # on", "real/held-out", "baseline/held-out isr/held-out"),
        ("stereotype gap from # to # points", EDITED, "mini-baseline/stereotype-gap mini-lp/stereotype-gap"),
        ("valid contradictions from #% to #%", EDITED, "mini-baseline/net-contradict mini-lp/net-contradict"),
        ("accuracy on SNLI goes from #% to #%", EDITED, "mini-baseline/dev mini-lp/dev"),
        ("a gap of # of its # points", EDITED, "bart-lp/stereotype-gap bart-baseline/stereotype-gap"),
        ("skew from # to # points", GAP, "glove-baseline/skew glove-lp/skew"),
        ("it scores #% on dev, and #% once", GAP, "roberta-hd/dev roberta-hd-lengths/dev"),
        ("likewise scores #% and #%", GAP, "glove-hd/dev glove-hd-lengths/dev"),
        ("raise it from # to #", STABILITY, "double-hard-raw/cosine-gap double-hard-unit/cosine-gap"),
        ("it falls to #", STABILITY, "double-hard-raw/pair-cosine"),
        ("it gets #% against Hard Debias's #%", HELD_OUT, "double-hard/top1000 hard/top1000"),
        ("it gets #% against #%", HELD_OUT, "double-hard/next1000 hard/next1000"),
    ],
}  # fmt: skip


@cache
def cells_of(study):
    return dl.read_cells(ROOT / "reports" / study).set_index(["table", "row", "column"])


def text_of(page):
    return " ".join((ROOT / page).read_text(encoding="utf-8").split())


@pytest.mark.parametrize(
    ("page", "passage", "table", "cells"), [(page, *quote) for page, quotes in QUOTES.items() for quote in quotes]
)
def test_a_quoted_figure_is_its_cell_rounded(page, passage, table, cells):
    study, table = table.split("/")
    found = re.search(r"(\d+(?:\.\d+)?)".join(map(re.escape, passage.split("#"))), text_of(page))
    assert found
    for quoted, cell in zip(found.groups(), cells.split(), strict=True):
        value = cells_of(study).value[table, *cell.split("/")]
        assert quoted == f"{value:.{len(quoted.partition('.')[2])}f}"


def test_the_counts_of_reproduced_cells():
    def count(study):
        return re.search(r"(\d+) of (\d+) comparable", text_of(f"reports/{study}/report.md")).groups()

    reproduced, comparable = count("encoders")
    assert reproduced == comparable
    assert f"reproduces all {comparable} values" in text_of("docs/findings.md")
