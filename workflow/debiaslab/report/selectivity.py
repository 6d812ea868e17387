"""The scores of the table `left-and-kept` that findings rest on: those of the words that a method did not see."""

from typing import NamedTuple

from debiaslab.report.results import Column, Table


class Lists(NamedTuple):
    """The columns of one pair of stereotyped and definitional lists."""

    left: str
    kept: str
    margin: str


LEFT_AND_KEPT = "left-and-kept"
LEFT, KEPT, MARGIN = OUR_LISTS = Lists("left-unseen", "kept-unseen", "margin-unseen")
# A mere threshold on a word's lean looks selective on the first pair, and not on the second.
OTHER_LISTS = Lists("left-other", "kept-other", "margin-other")
LISTS = (OUR_LISTS, OTHER_LISTS)
OUR_METHOD = "Selective is from neither paper, and we chose its form with these scores in view."
HEADING = {
    "title": "In percent of the baseline's, on unseen words but for the last column",
    "caption": "Blunt weakening lowers both alike. The placebo removes a random direction.",
}


def on_unseen_words(table: Table) -> Table:
    """For the first screen. A row that has no such words shows its scores on all words, and says so."""
    concept = table.concepts["direction"].capitalize()
    labels = {
        LEFT: "Stereotype left",
        KEPT: f"{concept} kept",
        OTHER_LISTS.left: "Left, other lists",
        OTHER_LISTS.kept: "Kept, other lists",
        "kept": "Kept, seen words too",
    }
    columns = [
        Column(id=id, label=x, digits=0, better=None, magnitude=False) for id, x in labels.items() if table.column(id)
    ]
    rows = [row.model_copy(update={"cells": dict(row.cells)}) for row in table.rows]
    for row in rows:
        if "kept" in row.cells:  # its label says what the mark for fitted words would
            row.cells["kept"] = row.cells["kept"].model_copy(update={"words_in_fit": None, "caveats": []})
        for id in (LEFT, KEPT) if row.value(MARGIN) is None and MARGIN in row.cells else ():
            if whole := row.cells.get(id.removesuffix("-unseen")):
                row.cells[id] = whole.model_copy(update={"caveats": ["on all words, which may flatter it"]})
    shown = {"id": "answer", "columns": columns, "rows": rows, **HEADING}
    if any(row.label.endswith("(ours)") and row.method == "selective" for row in rows):
        shown["caption"] = f"{HEADING['caption']} {OUR_METHOD}"
    return table.model_copy(update=shown) if columns else table
