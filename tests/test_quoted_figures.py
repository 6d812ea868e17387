"""The figures that the manual quotes are those of the committed reports."""

import re
from functools import cache

import pytest

import debiaslab as dl
from project import ROOT

LEFT, METHODS, WORDS = "real/left-and-kept", "real/all-methods", "real/oscar-words"
HELD_OUT, GAP, EDITED = "real/double-hard-held-out", "real/nli-gap", "edited/edited"
RELEASED = "oscar-released/left-unseen oscar-released/kept-unseen"
SELECTIVE = "selective/left-unseen selective/kept-unseen"
# A passage with # for each figure, the table that they come from, and their cells.
QUOTES = {
    "README.md": [
        ("leaves #% of the occupational stereotype and keeps #%", LEFT, RELEASED),
        ("The formula leaves #%", LEFT, "oscar/left-unseen"),
        ("it leaves #% of the stereotype and keeps #%", LEFT, SELECTIVE),
    ],
    "docs/findings.md": [
        ("it leaves #% of the stereotype and keeps #%", LEFT, SELECTIVE),
        ("second pair of lists #% and #%", LEFT, "selective/left-other selective/kept-other"),
        ("only #% of first names", LEFT, "selective/kept-names"),
        ("on the novels it leaves #% and keeps #%", "corpus/left-and-kept", SELECTIVE),
        ("(LP) leaves #% and keeps #%", LEFT, "lp/left-unseen lp/kept-unseen"),
        ("keeps #% with the words that it spares, but #% on others", LEFT, "hd/kept hd/kept-unseen"),
        ("in at least #% of cases", METHODS, "inlp/recoverable"),
        ("from # points to # with", GAP, "glove-baseline/stereotype-gap glove-selective/stereotype-gap"),
        ("# with INLP, and # with Hard", GAP, "glove-inlp/stereotype-gap glove-hd-lengths/stereotype-gap"),
        ("contradictions go from #% to #%", GAP, "glove-baseline/net-contradict glove-selective/net-contradict"),
        (", #% and #%. No method", GAP, "glove-inlp/net-contradict glove-hd-lengths/net-contradict"),
        ("stereotype gap from # to # points", EDITED, "mini-baseline/stereotype-gap mini-lp/stereotype-gap"),
        ("valid contradictions from #% to #%", EDITED, "mini-baseline/net-contradict mini-lp/net-contradict"),
        ("keeps #% of those", EDITED, "mini-selective/net-contradict"),
        ("but leaves a gap of #", EDITED, "mini-selective/stereotype-gap"),
        ("a gap of # of its # points", EDITED, "bart-lp/stereotype-gap bart-baseline/stereotype-gap"),
        ("the formula gives #", WORDS, "formula-printed/weat1"),
        ("it gets #% against Hard Debias's #%", HELD_OUT, "double-hard/next1000 hard/next1000"),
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


def test_the_quoted_counts_of_published_values():
    def counts(study):
        pattern = r"(\d+) of (\d+) reproduced, (\d+) explained by a variant, and (\d+) different"
        return [int(count) for count in re.search(pattern, text_of(f"reports/{study}/report.md")).groups()]

    reproduced, published, explained, different = counts("real")
    readme = text_of("README.md")
    assert f"compare {reproduced + explained + different} of the {published} published values" in readme
    assert f"**{reproduced} are reproduced,** {explained} is explained" in readme
    assert f"and {different} differ" in readme

    reproduced, published, _, _ = counts("encoders")
    assert reproduced == published
    assert f"reproduces all {published} values" in text_of("docs/findings.md")
