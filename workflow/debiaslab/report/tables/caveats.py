"""The caveats that change what a table's numbers mean, and what made those numbers."""

from collections.abc import Iterable
from string import ascii_lowercase

from debiaslab.cells.cell import BY_SPREAD, IN_THE_FIT, ONE_SEED, Cell
from debiaslab.measures.circularity import WHOLE_LIST_IN_THE_FIT
from debiaslab.report.comparison import has_failed, is_flattered
from debiaslab.report.results import Row, Table
from debiaslab.report.wording import sentence

FITTED = "Flattered: fitted on a whole list of the test, or on over a quarter of its words."
REDUCED = "Reduced: less training than in the paper, or scored on a sample."
ONCE = "Trained once, so the noise of training is unknown."
FAILED = "Failed to train or ruined, and so no rival."
# These have one mark throughout a report, which explains them once.
COMMON = {FITTED: "f", REDUCED: "r", ONCE: "s", FAILED: "x"}
OTHER_MARKS = [letter for letter in ascii_lowercase if letter not in COMMON.values()]

SAID_OTHERWISE = (IN_THE_FIT, WHOLE_LIST_IN_THE_FIT, ONE_SEED, BY_SPREAD)
Place = tuple[str, str]  # a row and a column; "" stands for all of them


def is_reduced(cell: Cell) -> bool:
    return any(phrase.startswith("reduced") for phrase in cell.budget)


def marked_caveats(table: Table) -> tuple[dict[Place, list[str]], dict[str, str]]:
    """The marks of the whole table, of its columns, of its rows and of single cells; and what each mark says."""
    cells_of: dict[str, set[Place]] = {}
    for row, column, cell in table.finished():
        for text in _caveats(table, row, cell):
            cells_of.setdefault(text, set()).add((row.id, column.id))
    run = {(row.id, column.id) for row, column, cell in table.finished() if cell.value is not None}
    spare = iter(OTHER_MARKS)
    marks: dict[Place, list[str]] = {}
    notes: dict[str, str] = {}
    for text, cells in cells_of.items():
        mark = COMMON.get(text) or next(spare, None) or str(len(notes))
        notes[mark] = text
        rows, columns = map(set, zip(*cells, strict=True))
        if cells == run:
            places = {("", "")}
        elif cells == {place for place in run if place[1] in columns}:
            places = {("", column) for column in columns}
        else:
            whole_rows = rows - {row for row, _ in run - cells}
            places = {(row, "" if row in whole_rows else column) for row, column in cells}
        for place in places:
            marks.setdefault(place, []).append(mark)
    return marks, notes


def absences(table: Table) -> list[str]:
    """Why cells have no number."""
    reasons = dict.fromkeys(cell.reason or "" for *_, cell in table.finished() if cell.value is None)
    waiting = [f"{row.label} ({', '.join(row.waits_for)})" for row in table.rows if row.waits_for]
    said = [f"A dash has no value: {'; '.join(reasons)}"] if reasons else []
    if waiting:
        said.append(f"Waiting for files that could not be downloaded: {'; '.join(waiting)}")
    return [sentence(text) for text in said]


def origin(cells: Iterable[Cell]) -> str:
    """The data and the budget behind these cells."""
    phrases: dict[str, list[str]] = {"Data": [], "Budget": []}
    for cell in cells:
        phrases["Data"] += cell.data
        phrases["Budget"] += [phrase.removeprefix("reduced: ") for phrase in cell.budget]
    return " ".join(sentence(f"{name}: {'; '.join(dict.fromkeys(said))}") for name, said in phrases.items() if said)


def _caveats(table: Table, row: Row, cell: Cell) -> list[str]:
    if cell.value is None:
        return []
    applies = {
        FITTED: is_flattered(cell, share=0.25),
        REDUCED: is_reduced(cell),
        ONCE: len(cell.by_seed) == 1,
        FAILED: has_failed(table, row),
    }
    own = [sentence(text) for text in cell.caveats if text not in SAID_OTHERWISE]
    return [text for text, holds in applies.items() if holds] + own
